// DIFFERENTIAL_MINUTES runs it for longer, from DIFFERENTIAL_SEED, and reduces the first program that fails.
import { afterAll, expect, test } from 'vitest'
import { needs } from '../support/programs.ts'
import { closeWebgl } from '../support/webgl.ts'
import { findFault, run } from './compare.ts'
import { randomProgram } from './program.ts'
import { reduce } from './reduce.ts'

const MINUTES = Number(process.env.DIFFERENTIAL_MINUTES ?? (process.env.npm_lifecycle_event === 'differential' ? 5 : 0))
const FIRST_SEED = Number(process.env.DIFFERENTIAL_SEED ?? 0)
const QUICK_PROGRAMS = 30

const kindOf = (fault) => fault && `${fault.way}: ${fault.message.split('\n')[0].replace(/\d+/g, '')}`

async function describeFault(seed, fault) {
  const program = randomProgram(seed)
  const stillFails = async (lines) => kindOf(await findFault({ ...program, lines }, [fault.way])) === kindOf(fault)
  const lines = MINUTES > 0 ? await reduce(program.lines, stillFails) : program.lines
  return `seed ${seed}, ${fault.way}: ${fault.message}\n${lines.join('\n')}`
}

afterAll(closeWebgl)

test('the results of a random program depend on its inputs', async (context) => {
  needs(context, 'spirv-val', 'lavapipe')
  const outcomes = []
  for (const seed of [0, 1, 2, 3]) {
    const program = randomProgram(seed)
    const changed = { ...program, inputs: program.inputs.map((value) => value ^ 5) }
    outcomes.push(String(await run(program, 'optimised')), String(await run(changed, 'optimised')))
  }
  expect(new Set(outcomes).size).toBeGreaterThan(5)
})

test(
  'folded, optimised, unoptimised, WGSL and GLSL runs agree',
  { timeout: (MINUTES + 15) * 60_000 },
  async (context) => {
    needs(context, 'spirv-val', 'lavapipe', 'swiftshader', 'dawn', 'chromium')
    const deadline = Date.now() + MINUTES * 60_000
    let count = 0
    for (; MINUTES > 0 ? Date.now() < deadline : count < QUICK_PROGRAMS; count++) {
      const fault = await findFault(randomProgram(FIRST_SEED + count))
      if (fault !== undefined) expect.fail(await describeFault(FIRST_SEED + count, fault))
    }
    if (MINUTES > 0) console.log(`${count} programs`)
  },
)
