/** Constant expressions: which they are, and their values where the language needs one. */
import { LIMITS } from '../../../diagnostics/limits.ts'
import type { Span } from '../../../diagnostics/span.ts'
import { holdsOpaque, numericOf, type Type, typeName } from '../../../hlsl/types/types.ts'
import type { Checker } from '../checker.ts'
import { adoptConstGlobals } from '../declarations/const-globals.ts'
import type { ConstantExpression, Expression, Variable } from '../tree.ts'

export function constantAt(span: Span, type: Type, value: number | bigint): ConstantExpression {
  return { kind: 'constant', type, start: span.start, end: span.end, value }
}

/** How deep evaluating it would go, through the constants that it names; `Infinity` if it is not constant. */
export function constantDepth(checker: Checker, node: Expression): number {
  return DEPTH_RULES[node.kind]?.(checker, node as never) ?? Infinity
}

type DepthRules = { [Node in Expression as Node['kind']]?: (checker: Checker, node: Node) => number }

const DEPTH_RULES: DepthRules = {
  constant: () => 0,
  variable: (checker, { variable }) =>
    variable.isConstant ? (checker.constantDepths.get(variable) ?? 0) + 1 : Infinity,
  field: (checker, { object }) => constantDepth(checker, object) + 1,
  swizzle: (checker, { object }) => constantDepth(checker, object) + 1,
  convert: (checker, { operand }) => constantDepth(checker, operand) + 1,
  unary: (checker, { operand }) => constantDepth(checker, operand) + 1,
  index: (checker, { index, object }) => deepest(checker, [index, object]),
  binary: (checker, { left, right }) => deepest(checker, [right, left]),
  shortCircuit: (checker, { left, right }) => deepest(checker, [right, left]),
  conditional: (checker, { condition, whenTrue, whenFalse }) => deepest(checker, [condition, whenTrue, whenFalse]),
  construct: (checker, node) => deepest(checker, node.arguments),
  builtinCall: (checker, node) =>
    node.builtin.isFoldable && node.object === undefined ? deepest(checker, node.arguments) : Infinity,
}

function deepest(checker: Checker, nodes: Expression[]): number {
  let depth = 0
  for (let i = 0; i < nodes.length && depth !== Infinity; i++) depth = Math.max(depth, constantDepth(checker, nodes[i]))
  return depth + 1
}

export function isConstantDepth(depth: number): boolean {
  return depth <= LIMITS.chainLength
}

/** The value of a scalar that needs no evaluating: a constant, or the name of one. */
export function knownValue(node: Expression): number | bigint | undefined {
  const source = node.kind === 'variable' && node.variable.isConstant ? node.variable.initializer! : node
  return source.kind === 'constant' ? source.value : undefined
}

export function constantValue(checker: Checker, node: Expression): number | bigint | undefined {
  const known = knownValue(node)
  if (known !== undefined || numericOf(node.type)?.size !== 1) return known
  return isConstantDepth(constantDepth(checker, node)) ? checker.evaluate(node)?.[0] : undefined
}

/** `what` is the subject of the message, such as "an array's size". */
export function requireConstant(checker: Checker, node: Expression, what: string): number | bigint | undefined {
  const value = constantValue(checker, node)
  if (value === undefined && adoptConstGlobals(checker)) return requireConstant(checker, node, what)
  if (value === undefined && node.type.kind !== 'error') {
    checker.error('not-constant', `${what} must be a constant scalar${whyNotConstant(node)}`, node)
  }
  return value
}

function whyNotConstant(node: Expression): string {
  if (node.kind !== 'variable') return ''
  const { name, storage, initializer } = node.variable
  if (storage === 'specConstant') return `; '${name}' is a specialization constant, whose value the application sets`
  const isMeantAsConstant = storage === 'uniform' && initializer !== undefined
  return isMeantAsConstant ? `; '${name}' is a uniform unless it is declared 'static const'` : ''
}

export function requireInteger(checker: Checker, node: Expression, what: string): number | undefined {
  const value = requireConstant(checker, node, what)
  if (value === undefined) return undefined
  if (numericOf(node.type)?.class !== 'float') return Number(value)
  if (checker.dialect.takesWholeFloatsAsIntegers && Number.isInteger(value)) return Number(value)
  checker.error('type-mismatch', `${what} must be an integer, not '${typeName(node.type)}'`, node)
  return undefined
}

export function noteIfConstant(checker: Checker, variable: Variable, value: Expression): void {
  if (numericOf(variable.type)?.shape === 'scalar') {
    const known = constantValue(checker, value)
    if (known !== undefined) variable.initializer = constantAt(value, variable.type, known)
    variable.isConstant = known !== undefined
  } else {
    const depth = constantDepth(checker, value)
    checker.constantDepths.set(variable, depth)
    variable.isConstant = isConstantDepth(depth) && !holdsOpaque(variable.type)
  }
}
