/** What the app gives for a parameter that is no texture, as nodes and the expression that joins them. */
import type { FunctionType } from '@unplugin-hlsl/core/api'
import { nodeObject } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { type Builder, languageOf } from '../builder.ts'

/** One node, which is to be of a type that TSL has. TSL names those as GLSL does. */
export interface Leaf {
  node: Node
  type: string
  label: string
}

export interface Argument {
  leaves: Leaf[]
  write(builder: Builder): string
}

const SCALARS: Record<string, string> = { i: 'int', u: 'uint', b: 'bool' }
const NODE_TYPE = /^(float|u?int|bool|[iub]?vec\d|mat\d)$/
const THREE_VALUES = ['isNode', 'isVector2', 'isVector3', 'isVector4', 'isColor', 'isMatrix2', 'isMatrix3', 'isMatrix4']

export function isNodeType(glsl: string): boolean {
  return NODE_TYPE.test(glsl)
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype
}

export function hasFlag(value: unknown, flag: string): boolean {
  return (value as Record<string, unknown> | undefined)?.[flag] === true
}

/** The columns and the rows of a vector or a matrix. */
export function shapeOf(glsl: string): [number, number] | undefined {
  const [, kind, first, second = first] = /^[iub]?(vec|mat)(\d)(?:x(\d))?$/.exec(glsl) ?? []
  if (kind === undefined) return undefined
  return kind === 'vec' ? [1, Number(first)] : [Number(first), Number(second)]
}

export function bindValue(type: FunctionType, value: unknown, label: string): Argument {
  const { members, element, length = 0, glsl } = type
  const reject = (expected: string): never => {
    throw new TypeError(`${label} is a ${type.type}, so it takes ${expected}`)
  }
  if (members !== undefined) {
    const names = members.map(({ name }) => name)
    const isComplete = isRecord(value) && names.every((name) => value[name] !== undefined)
    if (!isComplete) return reject(`an object with ${names.join(', ')}`)
    const parts = members.map((member) => bindValue(member, value[member.name], `${label}.${member.name}`))
    return construct(type, parts)
  }
  if (element !== undefined) {
    if (element.element !== undefined) throw new TypeError(`${label} is an array of arrays, which toNode() cannot pass`)
    const items = elementsOf(value)
    if (items?.length !== length) return reject(`an array or a uniformArray() of ${length}`)
    const parts = items.map((item, i) => bindValue(element, item, `${label}[${i}]`))
    return construct(type, parts)
  }
  const shape = shapeOf(glsl)
  if (shape !== undefined && Array.isArray(value)) {
    const [columns, rows] = shape
    if (value.length !== columns * rows) return reject(`${columns * rows} components, not ${value.length}`)
    // The list goes row by row, and both languages take columns.
    const byColumn = value.map((_, i) => value[(i % rows) * columns + Math.floor(i / rows)] as unknown)
    const parts = byColumn.map((part) => leaf(SCALARS[glsl[0]] ?? 'float', part, label) ?? reject('numbers or nodes'))
    return construct(type, parts)
  }
  if (!isNodeType(glsl)) return reject(shape === undefined ? 'nothing that TSL has' : 'a list of its components')
  return leaf(glsl, value, label) ?? reject("a node, a number, an array, or one of three's vectors or matrices")
}

function elementsOf(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value as unknown[]
  if (!hasFlag(value, 'isArrayBufferNode')) return undefined
  const uniforms = value as { array: unknown[]; element(index: number): Node }
  return uniforms.array.map((_, i) => uniforms.element(i))
}

function leaf(type: string, value: unknown, label: string): Argument | undefined {
  const isPrimitive = typeof value === 'number' || typeof value === 'boolean'
  if (!isPrimitive && !THREE_VALUES.some((flag) => hasFlag(value, flag))) return undefined
  const node = nodeObject(value as Node)
  return { leaves: [{ node, type, label }], write: (builder) => node.build(builder, type) as string }
}

function construct(type: FunctionType, parts: Argument[]): Argument {
  return {
    leaves: parts.flatMap(({ leaves }) => leaves),
    write: (builder) => `${type[languageOf(builder.renderer)]}(${parts.map((part) => part.write(builder)).join(', ')})`,
  }
}

/** How well a node suits its type: 0 if it has it, more for each conversion, and `Infinity` if its shape is wrong. */
export function distanceOf({ node, type }: Leaf, builder: Builder): number {
  const given = builder.getVectorType(node.getNodeType(builder))
  if (given === type) return 0
  if (!isNodeType(given) || given.startsWith('mat') || type.startsWith('mat')) return Infinity
  const [width, wanted] = [given, type].map((each) => shapeOf(each)?.[1] ?? 1)
  if (width === wanted) return 1
  return width === 1 ? 2 : Infinity
}
