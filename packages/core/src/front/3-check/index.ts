import type { CompileOptions } from '../../api/options.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import { isStackOverflow } from '../../diagnostics/stack.ts'
import type { Declaration } from '../2-parse/syntax.ts'
import { analyzeCalls } from './call-graph.ts'
import { Checker } from './checker.ts'
import { checkEntryBodies, checkPendingBodies } from './declarations/bodies.ts'
import { checkDeclarations } from './declarations/declarations.ts'
import { evaluateDefaults } from './declarations/defaults.ts'
import { plainValueOf } from './expressions/plain-values.ts'
import type { ConstantEvaluator, Expression, FunctionDefinition, Program } from './tree.ts'

/**
 * Turns the syntax tree into the typed tree, or throws with every fault that it found. Of the functions in included
 * files, it takes those that are called and those that `couldBeEntry` picks.
 */
export function check(
  declarations: Declaration[],
  options: CompileOptions,
  reporter: Reporter,
  evaluate: ConstantEvaluator,
  couldBeEntry: (definition: FunctionDefinition) => boolean,
): Program {
  const checker = new Checker(options, reporter, evaluate)
  try {
    checkDeclarations(checker, declarations)
    checkPendingBodies(checker)
    checkEntryBodies(checker, couldBeEntry)
  } catch (error) {
    // The limits on templates and on expressions each keep within the stack, but their product need not.
    if (!isStackOverflow(error) || checker.instantiation === undefined) throw error
    const message = 'templates, with the expressions that ask for them, are nested too deeply'
    reporter.fail('limit-exceeded', message, checker.instantiation.where)
  }
  reporter.failIfErrors()
  evaluateDefaults(checker)
  analyzeCalls(checker)
  reporter.failIfErrors()
  // Not `program.plainValueOf = …`, which would keep every compile in memory: see "Memory" in docs/architecture.md.
  return Object.assign(checker.program, { plainValueOf: (expression: Expression) => plainValueOf(checker, expression) })
}
