import { expect, test } from 'vitest'
import { compile, compileAll, CompileError } from './compiler.ts'

const pixel = (body, before = '') => `${before}\nfloat4 main(float4 v : V) : SV_Target { ${body} }`

test('a refusal from any step names the files that were read', () => {
  const resolveInclude = (path) => ({ fileName: path, source: 'float later();' })
  for (const body of ['return 1 +;', 'return missing;', 'return later();']) {
    expect(() => compile(pixel(body, '#include "a.hlsli"'), { resolveInclude })).toThrow(
      expect.objectContaining({ name: 'CompileError', includes: ['a.hlsli'] }),
    )
  }
})

test('a mistake in the arguments is a TypeError', () => {
  expect(() => compile(undefined)).toThrow(TypeError)
  expect(() => compile(pixel('return v;'), { optimise: true })).toThrow(/did you mean 'optimize'/)
  expect(() => compile(pixel('return v;'), { warnings: { 'missing-retrun': 'off' } })).toThrow(/'missing-return'/)
})

test('the same source gives the same bytes under any name, with or without WGSL, and among other entry points', () => {
  const source = pixel('return v * gain;', 'float gain; [numthreads(1, 1, 1)] void other() {}')
  const { spirv } = compile(source, { fileName: '/a/x.hlsl' })
  expect(compile(source, { fileName: '/b/y.hlsl', wgsl: true }).spirv).toEqual(spirv)
  expect(compileAll(source).entryPoints.find(({ name }) => name === 'main').spirv).toEqual(spirv)
})

test.each([
  ['v = ddx(v); clip(v.x); return v;', false],
  ['if (v.x < 0) discard; else v = ddx(v); return v;', false],
  ['clip(v.x); return ddx(v);', true],
  ['cut(v); cut(v * 2); return ddx(v);', true],
  ['for (int i = 0; i < v.w; i++) { v = ddx(v); clip(v.x); } return v;', true],
])('a discarded pixel goes on as a helper only where a derivative follows: %s', (body, demotes) => {
  const { capabilities } = compile(pixel(body, 'void cut(float4 v) { clip(v.x); }'), { optimize: false }).reflection
  expect(capabilities.includes('DemoteToHelperInvocation')).toBe(demotes)
})

test("with spirv: false, the WGSL and its bindings are the same, and SPIR-V's faults are not reported", () => {
  const source = pixel('return WaveActiveSum(v) * gain;', 'float gain;')
  const both = compile(source, { wgsl: true })
  expect(() => compile(source, { wgsl: true, spirvVersion: '1.0' })).toThrow(CompileError)

  const alone = compile(source, { wgsl: true, spirv: false, spirvVersion: '1.0' })
  expect(alone.spirv).toHaveLength(0)
  expect(alone.wgsl).toBe(both.wgsl)
  expect(alone.reflection).toMatchObject({ resources: both.reflection.resources, capabilities: [], extensions: [] })
})

test('a ray query is refused for WGSL, and not dropped as an unused resource', () => {
  const source = pixel('RayQuery<RAY_FLAG_NONE> query; return query.Proceed();')
  expect(() => compile(source, { wgsl: true })).toThrow(/WebGPU has no ray tracing/)
})
