/** The text of expressions, with the parentheses that WGSL's grammar asks for. GLSL's asks for no more. */

export enum Precedence {
  Primary,
  Unary,
  Multiplicative,
  Additive,
  Comparison,
  // WGSL lets none of these mix with another.
  Shift,
  BitwiseAnd,
  BitwiseOr,
  BitwiseXor,
  LogicalAnd,
  LogicalOr,
  Conditional,
}

/** The operators of an expression that WGSL may take for the brackets of a template. */
export enum Angles {
  None = 0,
  Opening = 1,
  Closing = 2,
}

export interface Expression {
  readonly text: string
  readonly precedence: Precedence
  /** Those that stand within no parentheses. */
  readonly angles: Angles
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

const OPERATOR_ANGLES: Record<string, Angles | undefined> = {
  '<': Angles.Opening,
  '>': Angles.Closing,
  '>=': Angles.Closing,
  '>>': Angles.Closing,
}

export function primary(text: string): Expression {
  return { text, precedence: Precedence.Primary, angles: Angles.None }
}

function within({ text, precedence }: Expression, loosest: Precedence): string {
  return precedence <= loosest ? text : `(${text})`
}

export function postfix(base: Expression, suffix: string): Expression {
  return primary(within(base, Precedence.Primary) + suffix)
}

export function unary(operator: string, operand: Expression): Expression {
  return { text: operator + within(operand, Precedence.Primary), precedence: Precedence.Unary, angles: Angles.None }
}

export function binary(operator: string, left: Expression, right: Expression): Expression {
  const precedence = BINARY_PRECEDENCES[operator]
  let loosest: Precedence = precedence - 1
  if (precedence >= Precedence.LogicalAnd) loosest = Precedence.Comparison
  else if (precedence >= Precedence.Shift) loosest = Precedence.Unary
  const chains =
    left.precedence === precedence && precedence !== Precedence.Comparison && precedence !== Precedence.Shift
  let angles = OPERATOR_ANGLES[operator] ?? Angles.None
  if (chains || left.precedence <= loosest) angles |= left.angles
  if (right.precedence <= loosest) angles |= right.angles
  const text = `${chains ? left.text : within(left, loosest)} ${operator} ${within(right, loosest)}`
  return { text, precedence, angles }
}

export function conditional(condition: Expression, whenTrue: Expression, whenFalse: Expression): Expression {
  const loosest = Precedence.LogicalOr
  const text = `${within(condition, loosest)} ? ${within(whenTrue, loosest)} : ${whenFalse.text}`
  return { text, precedence: Precedence.Conditional, angles: Angles.None }
}

export function call(callee: string, parts: Expression[]): Expression {
  let text = ''
  for (const part of parts) text = text === '' ? part.text : `${text}, ${part.text}`
  return primary(`${callee}(${text})`)
}
