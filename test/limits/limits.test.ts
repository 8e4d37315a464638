import { describe, expect, test } from 'vitest'
import { compile, CompileError } from '../../packages/core/src/compiler.ts'
import { needs } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import { AT_REAL_SIZES, PAST_THE_LIMITS, resolveInclude } from './shapes.ts'

describe('past a limit, the answer is a located error', () => {
  test.each(Object.keys(PAST_THE_LIMITS))('%s', (name) => {
    let refusal
    try {
      compile(PAST_THE_LIMITS[name](), { resolveInclude })
    } catch (error) {
      if (!(error instanceof CompileError)) throw error
      refusal = error.diagnostics.find(({ severity }) => severity === 'error')
    }
    expect(refusal?.code).toBe('limit-exceeded')
    expect(refusal.line).toBeGreaterThanOrEqual(1)
  })
})

describe.each([true, false])('below the limits, a large shader compiles (optimize: %s)', (optimize) => {
  test.for(Object.keys(AT_REAL_SIZES))('%s', (name, context) => {
    needs(context, 'spirv-val')
    expect(() => validateSpirv(compile(AT_REAL_SIZES[name](), { optimize }).spirv)).not.toThrow()
  })
})
