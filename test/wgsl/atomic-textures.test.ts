import { describe, expect, test } from 'vitest'
import { createAtomicTexture, createComputePipeline } from '../../packages/runtime/src/webgpu/index.ts'
import { describeWith } from '../support/programs.ts'
import { checked, webgpuDevice } from '../support/webgpu.ts'
import { compileWgsl, validated } from './shaders.ts'

const TEXTURE_COPIES = 0x3
const READ_BACK = 0x9

/** Dispatches once, and gives the texels as they are after a copy to a real texture. */
async function texelsAfter(driver, source, size) {
  const [width, height, depth] = size
  const device = await webgpuDevice(driver)
  const shader = compileWgsl(source)
  const { format } = shader.reflection.resources[0].webgpu.atomicTexture
  const buffer = await checked(device, () => {
    const counts = createAtomicTexture(device, ...size)
    const pipeline = createComputePipeline(device, shader)
    const encoder = device.createCommandEncoder()
    const pass = encoder.beginComputePass()
    pipeline.set({ counts })
    pipeline.bind(pass)
    pass.dispatchWorkgroups(1)
    pass.end()
    const texture = device.createTexture({ size, format, usage: TEXTURE_COPIES })
    const copy = device.createBuffer({ size: 256 * height * depth, usage: READ_BACK })
    encoder.copyBufferToTexture(counts.texels, { texture }, size)
    encoder.copyTextureToBuffer({ texture }, { buffer: copy, bytesPerRow: 256, rowsPerImage: height }, size)
    device.queue.submit([encoder.finish()])
    return copy
  })
  await buffer.mapAsync(1)
  return [...new Int32Array(buffer.getMappedRange())].filter((_, i) => i % 64 < width)
}

const compute = (type, body) => `${type} counts; [numthreads(8, 1, 1)] void main(uint t : SV_GroupIndex) { ${body} }`

const CASES = [
  ['RWTexture1D<uint>', 'InterlockedAdd(counts[t / 2], t);', [3, 1, 1], [1, 5, 9]],
  ['RWTexture2D<int>', 'InterlockedMin(counts[uint2(t % 3, t / 6)], -(int)t);', [3, 2, 1], [-3, -4, -5, -6, -7, 0]],
  [
    'RWTexture2D<uint>',
    'InterlockedOr(counts[uint2(t * 32, 0)], 1); InterlockedOr(counts[int2(1, (int)t - 7)], 2);',
    [2, 2, 1],
    [1, 2, 0, 0],
  ],
  [
    'RWTexture1DArray<uint>',
    'uint width, layers; counts.GetDimensions(width, layers); InterlockedMax(counts[uint2(1, t)], width * 10 + layers + t);',
    [2, 1, 3],
    [0, 23, 0, 24, 0, 25],
  ],
  [
    'RWTexture3D<uint>',
    `uint3 at = uint3(t & 1, (t >> 1) & 1, t >> 2); counts[at] = t; DeviceMemoryBarrierWithGroupSync();
     uint other = counts[1 - at] + counts[uint3(0, 2, 0)]; DeviceMemoryBarrierWithGroupSync();
     InterlockedCompareStore(counts[at], t, other);`,
    [2, 2, 2],
    [7, 6, 5, 4, 3, 2, 1, 0],
  ],
]

describeWith(['dawn', 'swiftshader'], 'a texture with atomic operations', () => {
  describe.each(['dawn', 'swiftshader'])('on %s', (driver) => {
    test.each(CASES)('%s: %s', async (type, body, size, expected) => {
      expect(await texelsAfter(driver, compute(type, body), size)).toEqual(expected)
    })
  })

  test('is a buffer in the reflection, and other textures stay textures', async () => {
    const { reflection } = await validated(
      `RWTexture2DArray<uint> heads[2]; RWTexture2D<uint> plain;
      void main(float4 p : SV_Position) { uint old; InterlockedExchange(heads[p.z > 0][p.xyz], 1, old); plain[p.xy] = old; }`,
      { stage: 'fragment' },
    )
    const [heads, plain] = reflection.resources.map(({ webgpu }) => webgpu)
    expect(heads).toMatchObject({
      count: 2,
      buffer: { type: 'storage' },
      atomicTexture: { format: 'r32uint', viewDimension: '2d-array' },
    })
    expect(heads.storageTexture).toBeUndefined()
    expect(plain.storageTexture.format).toBe('r32uint')
  })

  test('says what it needs when it is given a texture', async () => {
    const device = await webgpuDevice()
    const { layout } = createComputePipeline(device, compileWgsl(compute(...CASES[0])))
    const counts = device.createTexture({ size: [1, 1], format: 'r32uint', usage: TEXTURE_COPIES })
    expect(() => layout.createBindGroups({ counts })).toThrow('counts needs createAtomicTexture')
  })
})
