// `npm run test:differential` tries many more programs. DIFFERENTIAL_FIRST chooses the first seed.
import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { describeWith } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import { dispatch } from '../support/vulkan.ts'
import { dispatch as dispatchWgsl } from '../support/webgpu.ts'
import { generateProgram, OUTPUT_WORDS } from './program.ts'

const FIRST = Number(process.env.DIFFERENTIAL_FIRST ?? 0)
const COUNT = Number(process.env.DIFFERENTIAL_COUNT ?? (process.env.MODE === 'long' ? 200 : 4))
const SEEDS = Array.from({ length: COUNT }, (_, i) => FIRST + i)

const buffersFor = (inputs) => ({ buffers: { inputs, results: 4 * OUTPUT_WORDS } })
const wordsOf = ({ results }) => [...new Int32Array(results.buffer)]

function runOnVulkan(source, inputs, optimize) {
  const { spirv, reflection } = compile(source, { optimize })
  validateSpirv(spirv)
  return wordsOf(dispatch(spirv, reflection, buffersFor(inputs)))
}

describeWith(['lavapipe', 'spirv-val'], 'a random program gives the same values optimised and folded', () => {
  test.each(SEEDS)('seed %i', (seed) => {
    const { source, constantSource, inputs } = generateProgram(seed)
    const expected = runOnVulkan(source, inputs, false)
    expect(new Set(expected).size).toBeGreaterThan(4)
    expect(runOnVulkan(source, inputs, true), `optimised:\n${source}\n`).toEqual(expected)
    expect(runOnVulkan(constantSource, inputs, true), `folded:\n${constantSource}\n`).toEqual(expected)
  })
})

describeWith(['lavapipe', 'spirv-val', 'dawn'], 'a random program gives the same values as WGSL', () => {
  test.each(SEEDS)('seed %i', async (seed) => {
    const { source, inputs } = generateProgram(seed)
    const { wgsl, reflection } = compile(source, { wgsl: true })
    const actual = wordsOf(await dispatchWgsl(wgsl, reflection, buffersFor(inputs)))
    expect(actual, `WGSL:\n${source}\n`).toEqual(runOnVulkan(source, inputs, false))
  })
})
