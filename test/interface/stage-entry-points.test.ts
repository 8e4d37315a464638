import { expect, test } from 'vitest'
import { compile, compileAll } from '../../packages/core/src/compiler.ts'
import { refusal } from './stage-support.ts'

const TWO_STAGES = `
  struct Varyings { float4 position : SV_Position; float2 uv : TEXCOORD0; };
  Varyings unusedHelper(float2 uv) { return (Varyings)uv.x; }
  float4 unusedShading(Varyings input) { return input.position; }
  Varyings VSMain(float2 uv : TEXCOORD0) { return (Varyings)uv.x; }
  float4 PSMain(Varyings input) : SV_Target { return input.uv.xyxy; }`

function chosen(source, options) {
  const { entryPoint, stage } = compile(source, options).reflection
  return `${entryPoint} ${stage}`
}

test.each([
  ['vertex', 'float4 f() : SV_Position { return 0; }'],
  ['vertex', 'float2 f(uint id : SV_VertexID) : COLOR { return id; }'],
  ['fragment', 'float4 f() : SV_Target { return 0; }'],
  ['fragment', 'void f(out float depth : SV_Depth) { depth = 0; }'],
  ['fragment', 'float4 f(float4 color) : COLOR0 { return color; }'],
  ['compute', '[numthreads(1, 1, 1)] void f() {}'],
  ['miss', 'struct P { int a; }; [shader("miss")] void f(inout P p) {}'],
  ['domain', '[domain("tri")] float4 f(float3 at : SV_DomainLocation) : SV_Position { return at.xyzz; }'],
  [
    'amplification',
    'struct P { int a; }; groupshared P p; void go() { DispatchMesh(1, 1, 1, p); } [numthreads(1, 1, 1)] void f() { go(); }',
  ],
])('the signature says %s: %s', (stage, source) => {
  expect(chosen(source)).toBe(`f ${stage}`)
})

test('the option comes before the attribute, and that before the file name', () => {
  expect(chosen('void main() {}', { fileName: 'a/b.vert.hlsl' })).toBe('main vertex')
  expect(chosen('void main() {}', { fileName: 'b.ps' })).toBe('main fragment')
  expect(chosen('[shader("pixel")] void main() {}', { fileName: 'b.vert' })).toBe('main fragment')
  expect(chosen('[shader("pixel")] void main() {}', { stage: 'vertex' })).toBe('main vertex')
})

test('a stage narrows the candidates', () => {
  expect(chosen(TWO_STAGES, { stage: 'fragment' })).toBe('PSMain fragment')
  expect(chosen(TWO_STAGES, { fileName: 'x.vert.hlsl' })).toBe('VSMain vertex')
})

test('helpers are no entry points', () => {
  const { entryPoints } = compileAll(TWO_STAGES)
  expect(entryPoints.map(({ name, reflection }) => `${name} ${reflection.stage}`)).toEqual([
    'VSMain vertex',
    'PSMain fragment',
  ])
})

test('errors list the candidates, or suggest a name', () => {
  expect(refusal(TWO_STAGES)).toMatch(/^1 entry-point: .*'VSMain', 'PSMain'/)
  expect(refusal(TWO_STAGES, { entryPoint: 'PsMain' })).toMatch(/did you mean 'PSMain'/)
  expect(refusal('float helper(float x) { return x; }')).toMatch(/there is no entry point/)
  expect(refusal('\nvoid main() {}')).toMatch(/^2 entry-point: cannot tell the stage of 'main'/)
  expect(refusal('[shader("pixle")] void main() {}')).toMatch(/did you mean 'pixel'/)
})
