import { describe, expect, test } from 'vitest'
import { describeWith } from '../../../test/support/programs.ts'
import { checked, validationDevice } from '../../../test/support/webgpu.ts'
import { compile } from '../../core/src/compiler.ts'
import { bindGroupLayoutEntries, createLayout, requiredFeatures, vertexBuffers } from './index.ts'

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

  test('names a missing or misspelt resource', async () => {
    const withChange = (change) => build(vertex(), fragment(), (all) => ({ ...all, ...change }))
    await expect(withChange({ sky: undefined })).rejects.toThrow('the resource sky is missing')
    await expect(withChange({ skies: {} })).rejects.toThrow('no resource skies, only Frame, heights, sky')
  })
})
