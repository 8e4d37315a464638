import { LIMITS } from '../../diagnostics/limits.ts'
import type { Context } from './context.ts'
import { abbreviate, fitsIn64Bits, readInteger, unquote } from './literals.ts'
import type { LooseToken } from './locations.ts'
import { precedenceOf, Token } from './token.ts'

/** Conditions are computed in 64 bits, as in C. */
interface Value {
  number: bigint
  isUnsigned: boolean
}

/** Whether the condition of an `#if` holds. Its macros are expanded, and `defined` is replaced, already. */
export function evaluateCondition(context: Context, directive: LooseToken, tokens: readonly LooseToken[]): boolean {
  if (tokens.length === 0) context.fail('bad-directive', `#${directive.text} needs a condition`, directive)
  if (tokens.length === 1 && (tokens[0].text === '0' || tokens[0].text === '1')) return tokens[0].text === '1'
  return new Evaluator(context, tokens).whole()
}

class Evaluator {
  private readonly context: Context
  private readonly tokens: readonly LooseToken[]
  private index = 0
  private depth = 0

  constructor(context: Context, tokens: readonly LooseToken[]) {
    this.context = context
    this.tokens = tokens
  }

  whole(): boolean {
    const value = this.conditional(true)
    if (this.index < this.tokens.length) this.expected('an operator')
    return value.number !== 0n
  }

  /** An operand that `&&`, `||` or `?:` passes over is not live, and may divide by zero. */
  private conditional(isLive: boolean): Value {
    const condition = this.binary(1, isLive)
    if (this.peek() !== Token.Question) return condition
    this.index++
    this.enter()
    const holds = condition.number !== 0n
    const whenTrue = this.conditional(isLive && holds)
    this.expect(Token.Colon, "':'")
    const whenFalse = this.conditional(isLive && !holds)
    this.depth--
    return wrap((holds ? whenTrue : whenFalse).number, whenTrue.isUnsigned || whenFalse.isUnsigned)
  }

  private binary(lowest: number, isLive: boolean): Value {
    let left = this.unary(isLive)
    while (precedenceOf(this.peek()) >= lowest) {
      const operator = this.tokens[this.index++]
      const { kind } = operator
      const isSettled = kind === (left.number === 0n ? Token.AmpAmp : Token.PipePipe)
      const right = this.binary(precedenceOf(kind) + 1, isLive && !isSettled)
      if ((kind !== Token.Slash && kind !== Token.Percent) || right.number !== 0n) left = apply(kind, left, right)
      else if (isLive) this.context.fail('bad-directive', 'the condition divides by zero', operator)
    }
    return left
  }

  private unary(isLive: boolean): Value {
    const kind = this.peek()
    const isPrefix = kind === Token.Bang || kind === Token.Tilde || kind === Token.Plus || kind === Token.Minus
    if (!isPrefix && kind !== Token.LeftParen) return this.primary()
    this.index++
    this.enter()
    const operand = isPrefix ? this.unary(isLive) : this.conditional(isLive)
    this.depth--
    if (!isPrefix) this.expect(Token.RightParen, "')'")
    if (kind === Token.Bang) return truth(operand.number === 0n)
    if (kind === Token.Tilde) return wrap(~operand.number, operand.isUnsigned)
    return kind === Token.Minus ? wrap(-operand.number, operand.isUnsigned) : operand
  }

  private primary(): Value {
    const kind = this.peek()
    if (kind !== Token.Number && kind !== Token.Character && kind < Token.Identifier) this.expected('a value')
    const token = this.tokens[this.index++]
    if (kind === Token.Character) return wrap(BigInt(unquote(token.text).codePointAt(0) ?? 0), false)
    if (kind !== Token.Number) {
      if (this.peek() !== Token.LeftParen) return truth(kind === Token.True)
      this.context.fail('bad-directive', `'${token.text}' is not defined as a function-like macro`, token)
    }
    const integer = readInteger(token.text)
    if (integer === undefined || !fitsIn64Bits(integer.value)) {
      this.context.fail(
        'bad-directive',
        `a condition takes only 64-bit integers, not '${abbreviate(token.text)}'`,
        token,
      )
    }
    return wrap(integer.value, integer.isUnsigned || integer.value >> 63n !== 0n)
  }

  private peek(): Token {
    return this.index < this.tokens.length ? this.tokens[this.index].kind : Token.End
  }

  private enter(): void {
    if (++this.depth <= LIMITS.nesting) return
    const message = `the condition is nested more than ${LIMITS.nesting} deep`
    this.context.fail('limit-exceeded', message, this.tokens[this.index - 1])
  }

  private expect(kind: Token, what: string): void {
    if (this.peek() !== kind) this.expected(what)
    this.index++
  }

  private expected(what: string): never {
    const isAtEnd = this.index >= this.tokens.length
    const token = this.tokens[isAtEnd ? this.tokens.length - 1 : this.index]
    const message = `expected ${what} ${isAtEnd ? 'after' : 'before'} '${abbreviate(token.text)}' in the condition`
    this.context.fail('bad-directive', message, token)
  }
}

function wrap(number: bigint, isUnsigned: boolean): Value {
  return { number: isUnsigned ? BigInt.asUintN(64, number) : BigInt.asIntN(64, number), isUnsigned }
}

function truth(holds: boolean): Value {
  return { number: holds ? 1n : 0n, isUnsigned: false }
}

function apply(operator: Token, left: Value, right: Value): Value {
  const isUnsigned = left.isUnsigned || right.isUnsigned
  const a = wrap(left.number, isUnsigned).number
  const b = wrap(right.number, isUnsigned).number
  switch (operator) {
    case Token.PipePipe:
      return truth(a !== 0n || b !== 0n)
    case Token.AmpAmp:
      return truth(a !== 0n && b !== 0n)
    case Token.EqualEqual:
      return truth(a === b)
    case Token.BangEqual:
      return truth(a !== b)
    case Token.Less:
      return truth(a < b)
    case Token.LessEqual:
      return truth(a <= b)
    case Token.Greater:
      return truth(a > b)
    case Token.GreaterEqual:
      return truth(a >= b)
    case Token.Plus:
      return wrap(a + b, isUnsigned)
    case Token.Minus:
      return wrap(a - b, isUnsigned)
    case Token.Star:
      return wrap(a * b, isUnsigned)
    case Token.Slash:
      return wrap(a / b, isUnsigned)
    case Token.Percent:
      return wrap(a % b, isUnsigned)
    case Token.Amp:
      return wrap(a & b, isUnsigned)
    case Token.Pipe:
      return wrap(a | b, isUnsigned)
    case Token.Caret:
      return wrap(a ^ b, isUnsigned)
    default: {
      const count = b < 0n || b > 64n ? 64n : b
      return wrap(operator === Token.ShiftLeft ? left.number << count : left.number >> count, left.isUnsigned)
    }
  }
}
