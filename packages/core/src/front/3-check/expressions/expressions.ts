import type { Span } from '../../../diagnostics/span.ts'
import { builtinConstant, isIntrinsic } from '../../../hlsl/builtins/index.ts'
import { layoutOf } from '../../../hlsl/types/layout.ts'
import { builtinNameKind } from '../../../hlsl/types/names.ts'
import { BOOL, UINT } from '../../../hlsl/types/numeric.ts'
import { holdsObjects, STRING, typeName } from '../../../hlsl/types/types.ts'
import type * as syntax from '../../2-parse/syntax.ts'
import { type Checker, errorAt } from '../checker.ts'
import { requireValueType, resolveType } from '../declarations/type-syntax.ts'
import { builtinSpelling, lookUpType, lookUpValue, reportUnknown, spell, withinVulkanNamespace } from '../names.ts'
import type { ValueSymbol } from '../scope.ts'
import { instantiateTemplate } from '../templates/templates.ts'
import type { Expression, Variable } from '../tree.ts'
import { checkCall } from './calls.ts'
import { cast } from './coerce.ts'
import { constantAt } from './constants.ts'
import { checkInitializer } from './initializers.ts'
import { checkFloat, checkInteger } from './literals.ts'
import { checkIndex, checkMember, selectField } from './members.ts'
import { checkAssignment, checkBinary, checkConditional, checkIncrement, checkUnary } from './operators.ts'

type ExpressionRules = {
  [Node in syntax.Expression as Node['kind']]: (checker: Checker, node: Node) => Expression
}

const RULES: ExpressionRules = {
  name: checkName,
  member: (checker, node) => checkMember(checker, checkExpression(checker, node.object), node),
  binary: checkBinary,
  integer: checkInteger,
  float: checkFloat,
  call: checkCall,
  assignment: checkAssignment,
  index: checkIndex,
  unary: checkUnary,
  increment: checkIncrement,
  conditional: checkConditional,
  cast: checkCast,
  boolean: (_, node) => constantAt(node, BOOL, Number(node.value)),
  string: (_, { start, end, value }) => ({ kind: 'string', type: STRING, start, end, value }),
  this: (checker, node) => checkThis(checker, node, "'this'"),
  comma: checkComma,
  sizeof: checkSizeof,
  list: (checker, node) => checker.error('bad-initializer', 'a list in braces can only initialise a variable', node),
}

export function checkExpression(checker: Checker, node: syntax.Expression): Expression {
  const checked = RULES[node.kind](checker, node as never)
  checker.onExpression?.(node, checked)
  return checked
}

function checkComma(checker: Checker, node: syntax.CommaSyntax): Expression {
  const left = checkExpression(checker, node.left)
  const right = checkExpression(checker, node.right)
  return { kind: 'comma', type: right.type, start: node.start, end: node.end, left, right }
}

function checkName(checker: Checker, name: syntax.Name): Expression {
  const symbol = lookUpValue(checker, name)
  if (symbol !== undefined) return useSymbol(checker, symbol, name, name)
  const spelling = builtinSpelling(name)
  const value = builtinConstant(spelling)
  if (value !== undefined) return constantAt(name, UINT, value)
  if (isIntrinsic(spelling)) return reportUncalled(checker, name)
  if (lookUpType(checker, name) !== undefined || builtinNameKind(spelling) !== undefined) {
    return checker.error('bad-operand', `'${spell(name)}' is a type, not a value`, name)
  }
  const qualified = withinVulkanNamespace(checker, name)
  return qualified ? checkName(checker, qualified) : reportUnknown(checker, name, 'value')
}

/** The value of a name that was found. A field is one of `this`. */
export function useSymbol(checker: Checker, symbol: ValueSymbol, name: syntax.Name, span: Span): Expression {
  switch (symbol.kind) {
    case 'variable':
      return useVariable(checker, symbol.variable, span)
    case 'constant':
      return constantAt(span, symbol.type, symbol.value)
    case 'field':
      return selectField(checker, checkThis(checker, span, `the field '${name.text}'`), symbol, span)
    case 'functions':
      return reportUncalled(checker, name)
    case 'template': {
      const instance = instantiateTemplate(checker, symbol, name)
      return instance?.kind === 'variable' ? useVariable(checker, instance.variable, span) : errorAt(span)
    }
  }
}

function useVariable(checker: Checker, variable: Variable, span: Span): Expression {
  const { type, initializer, storage } = variable
  if (type.kind === 'string') {
    return initializer ?? checker.error('bad-operand', `the string '${variable.name}' has no value`, span)
  }
  const livesInFrame = (storage === 'local' || storage === 'parameter') && !variable.isConstant
  if (livesInFrame && !isWithin(variable, checker.functionSyntax)) {
    return checker.error('undeclared-name', `'${variable.name}' belongs to the function around this one`, span)
  }
  return { kind: 'variable', type, start: span.start, end: span.end, variable }
}

/** The methods of a local struct can see the names of the function around them, but not use its variables. */
function isWithin(variable: Variable, outer: Span | undefined): boolean {
  return outer !== undefined && variable.start >= outer.start && variable.end <= outer.end
}

function reportUncalled(checker: Checker, name: syntax.Name): Expression {
  return checker.error('bad-operand', `'${spell(name)}' is a function; call it with '(…)'`, name)
}

/** `what` is the subject of the message where there is no `this`. */
export function checkThis(checker: Checker, span: Span, what: string): Expression {
  const self = checker.function?.self
  if (self === undefined) return checker.error('bad-operand', `${what} needs an object, and there is none here`, span)
  return { kind: 'variable', type: self.type, start: span.start, end: span.end, variable: self }
}

function checkCast(checker: Checker, node: syntax.CastSyntax): Expression {
  const { type } = resolveType(checker, node.type)
  if (node.operand.kind === 'list') return checkInitializer(checker, node.operand, type)
  return cast(checker, checkExpression(checker, node.operand), type, node)
}

function checkSizeof(checker: Checker, node: syntax.SizeofSyntax): Expression {
  const { operand } = node
  const { type } = operand.kind === 'type' ? resolveType(checker, operand) : checkExpression(checker, operand)
  if (type.kind === 'error' || !requireValueType(checker, type, "the operand of 'sizeof'", operand))
    return errorAt(node)
  if (holdsObjects(type)) return checker.error('bad-operand', `'${typeName(type)}' has no size in bytes`, operand)
  return constantAt(node, UINT, layoutOf(type, 'packed', false).size)
}
