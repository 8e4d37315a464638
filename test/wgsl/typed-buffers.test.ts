import { expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { dispatch } from '../support/webgpu.ts'
import { validated } from './shaders.ts'

/** Each thread copies a texel to `seen`, and then writes `value` to it. Gives both, and the count of texels. */
async function exchange(declaration, value, texels) {
  const { wgsl, reflection } = await validated(`${declaration} texels;
    RWStructuredBuffer<float4> seen; RWStructuredBuffer<uint> count;
    template <typename T> float4 widen(T value) { float parts[5] = { value, (float[5 - sizeof(T) / 4])0 }; return float4(parts[0], parts[1], parts[2], parts[3]); }
    [numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) {
      seen[i] = widen(texels[i]);
      texels[i] = ${value};
      texels.GetDimensions(count[0]);
    }`)
  const result = await dispatch(wgsl, reflection, { buffers: { texels, seen: 32, count: 4 } })
  return {
    seen: [...new Float32Array(result.seen.buffer)],
    stored: [...new texels.constructor(result.texels.buffer)],
    count: new Uint32Array(result.count.buffer)[0],
  }
}

const withFormat = (format, type) => `[[vk::image_format("${format}")]] RWBuffer<${type}>`

describeWith(['dawn'], 'typed buffers', () => {
  test.each([
    [
      'RWBuffer<min16float2>',
      '1e5 + i',
      Float32Array.of(1, 2, 3, 4),
      [1, 2, 0, 0, 3, 4, 0, 0],
      [1e5, 1e5, 100001, 100001],
      2,
    ],
    [
      'RWBuffer<unorm float4>',
      'float4(-1, 0.5, 1, 2)',
      Float32Array.of(1, 0, 0.25, 0),
      [1, 0, 0.25, 0, 0, 0, 0, 0],
      [0, 0.5, 1, 1],
      1,
    ],
    ['RWBuffer<snorm float>', 'i * 3.0 - 2', Float32Array.of(-1, 1), [-1, 0, 0, 0, 1, 0, 0, 0], [-1, 1], 2],
    [
      withFormat('rgba8', 'unorm float4'),
      'float4(-1, 0.2, 1, 2)',
      Uint8Array.of(255, 0, 0, 255),
      [1, 0, 0, 1, 0, 0, 0, 0],
      [0, 51, 255, 255],
      1,
    ],
    [
      withFormat('rg16snorm', 'float2'),
      'float2(2, 0)',
      Int16Array.of(-32767, 32767),
      [-1, 1, 0, 0, 0, 0, 0, 0],
      [32767, 0],
      1,
    ],
    [
      withFormat('rgba16f', 'float4'),
      'float4(1, -2, 1e6, 0)',
      Uint16Array.of(0x3c00, 0x4000, 0xc200, 0x3800),
      [1, 2, -3, 0.5, 0, 0, 0, 0],
      [0x3c00, 0xc000, 0x7bff, 0],
      1,
    ],
    [
      withFormat('r8ui', 'uint'),
      'i * 100',
      Uint8Array.of(7, 200, 0, 0),
      [7, 0, 0, 0, 200, 0, 0, 0],
      [0, 100, 200, 255],
      4,
    ],
    [
      withFormat('rg8i', 'int2'),
      'int2(-300, i)',
      Int8Array.of(-1, 2, 3, -4),
      [-1, 2, 0, 0, 3, -4, 0, 0],
      [-128, 0, -128, 1],
      2,
    ],
    [withFormat('r16i', 'int'), '-(int)i', Int16Array.of(-5, 6), [-5, 0, 0, 0, 6, 0, 0, 0], [0, -1], 2],
  ])('%s', async (declaration, value, texels, seen, stored, count) => {
    expect(await exchange(declaration, value, texels)).toEqual({ seen, stored, count })
  })
})
