import { expect, test } from 'vitest'
import { compile } from '../../core/src/compiler.ts'
import { checkVaryings, vulkanLayout } from './index.ts'

function stages(outputs, inputs, options) {
  return [
    compile(`struct V { ${outputs} float4 at : SV_Position; }; V main() { return (V)0; }`, options),
    compile(`struct V { ${inputs} }; float4 main(V v) : SV_Target { return 0; }`, options),
  ]
}

test.each([
  ['float2 a : TEXCOORD0; float3 b : NORMAL;', 'float2 uv : TexCoord;'],
  ['float2 a[2] : TEXCOORD0;', 'float2 a : TEXCOORD0; float2 b : TEXCOORD1;'],
])('%s feeds %s', (outputs, inputs) => {
  expect(() => checkVaryings(...stages(outputs, inputs))).not.toThrow()
})

test('a fragment shader that skips an output is refused until its semantics are pinned', () => {
  const declarations = ['float3 n : NORMAL; float3 c : COLOR;', 'float3 c : COLOR;']
  expect(() => vulkanLayout(stages(...declarations))).toThrow(/COLOR0 reads NORMAL0 at location 0.*semanticLocations/)
  expect(() => vulkanLayout(stages(...declarations, { semanticLocations: { COLOR: 4 } }))).not.toThrow()
})

test('an input that nothing writes is refused', () => {
  expect(() => checkVaryings(...stages('float a : A;', 'float a : A; float b : B;'))).toThrow('B0 reads nothing')
})
