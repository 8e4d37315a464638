import { LIMITS } from '../../../diagnostics/limits.ts'
import type { Span } from '../../../diagnostics/span.ts'
import type { Type } from '../../../hlsl/types/types.ts'
import type { Expression as ExpressionSyntax } from '../../2-parse/syntax.ts'
import { type Checker, errorAt } from '../checker.ts'
import { checkInitializer } from '../expressions/initializers.ts'
import type { Expression, Variable } from '../tree.ts'

/** Of a default argument, as if those of the calls in it were written out. */
interface Extent {
  tokens: number
  depth: number
}

/** A call that leaves out an argument gets the default's own tree, so later steps walk that once for each use. */
export class DefaultArguments {
  /** A template's are checked where they are first used. The key is what stands in until then. */
  private readonly unchecked = new Map<Expression, () => Expression>()
  private readonly extents = new Map<Expression, Extent>()
  /** Of the one that is being checked. */
  private open: Extent | undefined = undefined
  private tokensUsed = 0

  declare(checker: Checker, syntax: ExpressionSyntax, type: Type): Expression {
    const { scope } = checker
    const check = (): Expression => checker.elsewhere(scope, () => this.check(checker, syntax, type))
    if (!scope.isInTemplate) return check()
    const standIn = errorAt(syntax)
    this.unchecked.set(standIn, () => {
      this.unchecked.set(standIn, () => checker.error('recursion', 'this default argument needs itself', syntax))
      const value = check()
      this.unchecked.set(standIn, () => value)
      return value
    })
    return standIn
  }

  /** The value of an argument that `call` leaves out. */
  use(checker: Checker, { initializer }: Variable, call: Span): Expression {
    const value = this.unchecked.get(initializer!)?.() ?? initializer!
    const { tokens = 0, depth = 0 } = this.extents.get(value) ?? {}
    this.tokensUsed += tokens
    if (depth > LIMITS.callDepth) {
      checker.reporter.fail('limit-exceeded', `default arguments are nested more than ${LIMITS.callDepth} deep`, call)
    }
    if (this.tokensUsed > LIMITS.tokens) {
      checker.reporter.fail(
        'limit-exceeded',
        `the default arguments of all calls come to more than ${LIMITS.tokens} tokens`,
        call,
      )
    }
    if (this.open !== undefined) {
      this.open.tokens += tokens
      this.open.depth = Math.max(this.open.depth, depth + 1)
    }
    return value
  }

  private check(checker: Checker, syntax: ExpressionSyntax, type: Type): Expression {
    const outer = this.open
    const extent = (this.open = { tokens: syntax.end - syntax.start + 1, depth: 1 })
    const value = checkInitializer(checker, syntax, type)
    this.open = outer
    this.extents.set(value, extent)
    return value
  }
}
