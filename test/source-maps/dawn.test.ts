import { afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest'
import { compile, link } from '../../packages/core/src/compiler.ts'
import { createComputePipeline, createRenderPipeline } from '../../packages/runtime/src/webgpu/index.ts'
import { describeWith } from '../support/programs.ts'
import { TARGETS } from '../support/webgpu-picture.ts'
import { checked, openDevice } from '../support/webgpu.ts'

const OPTIONS = { wgsl: true, spirv: false, sourceMap: true }

const SUM = `RWStructuredBuffer<uint> data;
#include "sum.hlsli"
[numthreads(1, 1, 1)] void Reduce() { data[1] = SUM(data[0]); }`

const summing = (sum: string, options = {}) =>
  compile(SUM, {
    ...OPTIONS,
    ...options,
    fileName: 'reduce.hlsl',
    resolveInclude: () => ({
      fileName: 'lib/sum.hlsli',
      source: `#define SUM sum\nuint sum(uint value) {\n  return ${sum};\n}`,
    }),
  })

describeWith(['dawn'], 'on a device with no optional features', () => {
  let device, logged
  beforeAll(async () => {
    device = await openDevice([], 'dawn', {})
  })
  beforeEach(() => {
    logged = []
    vi.spyOn(console, 'error').mockImplementation((message) => logged.push(message))
  })
  afterEach(() => vi.restoreAllMocks())

  test("a module's error is shown in the include, and still reaches the app", async () => {
    const creating = checked(device, () => createComputePipeline(device, summing('WaveActiveSum(value)')))
    await expect(creating).rejects.toThrow(/subgroups[^]*reduce\.hlsl:Reduce/)
    await vi.waitFor(() => expect(logged).toEqual([expect.stringMatching(/lib\/sum\.hlsli:3:10 error: .*subgroups/)]))
  })

  test("a pipeline's error is shown in the stage that it is about", async () => {
    const vertex = 'static float kept = 1;\nfloat4 main() : SV_Position { return kept++; }'
    const fragment = '\n\nstatic float huge[40000];\nfloat4 main(float4 at : SV_Position) : SV_Target {\n'
    const stages = link(
      {
        vertex: { fileName: 'a.vs.hlsl', source: vertex },
        fragment: { fileName: 'b.ps.hlsl', source: `${fragment}  huge[at.x] = 1; return huge[at.y]; }` },
      },
      OPTIONS,
    )
    const creating = checked(device, () => createRenderPipeline(device, stages, { targets: TARGETS }))
    await expect(creating).rejects.toThrow('a.vs.hlsl:main + b.ps.hlsl:main')
    await vi.waitFor(() => expect(logged).toEqual([expect.stringMatching(/^b\.ps\.hlsl:3:\d+ error: .*exceeds/m)]))
  })

  test.each([
    [true, 'reduce.hlsl:Reduce'],
    [false, 'Reduce'],
  ])('with sourceMap: %s, a sound pipeline is labelled %s, and nothing is logged', async (sourceMap, label) => {
    const { pipeline } = await checked(device, () => createComputePipeline(device, summing('value', { sourceMap })))
    expect([pipeline.label, logged]).toEqual([label, []])
  })
})
