import { expect, test } from 'vitest'
import { dumpTree } from './index.ts'

function linesOf(source, options) {
  const [tree] = dumpTree(source, options).split('\n\n')
  return tree.split('\n')
}

test('shows the function, its wrapper and the linker objects, with lines and depth', () => {
  const source = `float2 main(int count : COUNT) : SV_Target {
    return float2(1, -2) * count;
  }`
  expect(linesOf(source)).toEqual([
    'Shader version: 500',
    'gl_FragCoord origin is upper left',
    '0:? Sequence',
    '0:1  Function Definition: @main(i1; ( temp 2-component vector of float)',
    '0:1    Function Parameters: ',
    "0:1      'count' ( in int)",
    '0:?     Sequence',
    '0:2      Branch: Return with expression',
    '0:2        vector-scale ( temp 2-component vector of float)',
    '0:2          Constant:',
    '0:2            1.000000',
    '0:2            -2.000000',
    '0:2          Convert int to float ( temp float)',
    "0:2            'count' ( in int)",
    '0:1  Function Definition: main( ( temp void)',
    '0:1    Function Parameters: ',
    '0:?     Sequence',
    '0:1      move second child to first child ( temp int)',
    "0:?         'count' ( temp int)",
    "0:?         'count' (layout( location=0) flat in int)",
    '0:1      move second child to first child ( temp 2-component vector of float)',
    "0:?         '@entryPointOutput' (layout( location=0) out 2-component vector of float)",
    '0:1        Function Call: @main(i1; ( temp 2-component vector of float)',
    "0:?           'count' ( temp int)",
    '0:?   Linker Objects',
    "0:?     '@entryPointOutput' (layout( location=0) out 2-component vector of float)",
    "0:?     'count' (layout( location=0) flat in int)",
  ])
})

test('shows loops, switches, uniforms and buffers', () => {
  const labels = linesOf(`
    cbuffer Settings { uint count; };
    RWStructuredBuffer<uint> result;
    [numthreads(8, 1, 1)] void main() {
      for (uint i = 0; i < count; i++) switch (i) { case 2: continue; default: result[i] <<= 1; }
    }`).map((line) => line.replace(/^0:\S+\s+/, ''))
  expect(labels).toEqual(
    expect.arrayContaining([
      'local_size = (8, 1, 1)',
      'Loop with condition tested first',
      'count: direct index for structure ( uniform uint)',
      'Post-Increment ( temp uint)',
      '2 (const uint)',
      'Branch: Continue',
      'left shift second child into first child ( temp uint)',
      "'anon@0' ( uniform block{ uniform uint count})",
    ]),
  )
})
