import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { createPacker } from '../../packages/runtime/src/index.ts'
import { describeWith } from '../support/programs.ts'
import * as vulkan from '../support/vulkan.ts'
import * as webgpu from '../support/webgpu.ts'

const KERNEL = '[numthreads(1, 1, 1)] void main() {}'

const defaultsOf = (declarations) => {
  const { reflection } = compile(`${declarations} ${KERNEL}`)
  return Object.fromEntries(reflection.resources[0].layout.members.map((member) => [member.name, member.default]))
}

test("a uniform's initializer is its default, in the packer's shape", () => {
  expect(
    defaultsOf(`struct Light { float3 color; bool isOn; };
      float a = 0.1; int2 b = -3; float2x2 m = { 1, 2, 3, 4 }; Light lights[2] = { 1, 0, 0, true, 0, 1, 0, false };
      uint64_t large = 0xffffffffffffffffull; float doubled = a * 2; float none;`),
  ).toEqual({
    a: 0.1,
    b: [-3, -3],
    m: [1, 2, 3, 4],
    lights: [
      { color: [1, 0, 0], isOn: true },
      { color: [0, 1, 0], isOn: false },
    ],
    large: '18446744073709551615',
    doubled: 0.2,
    none: undefined,
  })
})

test('one that is not constant has none, and a warning', () => {
  const { reflection, warnings } = compile(`float a; float b = a; ${KERNEL}`)
  expect(reflection.resources[0].layout.members[1]).not.toHaveProperty('default')
  expect(warnings.map(({ code }) => code)).toEqual(['ignored-initializer'])
})

describeWith(['lavapipe', 'dawn'], 'a shader', () => {
  test('computes with the defaults until the application sets a value, with b0, t0 and u0 all bound', async () => {
    const shader = compile(
      `cbuffer Settings : register(b0) { float exposure = 2; row_major float2x2 turn = { 0, 1, -1, 0 }; float spare; }
      StructuredBuffer<float2> points : register(t0);
      RWStructuredBuffer<float2> result : register(u0);
      [numthreads(1, 1, 1)] void main() { result[0] = mul(turn, points[0]) * exposure; }`,
      { wgsl: true },
    )
    const { spirv, wgsl, reflection, warnings } = shader
    expect(warnings).toEqual([])
    expect(reflection.resources.map(({ binding }) => binding)).toEqual([0, 100, 300])
    expect(reflection.resources[0].unusedMembers).toEqual(['spare'])
    for (const [values, expected] of [
      [{}, [6, -2]],
      [{ exposure: 10 }, [30, -10]],
    ]) {
      const buffers = {
        Settings: createPacker(shader, 'Settings').update(values),
        points: Float32Array.of(1, 3),
        result: 8,
      }
      for (const { result } of [
        vulkan.dispatch(spirv, reflection, { buffers }),
        await webgpu.dispatch(wgsl, reflection, { buffers }),
      ]) {
        expect([...new Float32Array(result.buffer)]).toEqual(expected)
      }
    }
  })
})
