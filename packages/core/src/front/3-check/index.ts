import type { CompileOptions } from '../../api/options.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Declaration } from '../2-parse/syntax.ts'
import { analyzeCalls } from './call-graph.ts'
import { Checker } from './checker.ts'
import { checkDeclarations } from './declarations/declarations.ts'
import { evaluateDefaults } from './declarations/defaults.ts'
import { checkPendingBodies } from './declarations/functions.ts'
import type { ConstantEvaluator, Program } from './tree.ts'

/** Turns the syntax tree into the typed tree, or throws with every fault that it found. */
export function check(
  declarations: Declaration[],
  options: CompileOptions,
  reporter: Reporter,
  evaluate: ConstantEvaluator,
): Program {
  const checker = new Checker(options, reporter, evaluate)
  try {
    checkDeclarations(checker, declarations)
    checkPendingBodies(checker)
  } catch (error) {
    // The limits on templates and on expressions each keep within the stack, but their product need not.
    if (!(error instanceof RangeError) || checker.instantiation === undefined) throw error
    const message = 'templates, with the expressions that ask for them, are nested too deeply'
    reporter.fail('limit-exceeded', message, checker.instantiation.where)
  }
  reporter.failIfErrors()
  evaluateDefaults(checker)
  analyzeCalls(checker)
  reporter.failIfErrors()
  return checker.program
}
