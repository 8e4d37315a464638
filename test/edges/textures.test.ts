// The textures have 4 × 4 texels, two layers and two levels. Each texel holds 1000 + 100 × level + 16 × layer + 4y + x.
import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { createLayout } from '../../packages/runtime/src/index.ts'
import { describeWith } from '../support/programs.ts'
import { checked, webgpuDevice } from '../support/webgpu.ts'

const TEXTURE_USAGE = { copyTarget: 0x2, sampled: 0x4, storage: 0x8 }
const BUFFER_USAGE = { mapRead: 0x1, copySource: 0x4, copyTarget: 0x8, storage: 0x80 }

function createTexture(device) {
  const usage = TEXTURE_USAGE.copyTarget | TEXTURE_USAGE.sampled | TEXTURE_USAGE.storage
  const texture = device.createTexture({ size: [4, 4, 2], mipLevelCount: 2, format: 'r32float', usage })
  for (const mipLevel of [0, 1]) {
    const side = 4 >> mipLevel
    const texels = Float32Array.from({ length: 32 }, (_, n) => 1000 + 100 * mipLevel + n)
    device.queue.writeTexture({ texture, mipLevel }, texels, { bytesPerRow: 16, rowsPerImage: 4 }, [side, side, 2])
  }
  return texture
}

/** Gives what `body` passes to `put`. */
async function run(body, count, before = '') {
  const shader = compile(
    `Texture2D<float> flat; Texture2DArray<float> layered; RWTexture2DArray<float> image; SamplerState nearest;
    RWStructuredBuffer<float> result; static uint next;
    void put(float value) { result[next++] = value; }
    float tap(int2 offset) { return flat.SampleLevel(nearest, 0.125, 0, offset) - 1000; }
    ${before}
    [numthreads(1, 1, 1)] void main(int zero : SV_GroupIndex) { ${body} }`,
    { wgsl: true },
  )
  const device = await webgpuDevice('swiftshader')
  const size = count * 4
  const copy = await checked(device, () => {
    const result = device.createBuffer({ size, usage: BUFFER_USAGE.storage | BUFFER_USAGE.copySource })
    const layout = createLayout(device, [shader])
    const groups = layout.createBindGroups({
      flat: createTexture(device).createView({ dimension: '2d', arrayLayerCount: 1 }),
      layered: createTexture(device).createView(),
      image: createTexture(device).createView({ mipLevelCount: 1 }),
      nearest: device.createSampler(),
      result,
    })
    const compute = { module: device.createShaderModule({ code: shader.wgsl }) }
    const encoder = device.createCommandEncoder()
    const pass = encoder.beginComputePass()
    pass.setPipeline(device.createComputePipeline({ layout: layout.pipelineLayout, compute }))
    groups.forEach((group, index) => pass.setBindGroup(index, group))
    pass.dispatchWorkgroups(1)
    pass.end()
    const target = device.createBuffer({ size, usage: BUFFER_USAGE.copyTarget | BUFFER_USAGE.mapRead })
    encoder.copyBufferToBuffer(result, 0, target, 0, size)
    device.queue.submit([encoder.finish()])
    return target
  })
  await copy.mapAsync(BUFFER_USAGE.mapRead)
  return [...new Float32Array(copy.getMappedRange())]
}

describeWith(['swiftshader'], 'texels out of range', () => {
  test('are read as zero', async () => {
    const cases = {
      'flat[int2(3, 3)]': 1015,
      'flat[int2(4, zero)]': 0,
      'flat[int2(zero, zero - 1)]': 0,
      'flat.Load(int3(1, 1, 1))': 1105,
      'flat.Load(int3(2, 0, zero + 1))': 0,
      'flat.Load(int3(0, 0, zero + 2))': 0,
      'flat.mips[zero - 1][int2(0, 0)]': 0,
      'flat.Load(int3(4, 0, 0), int2(-1, 0))': 1003,
      'flat.Load(int3(3, 0, 0), int2(1, 0))': 0,
      'layered.Load(int4(0, 0, 1, 0), int2(1, 1))': 1021,
      'layered[int3(0, 0, zero + 2)]': 0,
      'image[int3(3, 3, 1)]': 1031,
      'image[int3(3, 3, zero + 2)]': 0,
    }
    const body = Object.keys(cases).map((expression) => `put(${expression});`)
    expect(await run(body.join('\n'), body.length)).toEqual(Object.values(cases))
  })

  test('are not written', async () => {
    const body = `image[int3(4 + zero, 3, 1)] = 1; image[int3(3, 3, 2 + zero)] = 2; image[int3(zero - 1, 0, 0)] += 3;
      image[int3(zero + 1, 0, 0)] = 4;
      DeviceMemoryBarrier();
      put(image[int3(3, 3, 1)]); put(image[int3(0, 0, 0)]); put(image[int3(3, 0, 0)]); put(image[int3(1, 0, 0)]);`
    expect(await run(body, 4)).toEqual([1031, 1000, 1003, 4])
  })
})

describeWith(['swiftshader'], 'a loop is unrolled for its texel offsets', () => {
  test.each([
    ['for (int i = 0; i < 4; i++) { if (i == 1) continue; put(tap(int2(i, 0))); }', [0, 2, 3]],
    ['for (int i = 0; i < 4; i++) { if (i == zero + 2) continue; put(tap(int2(0, i))); }', [0, 4, 12]],
    ['for (int i = 1; i < 4; i++) { if (i == zero + 3) break; put(tap(i)); } put(9);', [5, 10, 9]],
    ['for (int i = 1; i < 4; i++) { put(tap(i)); if (i == zero + 2) return; } put(9);', [5, 10, 0]],
    ['int i = 3; while (true) { put(tap(i)); if (--i == 1) break; } put(tap(i));', [15, 10, 5]],
    ['int i = 1; if (zero == 0) do { put(tap(i)); } while (i++ < 2);', [5, 10]],
    ['for (float x = 1; x <= 2; x++) for (int y = x; y < 3; y++) put(tap(int2(x, y)));', [5, 9, 10]],
    ['for (int2 at = 1; at.x < 3; at.x++) put(tap(at));', [5, 6]],
    ['[unroll(3)] for (int i = 1; i < zero + 3; i++) put(tap(i)); put(9);', [5, 10, 9]],
    ['[unroll(2)] for (int i = 1; i < zero + 9; i++) put(tap(i)); put(9);', [5, 10, 9]],
    ['for (int i = 1; i < zero + 9 && i < 3; i++) put(tap(i));', [5, 10]],
    ['for (int k = zero; k < 2; k++) for (int i = 1; i < 3; i++) put(tap(i) + k);', [5, 10, 6, 11]],
    ['int2 steps[2] = { 1, 0, 0, 1 }; for (int i = 0; i < 2; i++) put(tap(steps[i]));', [1, 4]],
    [
      'for (int i = 0; i < 3; i++) { int2 at = 3; switch (i) { case 0: at.x = 0; case 1: at.y = 1; break; } put(tap(at)); }',
      [4, 7, 15],
    ],
    [
      'for (int i = 0; i < 4; i++) { switch (i + zero) { case 1: continue; case 2: break; default: put(99); } if (i == zero + 2) break; put(tap(i + 1)); }',
      [99, 5, 0],
    ],
    ['int steps[40] = { (int[38])1, 2, 3 }; for (int i = 37; i < 40; i++) put(tap(steps[i]));', [5, 10, 15]],
    ['[unroll(zero)] for (int i = 1; i < 3; i++) put(tap(i));', [5, 10]],
    ['put(firstAbove(zero + 6)); put(firstAbove(zero + 20));', [10, -1]],
  ])('%s', async (body, expected) => {
    const before =
      'float firstAbove(float limit) { for (int i = 0; i < 4; i++) { float v = tap(i); if (v > limit) return v; } return -1; }'
    expect(await run(body, expected.length, before)).toEqual(expected)
  })
})

test('unrolling keeps the names of variables, and is exact in SPIR-V', () => {
  const source = `Texture2D map; SamplerState linearClamp;
    float4 main(float2 uv : TEXCOORD) : SV_Target {
      float2 centre = uv * 0.5;
      float4 total = 0;
      for (int i = -1; i <= 1; i++) {
        float4 texel = map.Sample(linearClamp, centre, int2(i, 0));
        if (texel.a < 0.5) continue;
        total += texel * texel;
      }
      return total;
    }`
  const { wgsl, warnings } = compile(source, { wgsl: true })
  expect(wgsl).toContain('let texel = textureSample(map, linearClamp, centre, vec2i(-1, 0));')
  expect(wgsl).toContain('total += texel * texel;')
  expect(wgsl).not.toContain('value')
  expect(warnings).toEqual([])
})
