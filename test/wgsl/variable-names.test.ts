import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'

test('the reflection names the variables of the WGSL', () => {
  const source = `
    cbuffer Params { float gain; };
    Texture2D filter, layers[2], unused;
    SamplerState smp;
    sampler2D old;
    float4 main(float2 uv : TEXCOORD0) : SV_Target {
      return gain * filter.Sample(smp, uv) + layers[1].Sample(smp, uv) + tex2D(old, uv);
    }`
  const { wgsl, reflection } = compile(source, { wgsl: true, dx9: true, stage: 'fragment' })
  const entries = Object.fromEntries(reflection.resources.map(({ name, webgpu }) => [name, webgpu]))
  const nameAt = (binding) => new RegExp(`@binding\\(${binding}\\) var\\S* (\\w+)`).exec(wgsl)[1]

  expect(entries.Params.name).toBe('params')
  expect(entries.filter.name).not.toBe('filter')
  for (const name of ['Params', 'filter', 'smp', 'old']) expect(entries[name].name).toBe(nameAt(entries[name].binding))
  expect(entries.old.samplerName).toBe(nameAt(entries.old.samplerBinding))
  expect(entries.layers.names).toEqual([null, nameAt(entries.layers.binding + 1)])
  expect(entries.unused.name).toBeUndefined()
})
