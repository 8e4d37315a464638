// Most tests run the source. The build rewrites the compiler, so these hold it to the same answers.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import * as source from '../../packages/core/src/compiler.ts'
import { mutate } from '../fuzz/mutate.ts'
import { AT_REAL_SIZES, PAST_THE_LIMITS, resolveInclude } from '../limits/shapes.ts'
import { load, REPOSITORY } from '../plugin/project.ts'
import { randomProgram } from '../random-programs/program.ts'
import { seededRandom } from '../support/random.ts'

const SHADERS = join(REPOSITORY, 'test/fuzz/shaders')
const MUTATIONS = 100
const RANDOM_PROGRAMS = 20

function outcome(compiler, text: string, options) {
  try {
    return JSON.stringify(compiler.compileAll(text, options))
  } catch (error) {
    if (!(error instanceof compiler.CompileError)) throw error
    return JSON.stringify(error.diagnostics)
  }
}

function expectSame(text: string, options) {
  expect(outcome(load('unplugin-hlsl/compiler'), text, options)).toBe(outcome(source, text, options))
}

describe('the built compiler answers as its source does', () => {
  test.each(readdirSync(SHADERS))('for %s and its mutations', (fileName) => {
    const text = readFileSync(join(SHADERS, fileName), 'utf8')
    const random = seededRandom(0)
    expectSame(text, { fileName, wgsl: true })
    for (let i = 0; i < MUTATIONS; i++) {
      expectSame(mutate(text, random), { fileName, optimize: i % 2 === 0, hlslVersion: i % 3 === 0 ? 2018 : 2021 })
    }
  })

  test('for random programs', () => {
    for (let seed = 0; seed < RANDOM_PROGRAMS; seed++) {
      const { lines, layout } = randomProgram(seed)
      expectSame(lines.join('\n'), { fileName: 'random.comp.hlsl', layout, wgsl: seed % 2 === 0 })
    }
  })

  // Inlining changes the size of frames, and so how deeply the compiler can recurse.
  test.each(Object.entries({ ...PAST_THE_LIMITS, ...AT_REAL_SIZES }))('for %s', (_, shape) => {
    expectSame(shape(), { resolveInclude })
  })
})
