import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { describeWith } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import * as vulkan from '../support/vulkan.ts'
import * as webgpu from '../support/webgpu.ts'

// With the defaults there is one thread, so nothing may be decided from those.
const SOURCE = `
  [[vk::constant_id(0)]] const uint WIDTH = 1;
  [[vk::constant_id(1)]] const int DEPTH = 1;
  RWStructuredBuffer<uint> results; groupshared uint threads;
  [numthreads(WIDTH, 1, DEPTH)] void main(uint3 id : SV_GroupThreadID, uint index : SV_GroupIndex) {
    if (index == 0) threads = 0;
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(threads, 1);
    GroupMemoryBarrierWithGroupSync();
    results[index] = threads * 100 + id.z * 10 + id.x;
  }`

const CASES = [
  [{}, [100, 0, 0, 0, 0, 0]],
  [{ WIDTH: 3, DEPTH: 2 }, [600, 601, 602, 610, 611, 612]],
]

describeWith(['spirv-val', 'lavapipe', 'dawn'], 'specialization constants in numthreads', () => {
  test.each(CASES)('%j', async (specConstants, expected) => {
    const { spirv, wgsl, reflection } = compile(SOURCE, { wgsl: true })
    validateSpirv(spirv)
    expect(reflection).toMatchObject({ workgroupSize: [1, 1, 1], workgroupSizeConstants: ['WIDTH', null, 'DEPTH'] })
    const input = { buffers: { results: 24 }, specConstants }
    for (const { results } of [
      vulkan.dispatch(spirv, reflection, input),
      await webgpu.dispatch(wgsl, reflection, input),
    ]) {
      expect([...new Uint32Array(results.buffer)]).toEqual(expected)
    }
  })
})

test.each([
  ['const float N = 2;', 'N', /must be an 'int' or a 'uint'/],
  ['const uint N = 2;', 'N * 2', /must be a constant/],
  ['const uint N = 0;', 'N', /of 1 or more/],
])('%s as %s is refused', (constant, size, message) => {
  const source = `[[vk::constant_id(0)]] ${constant} [numthreads(${size}, 1, 1)] void main() {}`
  expect(() => compile(source)).toThrow(message)
})
