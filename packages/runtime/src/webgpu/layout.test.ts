import { describe, expect, test } from 'vitest'
import { describeWith } from '../../../../test/support/programs.ts'
import { checked, dispatch, validationDevice } from '../../../../test/support/webgpu.ts'
import { compile } from '../../../core/src/compiler.ts'
import { bindGroupLayoutEntries, createLayout, requiredFeatures, vertexBuffers } from '../index.ts'

const GLOBALS = `
  cbuffer Frame : register(b0) { float4x4 view; float4 tint; };
  Texture2D heights : register(t0);
  TextureCube sky : register(t1, space1);
  SamplerState smooth : register(s0);
  Texture2D idle : register(t2);`

function vertex(globals = GLOBALS, value = 'mul(view, at) + heights.Load(0)') {
  return compile(`${globals} float4 main(float4 at : POSITION) : SV_Position { return ${value}; }`, { wgsl: true })
}

function fragment(globals = GLOBALS, value = 'tint * heights.Sample(smooth, 0) * sky.Sample(smooth, 1)') {
  return compile(`${globals} float4 main() : SV_Target { return ${value}; }`, { wgsl: true })
}

describe('bindGroupLayoutEntries', () => {
  test('merges visibility and sample types over the stages', () => {
    expect(bindGroupLayoutEntries([vertex(), fragment()])).toMatchObject([
      [
        { binding: 0, visibility: 3, buffer: { type: 'uniform', minBindingSize: 80 } },
        { binding: 100, visibility: 3, texture: { sampleType: 'float', viewDimension: '2d' } },
        { binding: 200, visibility: 2, sampler: { type: 'filtering' } },
      ],
      [{ binding: 101, visibility: 2, texture: { viewDimension: 'cube' } }],
    ])
  })

  test('applies overrides, and leaves the reflection alone', () => {
    const shader = vertex()
    const before = structuredClone(shader.reflection)
    const [[frame]] = bindGroupLayoutEntries([shader, fragment()], { Frame: { buffer: { hasDynamicOffset: true } } })
    expect(frame.buffer).toEqual({ type: 'uniform', minBindingSize: 80, hasDynamicOffset: true })
    expect(shader.reflection).toEqual(before)
    expect(() => bindGroupLayoutEntries([shader], { frame: {} })).toThrow('no resource frame, only Frame')
  })

  test.each([
    ['cbuffer Material : register(b0) { float4 tint; };', 'Frame (vertex) and Material (fragment) disagree'],
    ['cbuffer Frame : register(b0) { float4 tint; float4x4 view; };', 'about binding 0 of set 0'],
  ])('refuses a stage that declares %s', (globals, message) => {
    expect(() => bindGroupLayoutEntries([vertex(), fragment(globals, 'tint')])).toThrow(message)
  })

  test('merges the needs of two shaders that use one declaration differently', () => {
    const globals =
      'RWTexture2D<float> image; Texture2D<uint> ids; Texture2D colors; SamplerState either; RWStructuredBuffer<float4> result;'
    const kernel = (body) => compile(`${globals} [numthreads(1, 1, 1)] void main() { ${body} }`, { wgsl: true })
    const first = kernel('image[uint2(0, 0)] = colors.SampleLevel(either, 0, 0).x;')
    const second = kernel('image[uint2(0, 0)] += ids.Gather(either, 0).x;')
    expect(bindGroupLayoutEntries([first, second])[0]).toMatchObject([
      { storageTexture: { access: 'read-write' } },
      { texture: { sampleType: 'float' } },
      { sampler: { type: 'non-filtering' } },
      { texture: { sampleType: 'uint' } },
    ])
    expect(() => bindGroupLayoutEntries([first, kernel('result[0] = image[uint2(0, 0)];')])).toThrow(
      'WebGPU cannot bind image as write-only (compute) and read-only (compute) in one layout',
    )
  })

  test('takes a buffer whose stages give different initialisers', () => {
    const shaders = [vertex('float4 tint = 1;', 'tint'), fragment('float4 tint;', 'tint')]
    expect(bindGroupLayoutEntries(shaders)).toMatchObject([[{ visibility: 3 }]])
  })

  test('spreads an array over numbers that nothing else takes', () => {
    const globals =
      'Texture2D maps[2][2] : register(t0); Texture2D one : register(t1); Texture2D huge[1 << 20], free[2], last;'
    const shader = fragment(globals, 'maps[1][0].Load(0) + one.Load(0) + free[1].Load(0) + last.Load(0)')
    expect(bindGroupLayoutEntries([shader])[0].map(({ binding }) => binding)).toEqual([
      102, 103, 104, 105, 101, 1, 2, 3,
    ])
  })

  test('leaves out a resource that only the SPIR-V has', () => {
    const shader = vertex()
    delete shader.reflection.resources[0].webgpu
    expect(bindGroupLayoutEntries([shader])).toMatchObject([[{ binding: 100 }]])
  })

  test('says when a shader was compiled without WGSL', () => {
    const shader = compile('float4 tint; float4 main() : SV_Target { return tint; }')
    expect(() => bindGroupLayoutEntries([shader])).toThrow('needs the wgsl option')
  })
})

test('requiredFeatures lists each feature once', () => {
  const waves = fragment('float x;', 'WaveActiveSum(x)')
  expect(requiredFeatures([vertex(), waves, waves])).toEqual(['subgroups'])
})

describeWith(['dawn'], 'createLayout', () => {
  const createResources = (device) => {
    const texture = (layers) => device.createTexture({ size: [1, 1, layers], format: 'rgba8unorm', usage: 0x4 })
    return {
      Frame: device.createBuffer({ size: 80, usage: 0x40 }),
      heights: texture(1).createView(),
      sky: texture(6),
      smooth: device.createSampler(),
    }
  }

  /** Dawn checks the pipeline against the layout, and the bind groups against both. */
  async function build(vertexShader, fragmentShader, resourcesOf) {
    const device = await validationDevice()
    return checked(device, () => {
      const layout = createLayout(device, [vertexShader, fragmentShader])
      device.createRenderPipeline({
        layout: layout.pipelineLayout,
        vertex: {
          module: device.createShaderModule({ code: vertexShader.wgsl }),
          buffers: vertexBuffers(vertexShader),
        },
        fragment: {
          module: device.createShaderModule({ code: fragmentShader.wgsl }),
          targets: [{ format: 'rgba8unorm' }],
        },
      })
      return layout.createBindGroups(resourcesOf(createResources(device)))
    })
  }

  test('binds by name, and lets a declared resource go unused', async () => {
    expect(await build(vertex(), fragment(), (all) => ({ ...all, idle: all.heights }))).toHaveLength(2)
  })

  test('binds a combined image sampler as its two parts', async () => {
    const source = 'sampler2D old : register(s0); float4 main() : COLOR { return tex2D(old, float2(0, 0)); }'
    const shaders = [vertex('', 'at'), compile(source, { stage: 'fragment', dx9: true, wgsl: true })]
    expect(await build(...shaders, ({ heights, smooth }) => ({ old: [heights, smooth] }))).toHaveLength(1)
    await expect(build(...shaders, ({ heights }) => ({ old: heights }))).rejects.toThrow('old takes [texture, sampler]')
  })

  test('binds an array of combined image samplers', async () => {
    const source = `
      sampler2D old[2] : register(s0); sampler2D other : register(s2);
      float4 main() : COLOR { return tex2D(old[1], float2(0, 0)) + tex2D(other, float2(0, 0)); }`
    const shaders = [vertex('', 'at'), compile(source, { stage: 'fragment', dx9: true, wgsl: true })]
    const given =
      (count) =>
      ({ heights, smooth }) => ({
        old: Array.from({ length: count }, () => [heights, smooth]),
        other: [heights, smooth],
      })
    expect(await build(...shaders, given(2))).toHaveLength(1)
    await expect(build(...shaders, given(1))).rejects.toThrow('old takes an array of 2')
  })

  test('runs a shader over arrays of buffers and their counters', async () => {
    const { wgsl, reflection } = compile(
      `StructuredBuffer<uint> from[2]; RWStructuredBuffer<uint> to[2]; RWStructuredBuffer<uint> last;
      [numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex) {
        to[i][to[i].IncrementCounter()] = from[1 - i][0];
        last[i] = 7;
      }`,
      { wgsl: true },
    )
    const words = (value) => Uint32Array.of(value)
    const buffers = {
      'from[0]': words(10),
      'from[1]': words(20),
      'to[0]': 8,
      'to[1]': 8,
      last: 8,
      'counter.var.to[0]': words(1),
      'counter.var.to[1]': words(0),
    }
    const result = await dispatch(wgsl, reflection, { buffers })
    expect(['to[0]', 'to[1]', 'last'].flatMap((name) => [...new Uint32Array(result[name].buffer)])).toEqual([
      0, 20, 10, 0, 7, 7,
    ])
  })

  test('tells two different buffers of one name apart by their stages', async () => {
    const shaders = (register) => [
      vertex('cbuffer Params : register(b0) { float4 a; };', 'a'),
      fragment(`cbuffer Params : register(${register}) { float4 b; };`, 'b'),
    ]
    await expect(build(...shaders('b1'), ({ Frame }) => ({ Params: Frame }))).rejects.toThrow(
      "two different resources are named Params; write 'vertex.Params' and 'fragment.Params'",
    )
    const staged = ({ Frame }) => ({ 'vertex.Params': Frame, 'fragment.Params': Frame })
    expect(await build(...shaders('b1'), staged)).toHaveLength(1)

    const device = await validationDevice()
    const layout = createLayout(device, shaders('b0, space1'))
    const Params = createResources(device).Frame
    expect(() => layout.createBindGroups({ Params })).toThrow('two different resources')
    expect(await checked(device, () => [0, 1].map((group) => layout.createBindGroup(group, { Params })))).toHaveLength(
      2,
    )
  })

  test('names a missing or misspelt resource', async () => {
    const withChange = (change) => build(vertex(), fragment(), (all) => ({ ...all, ...change }))
    await expect(withChange({ sky: undefined })).rejects.toThrow('the resource sky is missing')
    await expect(withChange({ skies: {} })).rejects.toThrow('no resource skies, only Frame, heights, sky')
  })
})
