import { expect, test } from 'vitest'
import { compile } from '../../core/src/compiler.ts'
import { vertexBuffers } from './vertex.ts'

const withInputs = (inputs) => compile(`float4 main(${inputs}) : SV_Position { return 0; }`)
const MESH = 'float3 at : POSITION, float4 tint : COLOR, int2 cell : CELL, uint id : SV_VertexID'
const summary = ({ arrayStride, attributes }) => [
  arrayStride,
  ...attributes.map((each) => Object.values(each).join(' ')),
]

test('interleaves the inputs in one buffer', () => {
  expect(vertexBuffers(withInputs(MESH)).map(summary)).toEqual([
    [36, '0 0 float32x3', '1 12 float32x4', '2 28 sint32x2'],
  ])
})

test('takes formats by name or by semantic, and aligns them', () => {
  const formats = { at: 'unorm8x2', COLOR: 'float16x4', cell: 'sint8x2' }
  expect(vertexBuffers(withInputs(MESH), { formats }).map(summary)).toEqual([
    [16, '0 0 unorm8x2', '1 4 float16x4', '2 12 sint8x2'],
  ])
})

test('gives a matrix an attribute for each row, and an array one for each element', () => {
  const shader = withInputs('float2 weights[2] : WEIGHT, float2x3 place : PLACE')
  const buffers = vertexBuffers(shader, {
    buffers: [{ inputs: ['place'], stepMode: 'instance' }, { inputs: ['weights'] }],
  })
  expect(buffers.map(({ stepMode }) => stepMode)).toEqual(['instance', 'vertex'])
  expect(buffers.map(summary)).toEqual([
    [24, '2 0 float32x3', '3 12 float32x3'],
    [16, '0 0 float32x2', '1 8 float32x2'],
  ])
})

test('needs no buffer for a shader with no inputs', () => {
  expect(vertexBuffers(withInputs('uint id : SV_VertexID'))).toEqual([])
})

test.each([
  [{ formats: { COLOUR: 'unorm8x4' } }, 'no vertex input COLOUR, only at, POSITION'],
  [{ formats: { tint: 'rgba8' } }, 'no vertex format rgba8'],
  [{ buffers: [{ inputs: ['at', 'tint', 'cel'] }] }, 'no vertex input cel'],
  [{ buffers: [{ inputs: ['at', 'tint'] }] }, 'cell needs one buffer'],
])('refuses %j', (options, message) => {
  expect(() => vertexBuffers(withInputs(MESH), options)).toThrow(message)
})
