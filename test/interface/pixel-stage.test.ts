import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { createRenderPipeline } from '../../packages/runtime/src/webgpu/index.ts'
import { describeWith } from '../support/programs.ts'
import { COVER, drawEverywhere, everywhere } from '../support/scene.ts'
import { createTexture, picture, TARGETS } from '../support/webgpu-picture.ts'
import { webgpuDevice } from '../support/webgpu.ts'

function programOf(fragment, options = {}, position = 'cover(id)') {
  const source = `${COVER} float4 VS(uint id : SV_VertexID) : SV_Position { return ${position}; } ${fragment}`
  const stage = (entryPoint) => compile(source, { ...options, entryPoint, wgsl: true })
  return { vertex: stage('VS'), fragment: stage('PS') }
}

describeWith(['dawn', 'lavapipe', 'spirv-val'], 'a pixel shader', () => {
  test('reads w in SV_Position, or its reciprocal where that is asked for', async () => {
    const fragment = 'struct In { float4 at : SV_Position; }; float4 PS(In input) : SV_Target { return input.at; }'
    const draw = (options) => drawEverywhere([programOf(fragment, options, 'cover(id) * 4')])
    expect(await draw({})).toEqual(everywhere(0.5, 0.5, 0, 4))
    expect(await draw({ reciprocalPositionW: true })).toEqual(everywhere(0.5, 0.5, 0, 0.25))
  })

  test('sees a triangle turned over only in the targets that invertY names', async () => {
    const fragment = 'float4 PS(bool isFront : SV_IsFrontFace) : SV_Target { return isFront; }'
    const facing = async (invertY) =>
      Object.values(await drawEverywhere([programOf(fragment, { invertY })])).map(([x]) => x)
    expect(await facing(false)).toEqual([1, 1])
    expect(await facing(['wgsl'])).toEqual([0, 1])
    expect(await facing(['spirv', 'glsl'])).toEqual([1, 0])
    expect(await facing(true)).toEqual([0, 0])
  })

  test.each([
    ['float3 PS() : SV_Target { return float3(2, 3, 4); }', [2, 3, 4]],
    ['float PS() : SV_Target { return 2; }', [2]],
    ['void PS(out half2 colors[1] : SV_Target) { colors[0] = half2(2, 3); }', [2, 3]],
  ])('draws %s to an RGBA target', async (fragment, written) => {
    const { dawn, vulkan } = await drawEverywhere([programOf(fragment)])
    expect(dawn).toEqual([...written, ...[0, 0, 0, 1].slice(written.length)])
    expect(vulkan.slice(0, written.length)).toEqual(written)
  })

  test("runs for each sample, at the sample's place, with sample on SV_Position", async () => {
    const device = await webgpuDevice()
    const share = async (qualifier) => {
      const program = programOf(`float4 PS(${qualifier} float4 at : SV_Position) : SV_Target { return at.x < 0.25; }`)
      const pipeline = createRenderPipeline(device, program, { targets: TARGETS, multisample: { count: 4 } })
      const [[red]] = await picture(device, [1, 1], (encoder, texture) => {
        const view = createTexture(device, [1, 1], { sampleCount: 4, usage: 0x10 }).createView()
        const attachment = { view, resolveTarget: texture.createView(), loadOp: 'clear', storeOp: 'store' }
        const pass = encoder.beginRenderPass({ colorAttachments: [attachment] })
        pipeline.bind(pass)
        pass.draw(3)
        pass.end()
      })
      return Math.round(red / 64)
    }
    expect([await share(''), await share('sample')]).toEqual([0, 1])
  })
})
