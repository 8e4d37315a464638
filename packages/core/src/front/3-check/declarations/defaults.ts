/** The initializer of a uniform is no code. It is the value that the application starts from. */
import { holdsObjects } from '../../../hlsl/types/types.ts'
import type { Checker } from '../checker.ts'
import { noteIfConstant } from '../expressions/constants.ts'
import { plainValueOf } from '../expressions/plain-values.ts'
import type { Variable } from '../tree.ts'
import { isConstGlobal } from './const-globals.ts'

export function evaluateDefaults(checker: Checker): void {
  const uniforms = checker.program.globals.filter(
    ({ storage, initializer, type }) => storage === 'uniform' && initializer !== undefined && !holdsObjects(type),
  )
  for (const variable of uniforms) {
    const value = plainValueOf(checker, variable.initializer!)
    if (value === undefined) {
      warnOfIgnoredInitializer(checker, variable)
      continue
    }
    if (isConstGlobal(variable)) {
      const message = `'${variable.name}' is a uniform, so its initializer is only a default; declare it 'static const' for a constant`
      checker.warn('ignored-initializer', message, variable.initializer!)
    }
    variable.hints = { ...variable.hints, default: value }
    // One default may be computed from another, so each passes for a constant until all are known.
    noteIfConstant(checker, variable, variable.initializer!)
  }
  for (const variable of uniforms) variable.isConstant = false
}

const REASONS: Partial<Record<Variable['storage'], string>> = {
  groupshared: 'groupshared memory starts undefined',
  uniform: "a uniform's default must be constant; declare it 'static' to compute it in the shader",
}

export function warnOfIgnoredInitializer(checker: Checker, { name, storage, initializer }: Variable): void {
  const reason = REASONS[storage] ?? 'the application sets it'
  checker.warn('ignored-initializer', `the initializer of '${name}' is ignored: ${reason}`, initializer!)
}
