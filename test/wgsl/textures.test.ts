import { expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { checked, webgpuDevice } from '../support/webgpu.ts'
import { validated } from './shaders.ts'

const TEXTURE_USAGE = { copyTarget: 0x2, sampled: 0x4 }
const BUFFER_USAGE = { mapRead: 0x1, copySource: 0x4, copyTarget: 0x8, storage: 0x80 }

/** Runs `expressions` with textures of 4 × `height` × 2 texels, where texel number n of binding b holds 50 × b + n. */
async function evaluate(
  declarations,
  expressions,
  { bindings = [0], height = 4, isArrayed = false, samples = true } = {},
) {
  const { wgsl } = await validated(`
    [[vk::binding(8)]] SamplerState nearest;
    [[vk::binding(9)]] RWStructuredBuffer<float> result;
    ${declarations}
    [numthreads(1, 1, 1)] void main(int zero : SV_GroupIndex) {
      ${expressions.map((expression, i) => `result[${i}] = (${expression}) * 255;`).join('\n')}
    }`)
  const device = await webgpuDevice()
  const size = expressions.length * 4
  const copy = await checked(device, () => {
    const result = device.createBuffer({ size, usage: BUFFER_USAGE.storage | BUFFER_USAGE.copySource })
    const entries = bindings.map((binding) => {
      const extent = [4, height, 2]
      const texture = device.createTexture({
        size: extent,
        format: 'r8unorm',
        usage: TEXTURE_USAGE.copyTarget | TEXTURE_USAGE.sampled,
      })
      const texels = Uint8Array.from({ length: 8 * height }, (_, n) => 50 * binding + n)
      device.queue.writeTexture({ texture }, texels, { bytesPerRow: 4, rowsPerImage: height }, extent)
      return {
        binding,
        resource: texture.createView({ dimension: isArrayed ? '2d-array' : '2d', arrayLayerCount: isArrayed ? 2 : 1 }),
      }
    })
    entries.push({ binding: 9, resource: { buffer: result } })
    if (samples) entries.push({ binding: 8, resource: device.createSampler() })
    const pipeline = device.createComputePipeline({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code: wgsl }) },
    })
    const encoder = device.createCommandEncoder()
    const pass = encoder.beginComputePass()
    pass.setPipeline(pipeline)
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }))
    pass.dispatchWorkgroups(1)
    pass.end()
    const readable = device.createBuffer({ size, usage: BUFFER_USAGE.mapRead | BUFFER_USAGE.copyTarget })
    encoder.copyBufferToBuffer(result, 0, readable, 0, size)
    device.queue.submit([encoder.finish()])
    return readable
  })
  await copy.mapAsync(BUFFER_USAGE.mapRead)
  return [...new Float32Array(copy.getMappedRange())].map(Math.round)
}

async function entriesOf(source, options) {
  const { reflection } = await validated(source, options)
  return { ...Object.fromEntries(reflection.resources.map(({ name, webgpu }) => [name, webgpu])), ...reflection.webgpu }
}

describeWith(['dawn'], 'texture values', () => {
  test('offsets of loads, samples and gathers', async () => {
    const values = await evaluate('[[vk::binding(0)]] Texture2D<float> t;', [
      't.Load(int3(1, 1, 0), int2(1, 2))',
      't.SampleLevel(nearest, float2(0.4, 0.4), 0, int2(-1, 1))',
      't.GatherRed(nearest, float2(0.25, 0.25), int2(zero + 2, 1)).w',
      't.GatherRed(nearest, float2(0.25, 0.25), int2(0, 0), int2(1, 0), int2(0, 2), int2(2, 2)).z',
    ])
    expect(values).toEqual([14, 8, 6, 9])
  })

  test('a layer is rounded to the nearest', async () => {
    const expressions = ['t.SampleLevel(nearest, float3(0, 0, zero + 0.7), 0)', 't[uint3(1, 2, 1)]']
    expect(await evaluate('[[vk::binding(0)]] Texture2DArray<float> t;', expressions, { isArrayed: true })).toEqual([
      16, 25,
    ])
  })

  test('a 1D texture is one row', async () => {
    const expressions = ['t.SampleLevel(nearest, float2(0.6, 1), 0, 1)', 't.Load(int3(1, 1, 0))']
    const options = { height: 1, isArrayed: true }
    expect(await evaluate('[[vk::binding(0)]] Texture1DArray<float> t;', expressions, options)).toEqual([7, 5])
  })

  test('an array of textures takes consecutive bindings', async () => {
    const expressions = ['t[zero + 1][uint2(1, 0)]', 't[zero + 2][uint2(2, 0)]', 't[0][uint2(3, 0)]']
    const options = { bindings: [1, 2, 3], samples: false }
    expect(await evaluate('[[vk::binding(1)]] Texture2D<float> t[3];', expressions, options)).toEqual([101, 152, 53])
  })
})

describeWith(['dawn'], 'layout entries', () => {
  test('sample types follow from use', async () => {
    const entries = await entriesOf(`
      Texture2D color, loaded, shadow, unused; Texture2DMS<float4> many; TextureCube<int4> ids;
      SamplerState smooth, exact; SamplerComparisonState less;
      float4 main(float2 uv : UV) : SV_Target {
        if (uv.x > 0) return color.Sample(smooth, uv) + loaded[uv] + many.Load(uv, 1) + ids.Gather(exact, uv.xyy);
        return shadow.SampleCmp(less, uv, 0.5) + shadow.SampleLevel(exact, uv, 0) + shadow.Load(int3(uv, 0));
      }`)
    const textures = ['color', 'loaded', 'shadow', 'unused', 'many', 'ids'].map(
      (name) => entries[name].texture.sampleType,
    )
    expect(textures).toEqual([
      'float',
      'unfilterable-float',
      'depth',
      'unfilterable-float',
      'unfilterable-float',
      'sint',
    ])
    const samplers = ['smooth', 'exact', 'less'].map((name) => entries[name].sampler.type)
    expect(samplers).toEqual(['filtering', 'non-filtering', 'comparison'])
  })

  test('storage textures have a format, and the access that is used', async () => {
    const entries = await entriesOf(`
      RWTexture2D<float> both; RWTexture3D<uint4> source; [[vk::image_format("rgba8")]] RWTexture2DArray<float4> image;
      [numthreads(1, 1, 1)] void main(uint3 id : SV_DispatchThreadID) { both[id.xy] += 1; image[id] = source[id]; }`)
    expect(entries.both.storageTexture).toEqual({ access: 'read-write', format: 'r32float', viewDimension: '2d' })
    expect(entries.source.storageTexture).toEqual({ access: 'read-only', format: 'rgba32uint', viewDimension: '3d' })
    expect(entries.image.storageTexture).toEqual({
      access: 'write-only',
      format: 'rgba8unorm',
      viewDimension: '2d-array',
    })
    expect(entries.features).toEqual([])
  })

  test('a combined sampler is two entries', async () => {
    const source = 'sampler2D image; float4 main(float2 uv : TEXCOORD0) : COLOR0 { return tex2D(image, uv); }'
    const { image } = await entriesOf(source, { dx9: true, stage: 'fragment' })
    expect(image).toMatchObject({ texture: { sampleType: 'float' }, sampler: { type: 'filtering' } })
    expect(image.samplerBinding).not.toBe(image.binding)
  })
})
