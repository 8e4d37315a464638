import { expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { run, validated } from './shaders.ts'

describeWith(['dawn'], 'the status of a read', () => {
  test('says that the texel is mapped, and leaves the value as it is', async () => {
    const source = `Buffer<uint> given; RWStructuredBuffer<uint2> result;
      [numthreads(2, 1, 1)] void main(uint t : SV_GroupIndex) {
        uint status; uint value = given.Load(t, status); result[t] = uint2(value, CheckAccessFullyMapped(status));
      }`
    expect(await run(source, Uint32Array, 4, { buffers: { given: new Uint32Array([7, 8]) } })).toEqual([7, 1, 8, 1])
  })

  test('is valid for samples, gathers and loads', async () => {
    const { wgsl } = await validated(`Texture2D image; Texture2DMS<float4> samples; SamplerState smooth;
      float4 main(float2 uv : UV) : SV_Target {
        uint status; float level = 0; float4 color;
        do color = image.SampleLevel(smooth, uv, level++, 0, status); while (!CheckAccessFullyMapped(status));
        return color + image.GatherRed(smooth, uv, int2(1, 0), status) + samples.Load(uv, 1, int2(0, 0), status);
      }`)
    expect(wgsl).toMatch(/textureSampleLevel[^]*textureGather[^]*textureLoad/)
  })
})
