/** Folds the operations that build composites and take them apart. */
import { mapList } from '../../lists.ts'
import type { Builder } from '../builder.ts'
import type { Instruction } from '../module.ts'
import { isConstant, Op } from '../ops.ts'
import type { Payload, Scalar } from '../payloads.ts'
import { holdsHandles, partCount, partType, type Type, widthOf } from '../types.ts'

/** Longer chains of inserts are not searched, and larger composites not copied, so that folding stays linear. */
const SEARCH_LIMIT = 16

export function foldConstruct(builder: Builder, type: Type, parts: Instruction[]): Instruction | undefined {
  if (parts.length === 1 && parts[0].type === type) return parts[0]
  let constantCount = 0
  while (constantCount < parts.length && isConstant(parts[constantCount].op)) constantCount++
  if (constantCount === parts.length) {
    return builder.constants.composite(type, type.kind === 'vector' ? constantScalars(parts) : parts.slice())
  }
  const first = parts[0]
  if (first.op !== Op.Extract && first.op !== Op.Shuffle) return undefined
  const source = first.operands[0]
  if (type.kind === 'vector') return source.type.kind === 'vector' ? swizzleOf(builder, source, parts) : undefined
  if (source.type !== type) return undefined
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i]
    if (part.op !== Op.Extract || part.operands[0] !== source || part.data !== i) return undefined
  }
  return source
}

function constantScalars(parts: Instruction[]): Instruction[] {
  const scalars: Instruction[] = []
  for (const part of parts) {
    if (part.op === Op.Constant) scalars.push(part)
    else for (const scalar of part.operands) scalars.push(scalar)
  }
  return scalars
}

/** The one swizzle of `source` that `parts` add up to, if they all come from it. */
function swizzleOf(builder: Builder, source: Instruction, parts: Instruction[]): Instruction | undefined {
  const components: number[] = []
  for (const part of parts) {
    if (part.operands[0] !== source) return undefined
    if (part.op === Op.Extract) components.push(part.data as number)
    else if (part.op !== Op.Shuffle || part.operands[1] !== source) return undefined
    else for (const component of part.data as readonly number[]) components.push(component % widthOf(source.type))
  }
  return builder.swizzle(source, components)
}

export function foldExtract(
  builder: Builder,
  _type: Type,
  operands: Instruction[],
  data: Payload,
): Instruction | undefined {
  const composite = operands[0]
  const index = data as number
  switch (composite.op) {
    case Op.ConstantComposite:
      return composite.operands[index]
    case Op.Resource:
      return resourceElement(builder, composite, builder.constants.uint(index))
    case Op.Construct: {
      if (composite.type.kind !== 'vector') return composite.operands[index]
      let rest = index
      for (const part of composite.operands) {
        if (rest < widthOf(part.type)) return builder.extract(part, rest)
        rest -= widthOf(part.type)
      }
      return undefined
    }
    case Op.Shuffle: {
      const component = (composite.data as readonly number[])[index]
      const leftWidth = widthOf(composite.operands[0].type)
      if (component < leftWidth) return builder.extract(composite.operands[0], component)
      return builder.extract(composite.operands[1], component - leftWidth)
    }
    case Op.Insert: {
      let source = composite
      for (let step = 0; source.op === Op.Insert; step++) {
        if (source.data === index) return source.operands[1]
        if (step === SEARCH_LIMIT) return undefined
        source = source.operands[0]
      }
      return builder.extract(source, index)
    }
    default:
      return undefined
  }
}

function resourceElement(builder: Builder, array: Instruction, index: Instruction): Instruction {
  return builder.appendPure(Op.Resource, partType(array.type, 0), array.operands.concat(index), array.data)
}

export function foldExtractDynamic(
  builder: Builder,
  type: Type,
  [composite, index]: Instruction[],
): Instruction | undefined {
  if (composite.op === Op.Resource) return resourceElement(builder, composite, index)
  if (index.op !== Op.Constant) return undefined
  const position = Number(index.data as Scalar)
  const count = partCount(composite.type)
  if (position >= 0 && (position < count || count === 0)) return builder.extract(composite, position)
  // The result is undefined, and the targets refuse a constant index that is out of range.
  return holdsHandles(type) ? builder.extract(composite, 0) : builder.constants.splat(type, 0)
}

export function foldInsert(
  builder: Builder,
  _type: Type,
  [composite, part]: Instruction[],
  data: Payload,
): Instruction | undefined {
  const index = data as number
  if (part.op === Op.Extract && part.operands[0] === composite && part.data === index) return composite
  if (composite.op === Op.Insert && composite.data === index) return builder.insert(composite.operands[0], index, part)
  const listsParts = composite.op === Op.Construct || (composite.op === Op.ConstantComposite && isConstant(part.op))
  const count = composite.operands.length
  if (!listsParts || count > SEARCH_LIMIT || count !== partCount(composite.type)) return undefined
  const parts = composite.operands.slice()
  parts[index] = part
  return builder.construct(composite.type, parts)
}

export function foldShuffle(
  builder: Builder,
  type: Type,
  operands: Instruction[],
  data: Payload,
): Instruction | undefined {
  const components = data as readonly number[]
  const left = operands[0]
  const right = operands[1]
  const leftWidth = widthOf(left.type)
  let leftCount = 0
  for (let i = 0; i < components.length; i++) if (components[i] < leftWidth) leftCount++
  if (leftCount === components.length) {
    const folded = foldSwizzle(builder, type, left, components)
    return folded ?? (left === right ? undefined : builder.appendPure(Op.Shuffle, type, [left, left], components))
  }
  if (leftCount === 0 || left === right) {
    return builder.swizzle(
      right,
      components.map((component) => (component < leftWidth ? component : component - leftWidth)),
    )
  }
  if (!listsScalars(left) || !listsScalars(right)) return undefined
  const scalars = left.operands.concat(right.operands)
  return builder.vector(mapList(components, (component) => scalars[component]))
}

function listsScalars(vector: Instruction): boolean {
  return (
    vector.op === Op.ConstantComposite ||
    (vector.op === Op.Construct && vector.operands.length === widthOf(vector.type))
  )
}

function foldSwizzle(
  builder: Builder,
  type: Type,
  vector: Instruction,
  components: readonly number[],
): Instruction | undefined {
  if (vector.type === type && isRun(components, 0)) return vector
  if (listsScalars(vector)) return builder.vector(mapList(components, (component) => vector.operands[component]))
  switch (vector.op) {
    case Op.Shuffle: {
      const inner = vector.data as readonly number[]
      const composed = components.map((component) => inner[component])
      return builder.emit(Op.Shuffle, type, vector.operands.slice(), composed)
    }
    case Op.Insert:
      return components.includes(vector.data as number) ? undefined : builder.swizzle(vector.operands[0], components)
    case Op.Construct:
      return swizzleOfOnePart(builder, vector, components)
    default:
      return undefined
  }
}

function swizzleOfOnePart(
  builder: Builder,
  vector: Instruction,
  components: readonly number[],
): Instruction | undefined {
  let start = 0
  for (const part of vector.operands) {
    const end = start + widthOf(part.type)
    if (components[0] < end) {
      const within = components.map((component) => component - start)
      return within.every((index) => index >= 0 && index < end - start) ? builder.swizzle(part, within) : undefined
    }
    start = end
  }
  return undefined
}

function isRun(components: readonly number[], start: number): boolean {
  for (let i = 0; i < components.length; i++) if (components[i] !== start + i) return false
  return true
}
