/** Builds a vector in one instruction straight from where its components were computed, where there is a way. */
import type { Builder } from '../ir/builder.ts'
import type { Instruction } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import type { Payload } from '../ir/payloads.ts'
import { type VectorType, vectorOf, widthOf } from '../ir/types.ts'

/** Bounds the search along a chain of shuffles. */
const MAX_STEPS = 12

/** A scalar is its own component 0. */
interface Component {
  source: Instruction
  index: number
}

export function regroupVector(
  builder: Builder,
  op: Op,
  type: VectorType,
  operands: Instruction[],
  data: Payload,
): Instruction | undefined {
  if (!operands.some(isRearrangement) && (op === Op.Construct || operands[0].op !== Op.ConstantComposite)) {
    return undefined
  }
  const components: Component[] = []
  for (let index = 0; index < type.length; index++) {
    const component: Component = { source: operands[0], index }
    stepBack(component, op, operands, data)
    trace(component)
    components.push(component)
  }
  return (
    asConstruct(builder, type, components) ??
    asShuffle(builder, type, components) ??
    asInsert(builder, type, components)
  )
}

function isRearrangement(value: Instruction): boolean {
  if (value.op === Op.Extract) return value.operands[0].type.kind === 'vector'
  return value.op === Op.Construct || value.op === Op.Insert || value.op === Op.Shuffle
}

function trace(component: Component): void {
  for (let step = 0; step < MAX_STEPS && isRearrangement(component.source); step++) {
    const { op, operands, data } = component.source
    stepBack(component, op, operands, data)
  }
  if (component.source.op !== Op.ConstantComposite) return
  component.source = component.source.operands[component.index]
  component.index = 0
}

/** Moves from a component of an operation's result to the component of an operand that it copies. */
function stepBack(component: Component, op: Op, operands: Instruction[], data: Payload): void {
  if (op === Op.Extract) {
    component.source = operands[0]
    component.index = data as number
  } else if (op === Op.Insert) {
    const isInserted = component.index === data
    component.source = operands[isInserted ? 1 : 0]
    if (isInserted) component.index = 0
  } else {
    let index = op === Op.Shuffle ? (data as readonly number[])[component.index] : component.index
    let part = 0
    while (index >= widthOf(operands[part].type)) index -= widthOf(operands[part++].type)
    component.source = operands[part]
    component.index = index
  }
}

/** From scalars and whole vectors. */
function asConstruct(builder: Builder, type: VectorType, components: Component[]): Instruction | undefined {
  const parts: Instruction[] = []
  for (let start = 0; start < components.length;) {
    const { source } = components[start]
    const width = widthOf(source.type)
    if (start + width > components.length) return undefined
    for (let i = 0; i < width; i++, start++) {
      if (components[start].source !== source || components[start].index !== i) return undefined
    }
    parts.push(source)
  }
  if (parts.length === 1) return parts[0]
  if (parts.every((part) => part.op === Op.Constant)) return builder.constants.composite(type, parts)
  return builder.append(Op.Construct, type, parts)
}

/** From two vectors, or from one and some constants. */
function asShuffle(builder: Builder, type: VectorType, components: Component[]): Instruction | undefined {
  const vectors: Instruction[] = []
  const constants: Instruction[] = []
  for (const { source } of components) {
    if (source.op === Op.Constant) constants.push(source)
    else if (source.type.kind === 'scalar') return undefined
    else if (!vectors.includes(source)) vectors.push(source)
  }
  if (vectors.length + Math.sign(constants.length) > 2) return undefined
  if (constants.length === 1) constants.push(constants[0])
  const left = vectors[0]
  const right =
    constants.length === 0
      ? (vectors[1] ?? left)
      : builder.constants.composite(vectorOf(type.element, constants.length), constants)
  const indices = components.map(({ source, index }) => {
    if (source === left) return index
    return widthOf(left.type) + (source === right ? index : constants.indexOf(source))
  })
  return builder.append(Op.Shuffle, type, [left, right], indices)
}

/** From a vector with one component replaced. */
function asInsert(builder: Builder, type: VectorType, components: Component[]): Instruction | undefined {
  const replaced = components.findIndex(({ source }) => source.type.kind === 'scalar')
  if (replaced < 0) return undefined
  const vector = components[replaced === 0 ? 1 : 0].source
  const isKept = components.every(({ source, index }, i) => i === replaced || (source === vector && index === i))
  if (!isKept || vector.type !== type) return undefined
  return builder.append(Op.Insert, type, [vector, components[replaced].source], replaced)
}
