/** The checker for an editor: it notes what each expression came to, whatever became of the statement around it. */
import type { CompileOptions } from '../../api/options.ts'
import type { Position } from '../../diagnostics/span.ts'
import type { Declaration, Name } from '../../front/2-parse/syntax.ts'
import { Checker } from '../../front/3-check/checker.ts'
import { checkEntryBodies, checkPendingBodies } from '../../front/3-check/declarations/bodies.ts'
import { checkDeclarations } from '../../front/3-check/declarations/declarations.ts'
import type { Expression, Program } from '../../front/3-check/tree.ts'
import { couldBeEntryPoint } from '../../front/4-interface/stage/entry-points.ts'
import { createEvaluator } from '../../front/5-lower/index.ts'
import type { FaultLog } from './fault-log.ts'

export interface Checked {
  readonly program: Program
  /** By the position of a name: the value that it stands for, or the call that it makes. */
  readonly named: (Expression | undefined)[]
  /** By the position of its last token, the outermost expression. */
  readonly endingAt: (Expression | undefined)[]
}

/** The `c` of `a::b<T>::c<U>`. */
export function lastPartOf({ qualifier, start }: Name): Position {
  if (qualifier === undefined) return start
  return qualifier === 'global' ? start + 1 : qualifier.end + 2
}

export function checkLeniently(
  declarations: Declaration[],
  tokenCount: number,
  options: CompileOptions,
  log: FaultLog,
): Checked {
  const checker = new Checker(options, log, createEvaluator(options, log))
  const named = new Array<Expression | undefined>(tokenCount)
  const endingAt = new Array<Expression | undefined>(tokenCount)
  checker.onExpression = (node, checked) => {
    if (checked.kind === 'error') return
    endingAt[node.end] = checked
    const subject = node.kind === 'call' ? node.callee : node
    if (subject.kind === 'name') named[lastPartOf(subject)] = checked
    else if (subject.kind === 'member') named[lastPartOf(subject.name)] = checked
  }
  log.completes(() => {
    checkDeclarations(checker, declarations)
    checkPendingBodies(checker)
    checkEntryBodies(checker, couldBeEntryPoint)
  })
  return { program: checker.program, named, endingAt }
}
