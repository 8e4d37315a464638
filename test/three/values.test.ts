import { CubeTexture, Matrix3, Texture, Vector2 } from 'three'
import { describe, expect, test } from 'vitest'
import * as forWebgl from '../../packages/three/src/index.ts'
import * as forNodes from '../../packages/three/src/webgpu/index.ts'
import { program } from './support.ts'

const SOURCE = `float4x4 place; float3 tint; float gain; Texture2D map; SamplerState smp; StructuredBuffer<float> list;
  float4 VS(float4 position : POSITION) : SV_Position { return mul(place, position); }
  float4 PS() : SV_Target { return float4(tint * gain, list[0]) * map.Sample(smp, 0); }`

describe.each([
  ['WebGLRenderer', forWebgl],
  ['WebGPURenderer', forNodes],
])('createMaterial for %s', (_, { createMaterial }) => {
  const shader = program(SOURCE)

  test.each([
    [{ tnit: 1 }, 'no uniform or resource tnit, only $Globals, place, tint'],
    [{ tint: new Vector2() }, 'tint takes 3 numbers (float3)'],
    [{ gain: [1] }, 'gain takes a number'],
    [{ place: new Matrix3() }, 'place takes 16 numbers'],
    [{ map: 1 }, 'map takes a Texture'],
    [{ map: new CubeTexture() }, 'map takes a Texture'],
    [{ smp: new Texture() }, 'smp takes an object of wrapS'],
    [{ list: 3 }, 'list takes a typed array, or an array of its elements'],
  ])('refuses a value (%#), and takes others afterwards', (values, message) => {
    expect(() => createMaterial(shader, values)).toThrow(message)
    const material = createMaterial(shader)
    expect(() => (material.values = values)).toThrow(message)
    const map = new Texture()
    material.values = { map, gain: 2 }
    expect({ ...material.values }).toEqual({ map, gain: 2 })
  })

  test.each([
    [{ uniforms: { plaec: 'World' } }, 'no uniform plaec'],
    [{ uniforms: { place: 'Wrold' } }, "three has no 'Wrold' for float4x4 place"],
    [{ uniforms: { gain: 'World' } }, "three has no 'World' for float gain"],
    [{ names: {} }, 'no option names, only uniforms, attributes'],
  ])('refuses the options %j', (options, message) => {
    expect(() => createMaterial(shader, {}, options)).toThrow(message)
  })

  test('says how to build a shader for three', () => {
    const plain = program(SOURCE, { wgsl: true, glsl: true })
    expect(() => createMaterial(plain)).toThrow("give the plugin the option engine: 'three'")
    expect(() => createMaterial(shader.vertex)).toThrow('a material takes { vertex, fragment } or a pixel shader')
  })

  test('refuses stages that do not meet', () => {
    const fragment = program('float4 main(float2 uv : TEXCOORD0, float3 n : NORMAL) : SV_Target { return uv.x * n.x; }')
    expect(() => createMaterial(fragment)).toThrow('NORMAL needs a vertex shader')
    expect(() => createMaterial({ ...shader, fragment })).toThrow(
      'reads TEXCOORD0, which the vertex shader does not write',
    )
  })
})

test.each([
  ['RWStructuredBuffer<float> b;', '', 'b[0] = 1', 'writes to buffers'],
  ['Texture2DMS<float> t;', '', 'x = t.Load(0, 0)', 'multisampled textures'],
  ['', 'uint mask : SV_Coverage', 'x = mask', "'SV_Coverage'"],
])('what three cannot declare is an error in the HLSL (%#)', (declaration, input, statement, feature) => {
  const source = `${declaration} float4 main(${input}) : SV_Target { float x = 0; ${statement}; return x; }`
  expect(() => program(source)).toThrow(`a shader within an engine's own cannot have ${feature}`)
})
