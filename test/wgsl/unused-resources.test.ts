import { expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { run } from './shaders.ts'

describeWith(['dawn'], 'a resource behind a switched-off variable is not needed in the layout', () => {
  test.each([
    ['cbuffer Fog { int density; };', 'result[1] = density;'],
    ['Texture2D<float4> map; SamplerState smooth;', 'result[1] = map.SampleLevel(smooth, 0, 0).x;'],
    ['struct Item { int a[2]; }; RWStructuredBuffer<Item> items[2];', 'items[0][0] = items[result[1]][1];'],
    ['RWBuffer<uint> counts;', 'uint before; InterlockedAdd(counts[0], 1, before); result[1] = before;'],
    ['', 'result[result.IncrementCounter()] = 5;'],
  ])('%s %s', async (declarations, statement) => {
    const source = `RWStructuredBuffer<int> result; ${declarations}
      [numthreads(1, 1, 1)] void main() {
        bool isOn = false;
        if (isOn) { ${statement} }
        result[0] = 7;
      }`
    expect(await run(source, Int32Array, 2)).toEqual([7, 0])
  })
})
