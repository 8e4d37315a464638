import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { describeWith } from '../support/programs.ts'
import { checked, webgpuDevice } from '../support/webgpu.ts'

const TEXTURE_USAGE = { copySource: 0x1, attachment: 0x10 }
const BUFFER_USAGE = { mapRead: 0x1, copyTarget: 0x8 }

/** Draws vertices 3 to 5 of instance 7 into one pixel, and gives its four floats. */
async function draw(source, options = {}) {
  const device = await webgpuDevice()
  const stage = (entryPoint) => ({
    module: device.createShaderModule({ code: compile(source, { ...options, entryPoint, wgsl: true }).wgsl }),
  })
  const pixel = await checked(device, () => {
    const format = 'rgba32float'
    const fragment = { ...stage('PS'), targets: [{ format }] }
    const pipeline = device.createRenderPipeline({ layout: 'auto', vertex: stage('VS'), fragment })
    const texture = device.createTexture({
      size: [1, 1],
      format,
      usage: TEXTURE_USAGE.copySource | TEXTURE_USAGE.attachment,
    })
    const buffer = device.createBuffer({ size: 16, usage: BUFFER_USAGE.mapRead | BUFFER_USAGE.copyTarget })
    const encoder = device.createCommandEncoder()
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }],
    })
    pass.setPipeline(pipeline)
    pass.draw(3, 1, 3, 7)
    pass.end()
    encoder.copyTextureToBuffer({ texture }, { buffer }, [1, 1])
    device.queue.submit([encoder.finish()])
    return buffer
  })
  await pixel.mapAsync(BUFFER_USAGE.mapRead)
  return Array.from(new Float32Array(pixel.getMappedRange()), (value) => Math.round(value * 1000) / 1000)
}

const CORNER = 'float4 corner(uint id) { return float4(id == 4 ? 3 : -1, id == 5 ? 3 : -1, 0, 1); }'

describeWith(['dawn'], 'values between stages', () => {
  test('bools, matrices, bases and arrays of structs arrive as they were sent', async () => {
    const source = `${CORNER}
      struct Base { bool2 flags : FLAGS; };
      struct Item { int2x2 cells : CELLS; float weight : WEIGHT; };
      struct Varyings : Base { float4 position : SV_Position; Item items[2]; uint instance : SV_InstanceID; };
      Varyings VS(int id : SV_VertexID, uint instance : SV_InstanceID) {
        Varyings output = { false, true, corner(id), 1, 2, 3, 4, 0.25, 5, 6, -7, 8, 0.75, instance };
        return output;
      }
      float4 PS(Varyings input) : SV_Target {
        return float4(input.flags.x + 2 * input.flags.y, input.items[1].cells._21, input.items[0].weight, input.instance);
      }`
    expect(await draw(source)).toEqual([2, -7, 0.25, 7])
  })

  test("the position's w is w, and invertY turns a triangle over", async () => {
    const source = `${CORNER}
      float4 VS(uint id : SV_VertexID) : POSITION { return corner(id) * 4; }
      float4 PS(float4 at : VPOS, float face : VFACE) : COLOR { return float4(at.xyw, face); }`
    expect(await draw(source, { dx9: true })).toEqual([0.5, 0.5, 4, 1])
    expect(await draw(source, { dx9: true, invertY: true })).toEqual([0.5, 0.5, 4, -1])
  })
})
