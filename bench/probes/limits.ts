import { PAST_THE_LIMITS, resolveInclude } from '../../test/limits/shapes.ts'
import { compilerEntry } from './built-package.ts'
import { peakMebibytes } from './memory.ts'

/** The time includes loading the compiler, and the memory is the whole process's. */
export function measureRefusal(name: string): { ms: number; mebibytes: number } {
  const source = PAST_THE_LIMITS[name]()
  const start = performance.now()
  const { compile, CompileError } = compilerEntry()
  try {
    compile(source, { resolveInclude })
  } catch (error) {
    if (!(error instanceof CompileError && error.diagnostics.some(({ code }) => code === 'limit-exceeded'))) throw error
    return { ms: performance.now() - start, mebibytes: peakMebibytes() }
  }
  throw new Error('the shader was accepted')
}
