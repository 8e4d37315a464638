/** The uniforms that three supplies for each object: its matrices, and the like. */
import type { Embedding, Member } from '@unplugin-hlsl/core/api'
import { fail } from '@unplugin-hlsl/runtime/errors'
import { parseNumericType } from '@unplugin-hlsl/runtime/numeric-type'
import { type Camera, Matrix4, type Object3D, type Vector2 } from 'three'

export interface Draw {
  object: Object3D
  camera: Camera
  /** Of the target, in pixels. */
  size: Vector2
}

/** Gives the numbers in the packer's order. The array is the same each time. */
export type Supplier = (draw: Draw) => number | number[]

/** three's names, in the words of effect files. */
const THREE_NAMES: Record<string, string | undefined> = {
  modelMatrix: 'World',
  viewMatrix: 'View',
  projectionMatrix: 'Projection',
  modelViewMatrix: 'WorldView',
  modelViewProjectionMatrix: 'WorldViewProjection',
  normalMatrix: 'WorldViewInverseTranspose',
  cameraPosition: 'CameraPosition',
}

const MATRIX = /^(?=world|view|proj)(?!worldproj)(world)?(view)?(proj(?:ection)?)?(inverse)?(transpose)?$/i

interface VectorSource {
  semantics: RegExp
  widths: number[]
  component(draw: Draw, index: number): number
}

const VECTORS: VectorSource[] = [
  {
    semantics: /^(world)?(camera|eye)position$/i,
    widths: [3, 4],
    component: ({ camera }, index) => camera.matrixWorld.elements[12 + index],
  },
  { semantics: /^viewportpixelsize$/i, widths: [2], component: ({ size }, index) => size.getComponent(index) },
  { semantics: /^time$/i, widths: [1], component: () => performance.now() / 1000 },
]

const product = /*#__PURE__*/ new Matrix4()

/** `chosen` is from the option `uniforms`, so it must suit the member, where a name or a semantic may be a coincidence. */
export function supplierOf(member: Member, chosen: string | undefined, stages: Embedding[]): Supplier | undefined {
  const threeName = (name: string): string | undefined =>
    Object.hasOwn(THREE_NAMES, name) ? THREE_NAMES[name] : undefined
  const own = threeName(member.name)
  if (chosen === undefined && own !== undefined && member.semantic === undefined) return supply(member, own, false)
  const source = chosen ?? member.semantic
  if (source === undefined) return undefined

  const named = threeName(source)
  const supplier = supply(member, named ?? source, putsVectorFirst(member.name, stages) ?? named === undefined)
  if (supplier !== undefined || chosen === undefined) return supplier
  return fail(
    `three has no '${chosen}' for ${member.type} ${member.name}; the option uniforms takes ` +
      `${Object.keys(THREE_NAMES).join(', ')}, or an effect semantic such as WorldInverseTranspose`,
  )
}

/** Undefined where the shader's products do not tell. */
function putsVectorFirst(name: string, stages: Embedding[]): boolean | undefined {
  const vectorFirst = stages.some(({ products }) => products.vectorFirst.includes(name))
  const matrixFirst = stages.some(({ products }) => products.matrixFirst.includes(name))
  return vectorFirst === matrixFirst ? undefined : vectorFirst
}

function supply({ type, members }: Member, semantic: string, isVectorFirst: boolean): Supplier | undefined {
  const { scalar, rows, columns } = parseNumericType(type)
  if (members !== undefined || scalar !== 'float' || type.includes('[')) return undefined
  const numbers = Array.from({ length: rows * columns }, () => 0)
  if (rows > 1) return matrixSupplier(semantic, numbers, columns, isVectorFirst)

  const source = VECTORS.find(({ semantics, widths }) => semantics.test(semantic) && widths.includes(columns))
  if (source === undefined) return undefined
  return (draw) => {
    for (let i = 0; i < columns; i++) numbers[i] = source.component(draw, i)
    return type === 'float' ? numbers[0] : numbers
  }
}

function matrixSupplier(
  semantic: string,
  numbers: number[],
  columns: number,
  isVectorFirst: boolean,
): Supplier | undefined {
  const words = MATRIX.exec(semantic.replaceAll('_', ''))
  if (words === null) return undefined
  const [, world, view, projection, inverse, transpose] = words
  const isTransposed = (transpose !== undefined) !== isVectorFirst
  return ({ object, camera }) => {
    product.identity()
    if (projection) product.multiply(camera.projectionMatrix)
    if (view) product.multiply(camera.matrixWorldInverse)
    if (world) product.multiply(object.matrixWorld)
    if (inverse) product.invert()
    if (isTransposed) product.transpose()
    for (let i = 0; i < numbers.length; i++) numbers[i] = product.elements[(i % columns) * 4 + Math.floor(i / columns)]
    return numbers
  }
}
