import { expect, test } from 'vitest'
import { compileAll } from '../../packages/core/src/compiler.ts'
import { createLayout } from '../../packages/runtime/src/index.ts'
import { describeWith } from '../support/programs.ts'
import { checked, validationDevice } from '../support/webgpu.ts'
import { compileWgsl, refusal, runOn } from './shaders.ts'

const compute = (body) => `StructuredBuffer<uint> all[] : register(t0); StructuredBuffer<uint> next : register(t1);
  RWStructuredBuffer<uint> result; static const uint LAST = 2;
  uint pick(uint which) { return all[which][0]; }
  [numthreads(1, 1, 1)] void main() { ${body} }`

const bindingsOf = ({ reflection }) =>
  Object.fromEntries(reflection.resources.map(({ name, webgpu }) => [name, webgpu]))

describeWith(['dawn', 'swiftshader'], 'an unbounded array', () => {
  test.each([
    ['result[0] = all[LAST][0] + all[0][0] + next[0];', 1101],
    ['result[0] = pick(2) + pick(1);', 110],
    ['for (int i = 0; i < 3; i++) result[0] += all[i][0];', 111],
    ['result[0] = all[next[0] % 3][0];', 10],
  ])('takes its length from %s', async (body, expected) => {
    const [next, ...all] = [1000, 1, 10, 100].map((value) => new Uint32Array([value]))
    const buffers = { next, result: 4, ...Object.fromEntries(all.map((each, i) => [`all[${i}]`, each])) }
    expect(bindingsOf(compileWgsl(compute(body))).all.count).toBe(3)
    for (const driver of ['dawn', 'swiftshader']) {
      const { result } = await runOn(driver, compute(body), { buffers })
      expect(new Uint32Array(result.buffer)[0], driver).toBe(expected)
    }
  })

  test('is given once for stages that reach different lengths', async () => {
    const { entryPoints } = compileAll(
      `Texture2D image; SamplerState filters[]; SamplerState other;
       [shader("vertex")] float4 vs(float2 uv : UV) : SV_Position { return image.SampleLevel(filters[0], uv, 0); }
       [shader("pixel")] float4 ps() : SV_Target { return image.Sample(filters[2], 0.5) + image.Sample(other, 0.5); }`,
      { wgsl: true },
    )
    const device = await validationDevice()
    const sampler = device.createSampler()
    const image = device.createTexture({ size: [1, 1], format: 'rgba8unorm', usage: 0x4 })
    const layout = await checked(device, () => createLayout(device, entryPoints))
    const bind = (filters) => checked(device, () => layout.createBindGroups({ image, filters, other: sampler }))
    expect(await bind([sampler, sampler, sampler])).toHaveLength(1)
    await expect(bind([sampler, sampler])).rejects.toThrow('filters takes an array of 3')
  })
})

test('an unbounded array moves no other binding', () => {
  const { all, next, result } = bindingsOf(compileWgsl(compute('result[0] = all[5][0] + next[0];')))
  expect([all.binding, next.binding, result.binding]).toEqual([102, 101, 0])
})

test.each(['result[0] = pick(1) + pick(next[0]);', 'result[0] = all[64][0];', 'result[0] = all[(int)next[0] % 3][0];'])(
  'no length will do for %s',
  (body) => expect(refusal(compute(body)).message).toMatch(/unbounded arrays/),
)
