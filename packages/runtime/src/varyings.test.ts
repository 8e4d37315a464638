import { expect, test } from 'vitest'
import { compile } from '../../core/src/compiler.ts'
import { bindGroupLayoutEntries, checkVaryings, vulkanLayout } from './index.ts'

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
  expect(() => vulkanLayout(stages(...declarations))).toThrow(/COLOR0 reads NORMAL0 at location 0; link the stages/)
  expect(() => vulkanLayout(stages(...declarations, { semanticLocations: { COLOR: 4 } }))).not.toThrow()
})

test('an input that nothing writes is refused', () => {
  expect(() => checkVaryings(...stages('float a : A;', 'float a : A; float b : B;'))).toThrow('B0 reads nothing')
})

test.each([
  ['float3 a : A;', 'float2 a : A;', 'A0 is float2, but is written as float3; link'],
  ['int a : A;', 'uint a : A;', 'uint, but is written as nointerpolation int'],
  ['float a : A;', 'nointerpolation float a : A;', 'is nointerpolation float, but is written as float'],
  ['centroid float a : A;', 'float a : A;', 'is float, but is written as centroid float'],
])('only WebGPU refuses %s for %s', (outputs, inputs, message) => {
  const shaders = stages(outputs, inputs, { wgsl: true })
  expect(() => bindGroupLayoutEntries(shaders)).toThrow(message)
  expect(() => vulkanLayout(shaders)).not.toThrow()
})

test.each([
  ['uint a : A; half2 b : B;', 'nointerpolation bool a : A; linear float2 b : B;'],
  ['float2x3 a : A;', 'float3 a : A0; float3x1 b : A1;'],
])('WebGPU takes %s for %s', (outputs, inputs) => {
  expect(() => bindGroupLayoutEntries(stages(outputs, inputs, { wgsl: true }))).not.toThrow()
})
