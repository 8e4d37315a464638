import { compile, CompileError } from '../../packages/core/src/compiler.ts'
import { validateSpirv } from '../support/spirv-val.ts'

/** Compiles with and without optimisation, and validates both. Ask for `spirv-val` first. */
export function valid(source, options = {}) {
  validateSpirv(compile(source, { ...options, optimize: false }).spirv)
  const result = compile(source, options)
  validateSpirv(result.spirv)
  return result
}

/** The first error, as `LINE code: message`. */
export function refusal(source, options = {}) {
  try {
    compile(source, options)
  } catch (error) {
    if (!(error instanceof CompileError)) throw error
    const { line, code, message } = error.diagnostics.find(({ severity }) => severity === 'error')
    return `${line} ${code}: ${message}`
  }
  return 'accepted'
}

export function locations(varyings) {
  return Object.fromEntries(varyings.map(({ name, location }) => [name, location]))
}

export function builtins({ reflection }) {
  return reflection.builtins.map(({ direction, builtin }) => `${direction} ${builtin}`)
}
