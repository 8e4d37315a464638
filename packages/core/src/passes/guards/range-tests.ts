/** Which tests an access to a buffer or a texture needs, before it is known to be within the resource. */
import type { Builder } from '../../ir/builder.ts'
import { type Instruction, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import type { ImageAccess, ImageRole } from '../../ir/payloads.ts'
import { BOOL, type ImageType, scalarOf, U32, widthOf, withScalar } from '../../ir/types.ts'
import { rootOf } from '../../ir/walk.ts'
import type { Knowledge } from './knowledge.ts'

/** That an index is less than a limit in each component. */
interface Comparison {
  readonly operands: Instruction[]
  /** Gives the index and the limit, from those operands or from their representatives. */
  readonly sides: (builder: Builder, operands: Instruction[]) => [Instruction, Instruction]
}

export interface RangeTest extends Comparison {
  /** The same for tests that always agree. */
  readonly key: string
}

export function isBufferAccess({ op, operands }: Instruction): boolean {
  return (op === Op.Load || op === Op.Store || op === Op.Atomic) && operands[0].space === Space.Buffer
}

export function isTexelAccess({ op, operands }: Instruction): boolean {
  const addressesTexel = op === Op.ImageFetch || op === Op.ImageRead || op === Op.ImageWrite || op === Op.ImageAtomic
  return addressesTexel && (operands[0].type as ImageType).dimension !== 'subpass'
}

/** Those that `knowledge` does not settle. */
export function rangeTestsFor(access: Instruction, knowledge: Knowledge): RangeTest[] {
  const { values } = knowledge
  const comparisons = isBufferAccess(access) ? comparisonsAlong(access.operands[0]) : texelComparisons(access)
  return comparisons.flatMap((comparison) => {
    const representatives = comparison.operands.map((operand) => values.of(operand))
    const [index, limit] = comparison.sides(values.builder, representatives)
    const pairs = Array.from({ length: widthOf(index.type) }, (_, i) => ({
      index: values.unsigned(values.component(index, i)),
      limit: values.component(limit, i),
    }))
    // No resource is empty.
    if (
      pairs.every(
        (pair) => pair.index === values.builder.constants.uint(0) || knowledge.isBelow(pair.index, pair.limit),
      )
    )
      return []
    return [{ ...comparison, key: pairs.map((pair) => `${pair.index.id}<${pair.limit.id}`).join() }]
  })
}

export function keyOfAll(tests: readonly RangeTest[]): string {
  return tests.map(({ key }) => key).join(' ')
}

/** A negative index is a large `uint`, so one comparison tests both ends. */
export function emitTests(builder: Builder, tests: readonly RangeTest[]): Instruction {
  let condition = builder.constants.bool(true)
  for (const { operands, sides } of tests) {
    const [index, limit] = sides(builder, operands)
    const isLess = builder.compare(Op.Less, builder.convert(index, U32), limit)
    condition = builder.binary(Op.And, condition, isLess.type === BOOL ? isLess : builder.emit(Op.All, BOOL, [isLess]))
  }
  return condition
}

function comparisonsAlong(pointer: Instruction): Comparison[] {
  if (pointer.op !== Op.Access) return []
  const [whole, index] = pointer.operands
  const outer = comparisonsAlong(whole)
  const { type } = whole
  if (type.kind !== 'array') return outer
  if (type.length > 0) {
    return [...outer, { operands: [index], sides: ({ constants }, [at]) => [at, constants.uint(type.length)] }]
  }
  const operands = [index, rootOf(whole).operands[0]]
  return [...outer, { operands, sides: (builder, [at, buffer]) => [at, builder.emit(Op.ArrayLength, U32, [buffer])] }]
}

function texelComparisons({ op, operands, data }: Instruction): Comparison[] {
  const roles: readonly ImageRole[] = op === Op.ImageAtomic ? ['image', 'coordinate'] : (data as ImageAccess).roles
  const operandsFor = (role: ImageRole): Instruction[] => (roles.includes(role) ? [operands[roles.indexOf(role)]] : [])
  const [image] = operands
  const level = operandsFor('lod')
  const offset = operandsFor('offset')
  const position: Comparison = {
    operands: [...operandsFor('coordinate'), ...offset, image, ...level],
    sides(builder, [coordinate, ...rest]) {
      const moved = offset.length === 0 ? coordinate : addOffset(builder, coordinate, rest[0])
      return [moved, builder.emit(Op.ImageSize, withScalar(coordinate.type, U32), rest.slice(offset.length))]
    },
  }
  if (level.length === 0) return [position]
  const levelExists: Comparison = {
    operands: [...level, image],
    sides: (builder, [lod, handle]) => [lod, builder.emit(Op.ImageLevels, U32, [handle])],
  }
  return [levelExists, position]
}

/** An offset has no component for the layer. */
function addOffset(builder: Builder, coordinate: Instruction, offset: Instruction): Instruction {
  const scalar = scalarOf(coordinate.type)
  const step = builder.convert(offset, scalar)
  const isShort = step.type !== coordinate.type
  const full = isShort ? builder.construct(coordinate.type, [step, builder.constants.scalar(scalar, 0)]) : step
  return builder.binary(Op.Add, coordinate, full)
}
