// These run on Dawn, since the Vulkan runner binds no images. Both targets share the expansions under test.
import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { describeWith } from '../support/programs.ts'
import { checked, webgpuDevice } from '../support/webgpu.ts'

const SAMPLED_AND_WRITTEN = 0x4 | 0x2
const STORAGE_AND_COPIED = 0x80 | 0x4
const MAPPED_AND_WRITTEN = 0x1 | 0x8
const EXTENT = [4, 4, 2]

/** A `float4` expression on an array of textures, whose red is 100 × layer + 10 × y + x, and whose green is 1 more. */
async function evaluate(element, expression) {
  const source = `
    [[vk::binding(0)]] Texture2DArray<${element}> t;
    [[vk::binding(1)]] SamplerState s;
    [[vk::binding(2)]] RWStructuredBuffer<float4> result;
    float4 sizes() { float4 r; t.GetDimensions(0, r.x, r.y, r.z, r.w); return r; }
    [numthreads(1, 1, 1)] void main(int zero : SV_GroupIndex) { result[0] = ${expression}; }`
  const { wgsl, reflection } = compile(source, { wgsl: true })
  const device = await webgpuDevice()
  const readable = await checked(device, () => {
    const texture = device.createTexture({ size: EXTENT, format: 'rg8unorm', usage: SAMPLED_AND_WRITTEN })
    const texels = Uint8Array.from(
      { length: 64 },
      (_, i) => 100 * (i >> 5) + 10 * ((i >> 3) & 3) + ((i >> 1) & 3) + (i & 1),
    )
    device.queue.writeTexture({ texture }, texels, { bytesPerRow: 8, rowsPerImage: 4 }, EXTENT)
    const result = device.createBuffer({ size: 16, usage: STORAGE_AND_COPIED })
    const resources = [texture.createView(), device.createSampler(), { buffer: result }]
    const entries = reflection.resources
      .filter(({ used }) => used)
      .map(({ binding }) => ({ binding, resource: resources[binding] }))
    const module = device.createShaderModule({ code: wgsl })
    const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } })
    const encoder = device.createCommandEncoder()
    const pass = encoder.beginComputePass()
    pass.setPipeline(pipeline)
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }))
    pass.dispatchWorkgroups(1)
    pass.end()
    const copy = device.createBuffer({ size: 16, usage: MAPPED_AND_WRITTEN })
    encoder.copyBufferToBuffer(result, 0, copy, 0, 16)
    device.queue.submit([encoder.finish()])
    return copy
  })
  await readable.mapAsync(1)
  return [...new Float32Array(readable.getMappedRange())].map(Math.round)
}

describeWith(['dawn'], 'the methods of textures', () => {
  test.each([
    ['float2', '255 * t.Load(int4(1, 2, 1, 0), int2(2, zero - 1)).xyxy', [113, 114, 113, 114]],
    ['float', '255 * t[uint3(3, 1, zero)]', [13, 13, 13, 13]],
    ['float2', '255 * t.SampleLevel(s, float3(0.1, 0.1, 1), 0, int2(1, 2)).yxyx', [122, 121, 122, 121]],
    ['float', '255 * t.Gather(s, float3(0.25, 0.25, 0))', [10, 11, 1, 0]],
    ['float2', '255 * t.GatherGreen(s, float3(0.25, 0.25, 1), int2(1, 0))', [112, 113, 103, 102]],
    [
      'float',
      '255 * t.GatherRed(s, float3(0.25, 0.25, 0), int2(0, 0), int2(1, 0), int2(0, 2), int2(2, 2))',
      [10, 12, 21, 22],
    ],
    ['float4', 'sizes()', [4, 4, 2, 1]],
  ])('%s: %s', async (element, expression, expected) => {
    expect(await evaluate(element, expression)).toEqual(expected)
  })
})
