import { describe, expect, test } from 'vitest'
import { describeWith } from '../../../test/support/programs.ts'
import * as vulkan from '../../../test/support/vulkan.ts'
import * as webgpu from '../../../test/support/webgpu.ts'
import { compile } from '../../core/src/compiler.ts'
import { createPacker } from './pack.ts'

const DECLARATIONS = `
  struct Light { float3 direction; bool on; int2 cells[2]; };
  struct Scene {
    float time;
    float2x3 byColumn;
    row_major float2x3 byRow;
    float1x3 oneRow;
    float3x1 oneColumn;
    int2x2 integers;
    uint grid[2][3];
    Light lights[2];
  };`

const SCENE = {
  time: 0.5,
  byColumn: [1, 2, 3, 4, 5, 6],
  byRow: [Float32Array.of(7, 8, 9), [10, 11, 12]],
  oneRow: [13, 14, 15],
  oneColumn: [[16], [17], [18]],
  integers: [-1, -2, -3, -4],
  grid: [
    [20, 21, 22],
    [23, 24, 25],
  ],
  lights: [0, 1].map((i) => ({
    direction: [30 + i, 32, 33],
    on: i === 1,
    cells: [[40, 41 + i], Int32Array.of(43, -44)],
  })),
}

function flatten(value) {
  return typeof value === 'object' ? Object.values(value).flatMap(flatten) : [Number(value)]
}

/** A flat cast lists a struct's scalars in declaration order, matrices row by row. */
function echoShader(declaration, read, options) {
  const source = `${DECLARATIONS}
    ${declaration} : register(${declaration.startsWith('Constant') ? 'b' : 't'}0);
    struct Scalars { float values[${flatten(SCENE).length}]; };
    RWStructuredBuffer<Scalars> result : register(u1);
    [numthreads(1, 1, 1)] void main() { Scene scene = ${read}; result[0] = (Scalars)scene; }`
  return compile(source, options)
}

describeWith(['lavapipe', 'dawn'], 'a shader reads what was packed', () => {
  async function expectEcho(shader, data) {
    const input = { buffers: { data, result: flatten(SCENE).length * 4 } }
    const runs = [vulkan.dispatch(shader.spirv, shader.reflection, input)]
    if (shader.wgsl) runs.push(await webgpu.dispatch(shader.wgsl, shader.reflection, input))
    for (const { result } of runs) expect([...new Float32Array(result.buffer)]).toEqual(flatten(SCENE))
  }

  describe.each(['vulkan', 'directx', 'gl', 'scalar'])('under the %s layout', (layout) => {
    const options = { layout, wgsl: layout === 'vulkan' }

    test('in a constant buffer', async () => {
      const shader = echoShader('ConstantBuffer<Scene> data', 'data', options)
      await expectEcho(shader, createPacker(shader, 'data').set(SCENE))
    })

    test('in the second element of a structured buffer', async () => {
      const shader = echoShader('StructuredBuffer<Scene> data', 'data[1]', options)
      await expectEcho(shader, createPacker(shader, 'data', 2).update([{ time: 9 }, SCENE]))
    })
  })

  test('in push constants of 16 and 64 bits', () => {
    const shader = compile(
      `struct Wide { half2 halves; int16_t small; uint64_t2 large; double precise64; };
       [[vk::push_constant]] Wide push;
       RWStructuredBuffer<double> result;
       [numthreads(1, 1, 1)] void main() {
         result[0] = push.halves.y; result[1] = push.small; result[2] = push.large.y & 255; result[3] = push.precise64;
       }`,
      { enable16BitTypes: true },
    )
    const value = { halves: [0, -1.5], small: -7, large: [1, (5n << 60n) + 3n], precise64: 0.1 }
    const input = { buffers: { result: 32 }, pushConstants: createPacker(shader, 'push').set(value) }
    const { result } = vulkan.dispatch(shader.spirv, shader.reflection, input)
    expect([...new Float64Array(result.buffer)]).toEqual([-1.5, -7, 3, 0.1])
  })
})

describe('a packer', () => {
  const packer = () => createPacker(echoShader('ConstantBuffer<Scene> data', 'data'), 'data')

  test('updates only what it is given, in the same bytes', () => {
    const updated = packer()
    updated.set(SCENE)
    expect(updated.update({ lights: [{ on: true }] })).toBe(updated.bytes)
    const lights = SCENE.lights.map((light) => ({ ...light, on: true }))
    expect(updated.bytes).toEqual(packer().set({ ...SCENE, lights }))
  })

  test.each([
    [{ tiem: 1 }, 'no data member tiem, only time, byColumn'],
    [{ time: undefined }, 'data.time is missing'],
    [{ time: '1' }, 'data.time takes a number'],
    [{ time: [1] }, 'data.time takes a number'],
    [{ byRow: [1, 2, 3] }, 'data.byRow takes 6 numbers (float2x3)'],
    [{ byRow: [[1, 2, 3], [4]] }, 'data.byRow takes 6 numbers'],
    [{ oneRow: null }, 'data.oneRow takes 3 numbers'],
    [{ grid: [[1, 2, 3, 4]] }, 'data.grid[] takes an array of at most 3'],
    [{ lights: SCENE.lights[0] }, 'data.lights takes an array'],
    [{ lights: [1] }, 'data.lights[] takes an object'],
    [{ lights: [{ direction: [0, 0, 0] }] }, 'data.lights[].on is missing'],
  ])('refuses %j', (change, message) => {
    expect(() => packer().set({ ...SCENE, ...change })).toThrow(message)
  })

  test('starts from the initialisers, and returns to them for a member that a whole value leaves out', () => {
    const shader = compile(`
      cbuffer Look { float gain = 2; float2x2 turn = { 1, 2, 3, 4 }; bool on = true; float other; uint64_t id = 0xfedcba9876543210; };
      float4 main() : SV_Target { return gain; }`)
    const whole = { gain: 2, turn: [1, 2, 3, 4], on: true, other: 0, id: 0xfedcba9876543210n }
    const expected = createPacker(shader, 'Look').set(whole)
    const look = createPacker(shader, 'Look')
    expect(look.bytes).toEqual(expected)
    look.update({ gain: 5 })
    expect(look.set({ other: 0 })).toEqual(expected)
    expect(() => look.set({})).toThrow('Look.other is missing')
  })

  test('names the buffers that there are', () => {
    const shader = echoShader('ConstantBuffer<Scene> data', 'data')
    expect(() => createPacker(shader, 'date')).toThrow('no buffer date, only data, result')
  })
})
