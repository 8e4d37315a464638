import type { Layout, Member } from '@unplugin-hlsl/core/api'
import { halfToBits } from '@unplugin-hlsl/core/rounding'
import { declarationsOf } from './agreement.ts'
import { checkKeys, fail, failUnknown } from './errors.ts'
import { alignUp, parseNumericType } from './numeric-type.ts'
import type { BufferName, BufferValue, PartOf, Shader } from './shader-types.ts'

export interface Packer<Value> {
  /** The same array for the packer's whole life. It starts with the HLSL's initialisers. */
  bytes: Uint8Array<ArrayBuffer>
  /** Writes a whole value, and returns `bytes`. A missing member takes its default, or is an error. */
  set(value: Value): Uint8Array<ArrayBuffer>
  /** Writes only the members given, and returns `bytes`. */
  update(value: PartOf<Value>): Uint8Array<ArrayBuffer>
}

type Writer = (view: DataView, offset: number, value: unknown, partial: boolean) => void
/** Takes an array and an index, since an engine allocates a box for a fraction that is passed by itself. */
type ScalarWriter = (view: DataView, offset: number, from: ArrayLike<number>, i: number) => void

const writeInt32: ScalarWriter = (view, offset, from, i) => view.setInt32(offset, from[i], true)
const writeInt16: ScalarWriter = (view, offset, from, i) => view.setInt16(offset, from[i], true)
const writeInt64: ScalarWriter = (view, offset, from, i) => view.setBigInt64(offset, BigInt(from[i]), true)

const SCALARS: Record<string, [size: number, write: ScalarWriter] | undefined> = {
  float: [4, (view, offset, from, i) => view.setFloat32(offset, from[i], true)],
  double: [8, (view, offset, from, i) => view.setFloat64(offset, from[i], true)],
  float16_t: [2, (view, offset, from, i) => view.setInt16(offset, halfToBits(from[i]), true)],
  bool: [4, (view, offset, from, i) => view.setInt32(offset, from[i] ? 1 : 0, true)],
  int: [4, writeInt32],
  uint: [4, writeInt32],
  int16_t: [2, writeInt16],
  uint16_t: [2, writeInt16],
  int64_t: [8, writeInt64],
  uint64_t: [8, writeInt64],
}

/** Packs a constant buffer, the push constants, or one element of a structured buffer. */
export function createPacker<S extends Shader, Name extends BufferName<S>>(
  shader: S,
  name: Name,
): Packer<BufferValue<S, Name>>
/** Packs up to `count` elements of a structured buffer. */
export function createPacker<S extends Shader, Name extends BufferName<S>>(
  shader: S,
  name: Name,
  count: number,
): Packer<ArrayLike<BufferValue<S, Name>>>
export function createPacker(shader: Shader, name: string, count?: number): Packer<unknown> {
  const buffers = declarationsOf(shader).filter((each) => each.layout)
  const names = buffers.map((each) => each.name)
  const buffer = buffers[names.indexOf(name)] ?? failUnknown('buffer', name, names)
  const layout = buffer.layout!
  const size = Math.max(layout.size * (count ?? 1), buffer.webgpu?.buffer?.minBindingSize ?? 0)
  const bytes = new Uint8Array(alignUp(size, 4))
  const view = new DataView(bytes.buffer)
  writeDefaults(view, layout, name)
  const writeOne = layoutWriter(layout, name)
  const write = count === undefined ? writeOne : arrayWriter(writeOne, count, layout.size, name)
  const pack = (partial: boolean) => (value: unknown) => {
    write(view, 0, value, partial)
    return bytes
  }
  return { bytes, set: pack(false), update: pack(true) }
}

export function writeDefaults(view: DataView, { members = [] }: Layout, path: string): void {
  for (const member of members) {
    if (member.default !== undefined) layoutWriter(member, path)(view, member.offset, member.default, true)
  }
}

/** All the reading of type names happens here, once, so that a write only follows closures. */
export function layoutWriter(layout: Layout, path: string): Writer {
  const lengths = (layout.type.match(/\d+(?=\](\[\d+\])*$)/g) ?? []).map(Number)
  const dimension = (depth: number, stride: number, name: string): Writer => {
    if (depth === lengths.length) {
      return layout.members ? structWriter(layout.members, name) : numericWriter(layout, name)
    }
    const inner = dimension(depth + 1, stride / lengths[depth + 1], `${name}[]`)
    return arrayWriter(inner, lengths[depth], stride, name)
  }
  return dimension(0, layout.arrayStride ?? 0, path)
}

function arrayWriter(writeElement: Writer, length: number, stride: number, path: string): Writer {
  return (view, offset, value, partial) => {
    const elements = value as ArrayLike<unknown>
    if (!(elements?.length <= length)) fail(`${path} takes an array of at most ${length}`)
    for (let i = 0; i < elements.length; i++) writeElement(view, offset + i * stride, elements[i], partial)
  }
}

function structWriter(members: Member[], path: string): Writer {
  const names = members.map((member) => member.name)
  const writers = members.map((member) => layoutWriter(member, `${path}.${member.name}`))
  const what = `${path} member`
  return (view, offset, value, partial) => {
    if (typeof value !== 'object' || !value) fail(`${path} takes an object`)
    checkKeys(what, value, names)
    for (let i = 0; i < names.length; i++) {
      const member = (value as Record<string, unknown>)[names[i]]
      if (member === undefined && partial) continue
      const written = member === undefined ? (members[i].default ?? fail(`${path}.${names[i]} is missing`)) : member
      writers[i](view, offset + members[i].offset, written, partial)
    }
  }
}

function numericWriter({ type, matrixStride, rowMajor }: Layout, path: string): Writer {
  const { scalar, rows, columns } = parseNumericType(type)
  const isScalar = type.split('[')[0] === scalar
  const [size, write] = SCALARS[scalar] ?? fail(`${path} takes no ${type}`)
  const rowStep = rowMajor ? matrixStride! : size
  const columnStep = rowMajor ? size : (matrixStride ?? size)
  const mismatch = `${path} takes ${isScalar ? 'a number' : `${rows * columns} numbers`} (${type})`

  // A 64-bit integer would lose bits as a double.
  const numbers: number[] | Float64Array = write === writeInt64 ? [] : new Float64Array(rows * columns)
  const copy = (from: ArrayLike<number>, start: number, length: number): void => {
    if (from?.length !== length) fail(mismatch)
    if ('set' in numbers) numbers.set(from, start)
    else for (let i = 0; i < length; i++) numbers[start + i] = from[i]
  }

  return (view, offset, value) => {
    const items = value as ArrayLike<never>
    // JSON has no bigint, so a large default is a string.
    if ((typeof value === 'object') === isScalar || (typeof value === 'string' && write !== writeInt64)) fail(mismatch)
    if (isScalar) numbers[0] = value as number
    else if (items?.length === rows && typeof items[0] === 'object') {
      for (let row = 0; row < rows; row++) copy(items[row], row * columns, columns)
    } else copy(items, 0, rows * columns)

    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        write(view, offset + row * rowStep + column * columnStep, numbers, row * columns + column)
      }
    }
  }
}
