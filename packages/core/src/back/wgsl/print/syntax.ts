/** The text of expressions, with just the parentheses that WGSL's grammar asks for. */

export enum Precedence {
  Primary,
  Unary,
  Multiplicative,
  Additive,
  Comparison,
  // The grammar lets none of these mix with another.
  Shift,
  BitwiseAnd,
  BitwiseOr,
  BitwiseXor,
  LogicalAnd,
  LogicalOr,
}

export interface Expression {
  readonly text: string
  readonly precedence: Precedence
}

const BINARY_PRECEDENCES: Record<string, Precedence> = {
  '*': Precedence.Multiplicative,
  '/': Precedence.Multiplicative,
  '%': Precedence.Multiplicative,
  '+': Precedence.Additive,
  '-': Precedence.Additive,
  '==': Precedence.Comparison,
  '!=': Precedence.Comparison,
  '<': Precedence.Comparison,
  '<=': Precedence.Comparison,
  '>': Precedence.Comparison,
  '>=': Precedence.Comparison,
  '<<': Precedence.Shift,
  '>>': Precedence.Shift,
  '&': Precedence.BitwiseAnd,
  '|': Precedence.BitwiseOr,
  '^': Precedence.BitwiseXor,
  '&&': Precedence.LogicalAnd,
  '||': Precedence.LogicalOr,
}

export function primary(text: string): Expression {
  return { text, precedence: Precedence.Primary }
}

function within({ text, precedence }: Expression, loosest: Precedence): string {
  return precedence <= loosest ? text : `(${text})`
}

export function postfix(base: Expression, suffix: string): Expression {
  return primary(within(base, Precedence.Primary) + suffix)
}

export function unary(operator: string, operand: Expression): Expression {
  return { text: operator + within(operand, Precedence.Primary), precedence: Precedence.Unary }
}

export function binary(operator: string, left: Expression, right: Expression): Expression {
  const precedence = BINARY_PRECEDENCES[operator]
  let loosest: Precedence = precedence - 1
  if (precedence >= Precedence.LogicalAnd) loosest = Precedence.Comparison
  else if (precedence >= Precedence.Shift) loosest = Precedence.Unary
  const chains =
    left.precedence === precedence && precedence !== Precedence.Comparison && precedence !== Precedence.Shift
  return { text: `${chains ? left.text : within(left, loosest)} ${operator} ${within(right, loosest)}`, precedence }
}

export function call(callee: string, parts: Expression[]): Expression {
  let text = ''
  let closesTemplate = false
  for (let i = parts.length - 1; i >= 0; i--) {
    const part = parts[i]
    const isLoose = part.precedence >= Precedence.Comparison
    // In `f(a < b, c > d)`, WGSL would take `<b, c>` for template arguments.
    const own = closesTemplate && isLoose && part.text.includes(' < ') ? `(${part.text})` : part.text
    closesTemplate ||= isLoose && part.text.includes(' >')
    text = text === '' ? own : `${own}, ${text}`
  }
  return primary(`${callee}(${text})`)
}
