/**
 * Browsers cannot index arrays of resources, so each element is a variable of its own. An operation
 * on an element that is chosen at run time becomes a `switch` with a copy of the operation for each element.
 */
import type { GlslSource } from '../../api/glsl.ts'
import type { Builder } from '../../ir/builder.ts'
import { type Instruction, type Resource, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import type { SwitchCases } from '../../ir/payloads.ts'
import { rewriteModule } from '../../ir/rewrite.ts'
import { U32, VOID } from '../../ir/types.ts'
import { rootOf } from '../../ir/walk.ts'
import type { TextTarget } from './target.ts'

export function elementCount({ dimensions }: Resource): number {
  return dimensions.reduce((count, length) => count * length, 1)
}

/** After `chooseElements`, the number of the element that an `Op.Resource` stands for. */
export function elementIndex({ operands }: Instruction): number {
  return operands.length === 0 ? 0 : (operands[0].data as number)
}

/** After `chooseElements`, what an `Op.Resource` stands for. */
export function sourceOf({ data, operands }: Instruction): GlslSource {
  const { name } = data as Resource
  return operands.length === 0 ? { resource: name } : { resource: name, element: operands[0].data as number }
}

export function isSameElement(first: Instruction | undefined, second: Instruction | undefined): boolean {
  if (first === undefined || second === undefined) return first === second
  return first.data === second.data && elementIndex(first) === elementIndex(second)
}

/** Holds something for each element of each resource, made when a handle of it is first met. */
export class ElementMap<T> {
  private readonly byResource = new Map<Resource, T[]>()

  get(handle: Instruction, create: () => T): T {
    let elements = this.byResource.get(handle.data as Resource)
    if (elements === undefined) this.byResource.set(handle.data as Resource, (elements = []))
    return (elements[elementIndex(handle)] ??= create())
  }
}

/** What `declare` gives for each element, from its name and its distance from the first binding. */
export function declareElements<T>(resource: Resource, name: string, declare: (name: string, index: number) => T): T[] {
  if (resource.dimensions.length === 0) return [declare(name, 0)]
  return Array.from({ length: elementCount(resource) }, (_, index) => declare(`${name}_${index}`, index))
}

/** Leaves each `Op.Resource` in use with at most one index, a constant. Gives whether any dead code is left. */
export function chooseElements({ module, builder }: TextTarget): boolean {
  if (module.resources.every(({ dimensions }) => dimensions.length === 0)) return false
  rewriteModule(builder, (instruction) => {
    const { op, operands, space } = instruction
    if (op === Op.Resource && operands.length > 0) instruction.operands = [flatIndex(builder, instruction)]
    if (space !== Space.None || !operands.some(isChosenAtRunTime)) return undefined
    return forEachElement(builder, instruction, operands) ?? null
  })
  return true
}

function flatIndex(builder: Builder, { operands, data }: Instruction): Instruction {
  const { constants } = builder
  const resource = data as Resource
  let flat = constants.uint(0)
  operands.forEach((index, i) => {
    const start = builder.binary(Op.Multiply, flat, constants.uint(resource.dimensions[i]))
    flat = builder.binary(Op.Add, start, builder.convert(index, U32))
  })
  return flat.op === Op.Constant ? constants.uint(Math.min(flat.data as number, elementCount(resource) - 1)) : flat
}

function handleOf(operand: Instruction): Instruction | undefined {
  if (operand.space === Space.Buffer) return rootOf(operand).operands[0]
  return operand.op === Op.Resource ? operand : undefined
}

function isChosenAtRunTime(operand: Instruction): boolean {
  const index = handleOf(operand)?.operands.at(0)
  return index !== undefined && index.op !== Op.Constant
}

/** Emits the operation with these operands, for each element that they may stand for, and gives its result. */
function forEachElement(builder: Builder, operation: Instruction, operands: Instruction[]): Instruction | undefined {
  const { op, type, data } = operation
  const chosen = operands.findIndex(isChosenAtRunTime)
  if (chosen < 0) return builder.append(op, type, operands, data)
  const handle = handleOf(operands[chosen])!
  const count = elementCount(handle.data as Resource)
  const result = type === VOID ? undefined : builder.variable(type, 'element')
  const blocks = Array.from({ length: count }, (_, index) =>
    builder.nested(() => {
      const value = forEachElement(
        builder,
        operation,
        operands.with(chosen, atElement(builder, operands[chosen], index)),
      )
      if (result !== undefined) builder.store(result, value!)
    }),
  )
  const values = blocks.map((_, index) => (index < count - 1 ? [index] : []))
  const cases: SwitchCases = { values, defaultIndex: count - 1, hint: 'none' }
  builder.append(Op.Switch, VOID, [handle.operands[0]], cases).blocks = blocks
  return result && builder.load(result)
}

/** A copy of a handle, or of a pointer into its buffer, for one element. */
function atElement(builder: Builder, { op, type, operands, data, space }: Instruction, index: number): Instruction {
  if (op === Op.Resource) return builder.append(op, type, [builder.constants.uint(index)], data)
  return builder.pointer(op, type, operands.with(0, atElement(builder, operands[0], index)), space)
}
