import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { needs } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import * as vulkan from '../support/vulkan.ts'
import * as webgpu from '../support/webgpu.ts'

/**
 * Runs `body` optimised, unoptimised and as WGSL, and expects what it passes to `put`. `n(x)` is the whole number `x`,
 * hidden from the constant folder. Each word of the buffers named in `counting` is a float that holds its own index.
 */
export function testProgram(title, { before = '', body, values, options = {}, counting = [], wgsl = true }) {
  const source = `
    RWStructuredBuffer<float> results;
    StructuredBuffer<int> zero;
    static uint count = 0;
    void put(float value) { results[count++] = value; }
    void put(float2 value) { put(value.x); put(value.y); }
    void put(float3 value) { put(value.xy); put(value.z); }
    void put(float4 value) { put(value.xy); put(value.zw); }
    int n(int value) { return value + zero[0]; }
    ${before}
    [numthreads(1, 1, 1)] void main() { ${body} }`
  const indices = Float32Array.from({ length: 512 }, (_, i) => i)
  const buffers = {
    results: values.length * 4,
    zero: 4,
    ...Object.fromEntries(counting.map((name) => [name, indices])),
  }
  const expected = values.map(Math.fround)

  for (const optimize of [true, false]) {
    test(`${title} (${optimize ? 'optimised' : 'unoptimised'})`, (context) => {
      needs(context, 'spirv-val', 'lavapipe')
      const { spirv, reflection } = compile(source, { ...options, optimize })
      validateSpirv(spirv, options)
      expect([...new Float32Array(vulkan.dispatch(spirv, reflection, { buffers }).results.buffer)]).toEqual(expected)
    })
  }
  if (!wgsl) return
  test(`${title} (WGSL)`, async (context) => {
    needs(context, 'dawn')
    const compiled = compile(source, { ...options, wgsl: true })
    const { results } = await webgpu.dispatch(compiled.wgsl, compiled.reflection, { buffers })
    expect([...new Float32Array(results.buffer)]).toEqual(expected)
  })
}
