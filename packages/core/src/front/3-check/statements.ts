import type { Span } from '../../diagnostics/span.ts'
import { BOOL, concrete, INT, type NumericType } from '../../hlsl/types/numeric.ts'
import { numericOf, typeName } from '../../hlsl/types/types.ts'
import { toScalar } from '../../ir/scalars.ts'
import { emptyList } from '../../lists.ts'
import type * as syntax from '../2-parse/syntax.ts'
import type { Checker } from './checker.ts'
import { checkAttributes, checkHint, checkUnrollCount } from './declarations/attributes.ts'
import { checkDeclaration } from './declarations/declarations.ts'
import { declareVariables } from './declarations/variables.ts'
import { coerce, coerceCondition } from './expressions/coerce.ts'
import { constantAt, requireConstant } from './expressions/constants.ts'
import { checkExpression } from './expressions/expressions.ts'
import { checkInitializer } from './expressions/initializers.ts'
import { findValue, Scope } from './scope.ts'
import type { BlockStatement, ControlHint, Expression, Statement, SwitchCase } from './tree.ts'
import { withRequirements } from './vulkan/attributes.ts'

const BRANCH_HINTS: readonly ControlHint[] = ['flatten', 'branch']
const LOOP_HINTS: readonly ControlHint[] = ['unroll', 'loop']

export function checkStatements(checker: Checker, statements: syntax.Statement[]): Statement[] {
  const checked = emptyList<Statement>()
  for (let i = 0; i < statements.length; i++) checked.push(checkStatement(checker, statements[i]))
  return checked
}

type StatementRules = {
  [Node in syntax.Statement as Node['kind']]: (checker: Checker, node: Node) => Statement
}

const RULES: StatementRules = {
  expression: checkExpressionStatement,
  variables: checkVariables,
  block: checkInOwnScope,
  if: checkInOwnScope,
  switch: checkInOwnScope,
  loop: (checker, node) => (outlivesLoop(checker, node) ? checkLoop(checker, node) : checkInOwnScope(checker, node)),
  return: checkReturn,
  break: checkJump,
  continue: checkJump,
  discard: checkJump,
  typedef: checkLocalDeclaration,
  using: checkLocalDeclaration,
  staticAssert: checkLocalDeclaration,
}

function checkStatement(checker: Checker, node: syntax.Statement): Statement {
  return RULES[node.kind](checker, node as never)
}

function checkExpressionStatement(checker: Checker, node: syntax.ExpressionStatementSyntax): Statement {
  let expression = checkExpression(checker, node.expression)
  if (node.attributes !== undefined)
    expression = withRequirements(checkAttributes(checker, node.attributes), expression)
  return { kind: 'expression', start: node.start, end: node.end, expression }
}

function checkVariables(checker: Checker, node: syntax.VariablesSyntax): Statement {
  return { kind: 'declaration', start: node.start, end: node.end, variables: declareVariables(checker, node) }
}

function checkLocalDeclaration(checker: Checker, node: syntax.Declaration): Statement {
  checkDeclaration(checker, node)
  return blockAt(node, [])
}

/** Whether the variables of a `for` stay in scope after it. In glslang they never go on hiding another. */
function outlivesLoop(checker: Checker, { form, initializer }: syntax.LoopSyntax): boolean {
  if (!checker.dialect.leaksLoopVariables || form !== 'for') return false
  if (!checker.dialect.restoresHiddenVariables || initializer?.kind !== 'variables') return true
  return initializer.declarators.every(({ name }) => findValue(checker.scope, name.text) === undefined)
}

function checkInOwnScope(checker: Checker, node: syntax.Statement): Statement {
  const outer = checker.scope
  checker.scope = new Scope(outer)
  let checked: Statement
  if (node.kind === 'block') checked = blockAt(node, checkStatements(checker, node.statements))
  else if (node.kind === 'if') checked = checkIf(checker, node)
  else if (node.kind === 'loop') checked = checkLoop(checker, node)
  else if (node.kind === 'switch') checked = checkSwitch(checker, node)
  else checked = checkStatement(checker, node)
  checker.scope = outer
  return checked
}

function blockAt({ start, end }: Span, statements: Statement[]): BlockStatement {
  return { kind: 'block', start, end, statements }
}

/** The value that a statement tests. A declaration in its place is added to `before`, which must run first. */
function checkTested(checker: Checker, node: syntax.ConditionSyntax, before: Statement[]): Expression {
  if (node.kind !== 'variables') return checkExpression(checker, node)
  const { start, end } = node
  const variables = declareVariables(checker, node)
  before.push({ kind: 'declaration', start, end, variables })
  if (variables.length !== 1) return checker.error('bad-statement', 'a condition declares one variable', node)
  return { kind: 'variable', type: variables[0].type, start, end, variable: variables[0] }
}

function after(before: Statement[], statement: Statement): Statement {
  return before.length === 0 ? statement : blockAt(statement, [...before, statement])
}

function checkIf(checker: Checker, node: syntax.IfSyntax): Statement {
  const before: Statement[] = []
  const hint = checkHint(checker, node.attributes, BRANCH_HINTS)
  const condition = coerceCondition(checker, checkTested(checker, node.condition, before))
  const whenTrue = checkInOwnScope(checker, node.whenTrue)
  const whenFalse = node.whenFalse === undefined ? undefined : checkInOwnScope(checker, node.whenFalse)
  return after(before, { kind: 'if', start: node.start, end: node.end, condition, whenTrue, whenFalse, hint })
}

function checkLoop(checker: Checker, node: syntax.LoopSyntax): Statement {
  const { start, end } = node
  const hint = checkHint(checker, node.attributes, LOOP_HINTS)
  const mostRounds = hint === 'unroll' ? checkUnrollCount(checker, node.attributes) : undefined
  let initializer: Statement | undefined
  if (node.initializer?.kind === 'variables') {
    const variables = declareVariables(checker, node.initializer, checker.dialect.leaksLoopVariables)
    initializer = { kind: 'declaration', start, end: node.initializer.end, variables }
  } else if (node.initializer !== undefined) {
    initializer = checkStatement(checker, node.initializer)
  }
  const before: Statement[] = []
  let condition = node.condition && coerceCondition(checker, checkTested(checker, node.condition, before))
  const step = node.step && checkExpression(checker, node.step)
  checker.loopDepth++
  let body = checkInOwnScope(checker, node.body)
  checker.loopDepth--
  if (condition !== undefined && before.length > 0) {
    // The variable that the condition declares is visible in the body, so the test moves in there.
    const leave: Statement = { kind: 'break', start, end }
    body = after(before, { kind: 'if', start, end, condition, whenTrue: body, whenFalse: leave, hint: 'none' })
    condition = constantAt(condition, BOOL, 1)
  }
  return {
    kind: 'loop',
    start,
    end,
    initializer,
    condition,
    testsFirst: node.form !== 'do',
    step,
    body,
    hint,
    mostRounds,
  }
}

function checkSwitch(checker: Checker, node: syntax.SwitchSyntax): Statement {
  const before: Statement[] = []
  const hint = checkHint(checker, node.attributes, BRANCH_HINTS)
  const tested = checkTested(checker, node.selector, before)
  const own = numericOf(tested.type)
  const type = own?.isInteger ? concrete(own.scalar) : INT
  const selector = coerce(checker, tested, type)

  const cases: SwitchCase[] = []
  const seen = new Set<number | bigint | 'default'>()
  checker.switchDepth++
  for (const { label, statements } of node.cases) {
    if (cases.at(-1)?.statements.length !== 0) cases.push({ values: [], isDefault: false, statements: [] })
    const current = cases[cases.length - 1]
    const value = label === undefined || label === 'default' ? label : checkLabel(checker, label, type)
    if (value !== undefined && seen.has(value)) {
      checker.error(
        'redefinition',
        `this switch already has the label '${value}'`,
        typeof label === 'object' ? label : node,
      )
    }
    if (value !== undefined) seen.add(value)
    if (value === 'default') current.isDefault = true
    else if (value !== undefined) current.values.push(value)
    for (const statement of statements) current.statements.push(checkStatement(checker, statement))
  }
  checker.switchDepth--
  return after(before, { kind: 'switch', start: node.start, end: node.end, selector, cases, hint })
}

function checkLabel(checker: Checker, label: syntax.Expression, type: NumericType): number | bigint | undefined {
  const value = requireConstant(checker, checkExpression(checker, label), 'a case label')
  return value === undefined ? undefined : toScalar(type, value)
}

function checkReturn(checker: Checker, node: syntax.ReturnSyntax): Statement {
  const { start, end } = node
  const { name, result } = checker.function!
  if (node.value === undefined) {
    if (result.type.kind !== 'void' && result.type.kind !== 'error') {
      checker.error('type-mismatch', `'${name}' must return a '${typeName(result.type)}'`, node)
    }
    return { kind: 'return', start, end, value: undefined }
  }
  if (result.type.kind !== 'void') {
    return { kind: 'return', start, end, value: checkInitializer(checker, node.value, result.type) }
  }
  const expression = checkExpression(checker, node.value)
  if (expression.type.kind !== 'void' && expression.type.kind !== 'error') {
    checker.error('type-mismatch', `'${name}' is 'void', so it cannot return a value`, node.value)
  }
  return after([{ kind: 'expression', start, end, expression }], { kind: 'return', start, end, value: undefined })
}

function checkJump(checker: Checker, node: syntax.JumpSyntax): Statement {
  if (node.kind === 'break' && checker.loopDepth + checker.switchDepth === 0) {
    checker.error('bad-statement', "'break' must be inside a loop or a switch", node)
  } else if (node.kind === 'continue' && checker.loopDepth === 0) {
    checker.error('bad-statement', "'continue' must be inside a loop", node)
  }
  return { kind: node.kind, start: node.start, end: node.end }
}
