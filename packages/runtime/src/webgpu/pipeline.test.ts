import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { describeWith } from '../../../../test/support/programs.ts'
import {
  beginPass,
  bufferOf,
  createTexture,
  picture,
  TARGETS,
  textureOf,
} from '../../../../test/support/webgpu-picture.ts'
import { checked, openDevice, webgpuDevice } from '../../../../test/support/webgpu.ts'
import { compile } from '../../../core/src/compiler.ts'
import { createComputePipeline, createPacker, createRenderPipeline, requiredLimits } from './index.ts'

const USAGE = { vertex: 0x20, uniform: 0x40, storage: 0x80 }
const OPTIONS = { wgsl: true, spirv: false }
const CORNER = 'float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0.5, 1)'

/** Two files that are not linked. The pixel is `color`, in 255ths, where `passed` is what the vertex shader gave. */
function program(fragmentGlobals, color, vertexGlobals = '', passed = '0') {
  const vertex = `${vertexGlobals}
    float4 VS(uint id : SV_VertexID, out float4 passed : PASSED) : SV_Position { passed = ${passed}; return ${CORNER}; }`
  const fragment = `${fragmentGlobals} float4 PS(float4 passed : PASSED) : SV_Target { return (${color}) / 255.0; }`
  return {
    vertex: compile(vertex, { ...OPTIONS, entryPoint: 'VS' }),
    fragment: compile(fragment, { ...OPTIONS, entryPoint: 'PS' }),
  }
}

describeWith(['dawn'], 'a pipeline', () => {
  let device
  beforeAll(async () => {
    device = await webgpuDevice()
  })

  const create = (stages, options) => createRenderPipeline(device, stages, { targets: TARGETS, ...options })

  /** One draw and one pixel for each of `values`, all in one pass. */
  function drawEach(pipeline, values, depth?) {
    return picture(device, [values.length, 1], (encoder, target) => {
      const pass = beginPass(encoder, target, depth)
      values.forEach((each, x) => {
        pipeline.set(each)
        pipeline.bind(pass)
        pass.setScissorRect(x, 0, 1, 1)
        pass.draw(3)
      })
      pass.end()
    })
  }

  const draw = async (stages, values, options?) => (await drawEach(create(stages, options), [values]))[0]

  test('takes uniforms by name, whichever buffer holds them', async () => {
    const shared = 'cbuffer Frame : register(b0) { float time; float3 unread; };'
    const stages = program(
      `${shared} struct Tint { float2 a; }; ConstantBuffer<Tint> tint : register(b1, space2); float loose;`,
      'float4(passed.x + time, tint.a.y, loose, 0)',
      shared,
      'time',
    )
    expect(await draw(stages, { time: 5, tint: { a: [0, 7] }, loose: 9 })).toEqual([10, 7, 9, 0])
  })

  test('starts from the initialisers', async () => {
    const stages = program('float gain = 3; float2 pair = { 4, 5 }; float other;', 'float4(gain, pair, other)')
    expect(await draw(stages, { other: 6 })).toEqual([3, 4, 5, 6])
  })

  test('gives each draw of one submit the values that it was bound with', async () => {
    const pipeline = create(program('float4 color; Texture2D image;', 'color + 255 * image.Load(0)'))
    const [dark, light] = [0, 100].map((value) => textureOf(device, [0, value, 0, 0]))
    const pixels = await drawEach(pipeline, [
      { color: [1, 0, 0, 0], image: dark },
      { color: [2, 0, 0, 0] },
      { image: light },
      {},
    ])
    expect(pixels.map(([r, g]) => [r, g])).toEqual([
      [1, 0],
      [2, 0],
      [2, 100],
      [2, 100],
    ])
  })

  test('is right through many changes, and destroys the buffers that they spend', async () => {
    const pipeline = create(program('float value; float4 ballast[250];', 'value + ballast[0]'))
    const created = vi.spyOn(device, 'createBuffer')
    onTestFinished(() => created.mockRestore())
    const values = Array.from({ length: 64 }, (_, value) => ({ value, ballast: [] }))
    const destroyed = vi.spyOn(Object.getPrototypeOf(device.createBuffer({ size: 4, usage: USAGE.uniform })), 'destroy')
    onTestFinished(() => destroyed.mockRestore())
    for (let frame = 0; frame < 4; frame++) {
      expect((await drawEach(pipeline, values)).map(([r]) => r)).toEqual(values.map(({ value }) => value))
    }
    await device.queue.onSubmittedWorkDone()
    const fullSized = created.mock.calls.filter(([{ size }]) => size === 65536)
    expect(fullSized.length).toBeGreaterThan(10)
    expect(destroyed).toHaveBeenCalledTimes(fullSized.length - 1)
  })

  test("takes the application's own buffer in place of its own, until a member is set again", async () => {
    const stages = program('cbuffer Frame { float4 color; };', 'color')
    const own = bufferOf(device, createPacker(stages.fragment, 'Frame').set({ color: [1, 2, 3, 4] }), USAGE.uniform)
    const pixels = await drawEach(create(stages), [{ Frame: own }, { color: [5, 6, 7, 8] }, { Frame: { buffer: own } }])
    expect(pixels.map(([r]) => r)).toEqual([1, 5, 1])
  })

  test('keeps two different buffers of one name apart', async () => {
    const stages = program(
      'cbuffer Params : register(b1) { float both; float b; };',
      'float4(passed.xy, b, both)',
      'cbuffer Params : register(b0) { float a; float both; };',
      'float4(a, both, 0, 0)',
    )
    expect(await draw(stages, { a: 1, b: 2, both: 3 })).toEqual([1, 3, 2, 3])
    const staged = { 'vertex.Params': { a: 1, both: 4 }, 'fragment.Params': { b: 2, both: 5 } }
    expect(await draw(stages, staged)).toEqual([1, 4, 2, 5])
    expect(() => create(stages).set({ Params: {} })).toThrow("write 'vertex.Params' and 'fragment.Params'")
  })

  test('lets both stages read one RWStructuredBuffer', async () => {
    const items = 'RWStructuredBuffer<float> items : register(u0);'
    const stages = program(items, 'float4(passed.x, items[1], 0, 0)', items, 'items[0]')
    expect(await draw(stages, { items: bufferOf(device, Float32Array.of(3, 4), USAGE.storage) })).toEqual([3, 4, 0, 0])
  })

  test('sets specialization constants by name', async () => {
    const constants = '[[vk::constant_id(3)]] const float GAIN = 1; [[vk::constant_id(4)]] const bool ON = false;'
    const stages = program(constants, 'float4(GAIN, ON, 0, 0)')
    expect(await draw(stages, {}, { constants: { GAIN: 8, ON: true } })).toEqual([8, 1, 0, 0])
    expect(() => create(stages, { constants: { GIAN: 8 } })).toThrow('no constant GIAN, only GAIN, ON')
  })

  test('lays out vertex buffers, with a matrix of one column as a vector', async () => {
    const source = `float4 main(uint id : SV_VertexID, float3x1 a : A, float b : B, out float4 passed : PASSED) : SV_Position {
      passed = float4(a._11, a._21, a._31, b); return ${CORNER}; }`
    const stages = { ...program('', 'passed'), vertex: compile(source, OPTIONS) }
    const pipeline = create(stages, { buffers: [{ inputs: ['A', 'B'], stepMode: 'instance' }] })
    const pixels = await picture(device, [1, 1], (encoder, target) => {
      const pass = beginPass(encoder, target)
      pipeline.bind(pass)
      pass.setVertexBuffer(0, bufferOf(device, Float32Array.of(1, 2, 3, 4), USAGE.vertex))
      pass.draw(3)
      pass.end()
    })
    expect(pixels).toEqual([[1, 2, 3, 4]])
  })

  test('draws depth with no fragment shader, and reads either aspect of a bare depth-stencil texture', async () => {
    const depth = createTexture(device, [1, 1], { format: 'depth24plus-stencil8' })
    const { vertex } = program('', '0')
    const face = { compare: 'always', passOp: 'replace' }
    const state = { depthStencil: { stencilFront: face, stencilBack: face }, stencilReference: 9 }
    const writer = create({ vertex, state }, { depthStencil: { format: depth.format } })
    const reader = create(program('Texture2D<float> z; Texture2D<uint> s;', 'float4(100 * z.Load(0), s.Load(0), 0, 0)'))
    reader.set({ z: depth, s: depth })
    const pixels = await picture(device, [1, 1], (encoder, target) => {
      for (const [pipeline, ...attachments] of [
        [writer, undefined, depth],
        [reader, target],
      ]) {
        const pass = beginPass(encoder, ...attachments)
        pipeline.bind(pass)
        pass.draw(3)
        pass.end()
      }
    })
    expect(pixels).toEqual([[50, 9, 0, 0]])
  })

  test('dispatches, into the first level of a bare storage texture', async () => {
    const source = `RWTexture2D<unorm float4> target; float4 color;
      [numthreads(1, 1, 1)] void main() { target[uint2(0, 0)] = color / 255; }`
    const pipeline = createComputePipeline(device, compile(source, OPTIONS))
    const texture = createTexture(device, [2, 2], { mipLevelCount: 2, usage: 0x1 | 0x8 })
    pipeline.set({ target: texture, color: [1, 2, 3, 4] })
    const pixels = await picture(device, [1, 1], (encoder, target) => {
      const pass = encoder.beginComputePass()
      pipeline.bind(pass)
      pass.dispatchWorkgroups(1)
      pass.end()
      encoder.copyTextureToTexture({ texture }, { texture: target }, [1, 1])
    })
    expect(pixels).toEqual([[1, 2, 3, 4]])
  })

  test('makes a sampler from its states, and refuses a border colour until it is given another', async () => {
    const sampling = (mode) =>
      program(
        `Texture2D image; SamplerState stated { Filter = MIN_MAG_MIP_LINEAR; AddressU = ${mode}; };`,
        '255 * image.Sample(stated, 0)',
      )
    const image = textureOf(device, [10, 0, 0, 0], [30, 0, 0, 0])
    expect(await draw(sampling('WRAP'), { image })).toEqual([20, 0, 0, 0])
    await expect(draw(sampling('BORDER'), { image })).rejects.toThrow('no border; set another sampler for stated')
    expect(await draw(sampling('BORDER'), { image, stated: device.createSampler() })).toEqual([10, 0, 0, 0])
  })

  test('is labelled with its entry points', () => {
    expect(create(program('', '0')).pipeline.label).toBe('VS + PS')
  })

  describe('names the mistake', () => {
    const stages = () => program('float gain; float unread; Texture2D image; Texture2D idle;', 'gain * image.Load(0)')

    test.each([
      [{ gian: 1 }, 'no uniform or resource gian, only'],
      [{ gain: [1] }, '$Globals.gain takes a number'],
      [{ $Globals: { gian: 1 } }, 'no $Globals member gian, only gain, unread'],
      [{ gain: 1, idle: {} }, 'the resource image is missing'],
      [{ image: {} }, '$Globals.gain is missing'],
    ])('in %j', async (values, message) => {
      await expect(draw(stages(), values)).rejects.toThrow(message)
    })

    test('of a program with no vertex shader', () => {
      expect(() => create({ VSMain: stages().vertex })).toThrow('a program needs a vertex shader')
    })
  })
})

describeWith(['dawn'], 'requiredLimits', () => {
  const kernel = (globals, threads, body) =>
    compile(`${globals} [numthreads(${threads})] void main(uint i : SV_GroupIndex) { ${body} }`, OPTIONS)
  const RESULT = 'RWStructuredBuffer<float> result;'

  test.each([
    [kernel(RESULT, '32, 32, 1', 'result[i] = 1;'), { maxComputeInvocationsPerWorkgroup: 1024 }],
    [
      kernel(RESULT, '512, 1, 1', 'result[i] = 1;'),
      { maxComputeInvocationsPerWorkgroup: 512, maxComputeWorkgroupSizeX: 512 },
    ],
    [kernel('RWStructuredBuffer<float> all[9];', '1, 1, 1', 'all[i][0] = 1;'), { maxStorageBuffersPerShaderStage: 9 }],
    [
      kernel(
        `${RESULT} struct Cell { uint count; float3 sum; }; groupshared Cell cells[600]; groupshared float one, idle[4096];`,
        '1, 1, 1',
        'InterlockedAdd(cells[i].count, 1); one = i; result[i] = cells[1].sum.x + one;',
      ),
      { maxComputeWorkgroupStorageSize: 600 * 32 + 16 },
    ],
  ])('gives a device that takes what a default one refuses (%#)', async (shader, limits) => {
    expect(requiredLimits([shader])).toEqual(limits)
    const createOn = async (requiredLimits) => {
      const device = await openDevice([], 'dawn', { requiredLimits })
      onTestFinished(() => device.destroy())
      return checked(device, () => createComputePipeline(device, shader))
    }
    await expect(createOn({})).rejects.toThrow(/exceed|larger than/)
    await expect(createOn(limits)).resolves.toHaveProperty('pipeline')
  })

  test('is the largest over the shaders, and empty for ordinary ones', () => {
    const ofThreads = (threads) => kernel(RESULT, threads, 'result[i] = 1;')
    expect(requiredLimits([ofThreads('16, 16, 1')])).toEqual({})
    expect(requiredLimits(['32, 16, 1', '32, 32, 1', '8, 8, 8'].map(ofThreads))).toEqual({
      maxComputeInvocationsPerWorkgroup: 1024,
    })
  })
})
