// Random structs in every layout: each scalar must be read and written where the reflection says that it is.
import { expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { dispatch } from '../support/webgpu.ts'
import { validated } from './shaders.ts'

const ROUNDS = Number(process.env.WGSL_LAYOUT_ROUNDS ?? 4)
const WORDS = 4096

function randomStructs(seed) {
  let state = seed
  const below = (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit)
  const declarations = []
  function struct(depth) {
    const members = Array.from({ length: 2 + below(3) }, (_, i) => {
      const kind = below(depth > 0 ? 6 : 5)
      let type = ['float', 'int', 'uint'][below(3)] + ['', '2', '3', '4'][below(4)]
      if (kind === 4) type = `${['row_major', 'column_major'][below(2)]} float${2 + below(3)}x${2 + below(3)}`
      if (kind === 5) type = struct(depth - 1)
      return `${type} m${i}${below(4) === 0 ? `[${1 + below(2)}]` : ''};`
    })
    declarations.push(`struct S${declarations.length} { ${members.join(' ')} };`)
    return `S${declarations.length - 1}`
  }
  const name = struct(2)
  return { name, declarations: declarations.join('\n') }
}

/** The path, scalar type and word of each scalar. `index` spells an index. */
function scalarsOf(layout, path, offset, index) {
  const [, element, length] = /^(.*?)(?:\[(\d+)\])?$/.exec(layout.type)
  const each = (count, part) => Array.from({ length: Number(count) }, (_, i) => part(i)).flat()
  if (length !== undefined) {
    const one = { ...layout, type: element }
    return each(length, (i) => scalarsOf(one, path + index(i), offset + i * layout.arrayStride, index))
  }
  if (layout.members) return layout.members.flatMap((m) => scalarsOf(m, `${path}.${m.name}`, offset + m.offset, index))
  const [, scalar, rows, columns] = /([a-z]+)(\d)?(?:x(\d))?$/.exec(element)
  const at = (suffix, bytes) => ({ path: path + suffix, scalar, word: (offset + bytes) / 4 })
  if (rows === undefined) return [at('', 0)]
  if (columns === undefined) return each(rows, (i) => at(index(i), i * 4))
  const [rowStride, columnStride] = layout.rowMajor ? [layout.matrixStride, 4] : [4, layout.matrixStride]
  return each(rows, (r) => each(columns, (c) => at(index(r) + index(c), r * rowStride + c * columnStride)))
}

const INDICES = [(i) => `[${i}]`, (i) => `[zero + ${i}]`]
const FIRST_BITS = 0x3f800000

describeWith(['dawn'], 'buffer layouts', () => {
  const cases = ['vulkan', 'directx', 'gl', 'scalar'].flatMap((layout, i) =>
    Array.from({ length: ROUNDS }, (_, round) => [layout, 7919 * (round * 4 + i + 1), round]),
  )
  test.each(cases)('%s, seed %i', async (layout, seed, round) => {
    const { name, declarations } = randomStructs(seed)
    const shader = (body) => `
      ${declarations}
      ConstantBuffer<${name}> constants; StructuredBuffer<${name}> source; RWStructuredBuffer<${name}> copies;
      RWStructuredBuffer<uint> result;
      [numthreads(1, 1, 1)] void main(uint zero : SV_GroupIndex) { ${name} whole = constants; ${body} }`
    const { resources } = (await validated(shader(''), { layout })).reflection
    const [constants, element] = resources.map((resource) => resource.layout)
    const index = INDICES[round % 2]
    const reads = [
      ...scalarsOf(constants, 'constants', 0, index),
      ...scalarsOf(constants, 'whole', 0, INDICES[0]),
      ...scalarsOf(element, 'source[1]', element.size, index),
    ]
    const writes = scalarsOf(element, 'copies[1]', element.size, index)
    const body = [
      ...reads.map(({ path }, i) => `result[${i}] = asuint(${path});`),
      ...writes.map(({ path, scalar, word }) => `${path} = as${scalar}(${FIRST_BITS + word}u);`),
      'copies[0] = source[0];',
    ]

    const { wgsl, reflection } = await validated(shader(body.join('\n')), { layout })
    const words = Uint32Array.from({ length: WORDS }, (_, i) => FIRST_BITS + i)
    const buffers = { constants: words, source: words, copies: WORDS * 4, result: reads.length * 4 }
    const { result, copies } = await dispatch(wgsl, reflection, { buffers })
    expect([...new Uint32Array(result.buffer)]).toEqual(reads.map(({ word }) => FIRST_BITS + word))
    const expected = new Uint32Array(WORDS)
    for (const { word } of [...writes, ...scalarsOf(element, '', 0, index)]) expected[word] = FIRST_BITS + word
    expect(new Uint32Array(copies.buffer)).toEqual(expected)
  })
})
