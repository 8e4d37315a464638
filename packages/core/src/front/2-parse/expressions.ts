import type { Position } from '../../diagnostics/span.ts'
import { denseTable } from '../../lists.ts'
import { precedenceOf, spellPunctuator, TO_ASSIGNMENT, Token, TOKEN_COUNT } from '../1-preprocess/token.ts'
import { limitHeight } from './height.ts'
import { parseCharacter, parseNumber, parseString } from './literals.ts'
import { isTypeAlone, startsCast } from './lookahead.ts'
import { NameUse, parseName } from './names.ts'
import type { Parser } from './parser.ts'
import type { ArithmeticOperator, BinaryOperator, Expression, ListSyntax, UnarySyntax } from './syntax.ts'
import { parseSignedName, parseTypeAlone } from './types.ts'

/** An outermost expression, which may hold the comma operator. */
export function parseFullExpression(p: Parser): Expression {
  return limitHeight(p, parseComma(p))
}

/** An outermost expression that a comma ends, such as an initialiser. */
export function parseValue(p: Parser): Expression {
  return limitHeight(p, parseAssignment(p))
}

/** An expression that `=`, `>` or a comma ends. */
export function parseTemplateValue(p: Parser): Expression {
  const { at } = p
  return limitHeight(p, parseConditional(p, at, parseBinary(p, at, parseUnary(p), 1, true), true))
}

function parseComma(p: Parser): Expression {
  const start = p.at
  let left = parseAssignment(p)
  while (p.kinds[p.at] === Token.Comma) {
    p.at++
    const right = parseAssignment(p)
    left = { kind: 'comma', start, end: p.at - 1, left, right }
  }
  return left
}

function parseAssignment(p: Parser): Expression {
  const { kinds } = p
  const start = p.at
  if (kinds[start] === Token.LeftBrace) return parseList(p)
  let target = parseUnary(p)
  let kind = kinds[p.at]
  if (kind <= Token.Comma) return target
  if (kind <= Token.ShiftRight) {
    target = parseConditional(p, start, parseBinary(p, start, target, 1, false), false)
    kind = kinds[p.at]
  }
  if (kind < Token.PlusEqual || kind > Token.Equal) return target
  const operator = kind === Token.Equal ? undefined : (spellPunctuator(kind - TO_ASSIGNMENT) as ArithmeticOperator)
  p.at++
  p.descend()
  const value = parseAssignment(p)
  p.depth--
  return { kind: 'assignment', start, end: p.at - 1, operator, target, value }
}

function parseConditional(p: Parser, start: Position, condition: Expression, inAngles: boolean): Expression {
  if (p.kinds[p.at] !== Token.Question) return condition
  p.at++
  p.descend()
  const whenTrue = parseComma(p)
  p.expect(Token.Colon)
  const whenFalse = inAngles ? parseTemplateValue(p) : parseAssignment(p)
  p.depth--
  return { kind: 'conditional', start, end: p.at - 1, condition, whenTrue, whenFalse }
}

/** Takes the operators after `left` that bind at least as tightly as `lowest`. */
function parseBinary(p: Parser, start: Position, left: Expression, lowest: number, inAngles: boolean): Expression {
  const { kinds } = p
  for (;;) {
    const operatorAt = p.at
    const kind = kinds[operatorAt]
    const precedence = precedenceOf(kind)
    if (precedence < lowest) return left
    if ((kind === Token.Greater || kind === Token.ShiftRight) && inAngles) return left
    p.at++
    let right = parseUnary(p)
    if (precedenceOf(kinds[p.at]) > precedence) {
      p.descend()
      right = parseBinary(p, operatorAt + 1, right, precedence + 1, inAngles)
      p.depth--
    }
    const operator = spellPunctuator(kind) as BinaryOperator
    left = { kind: 'binary', start, end: p.at - 1, operator, operatorAt, left, right }
  }
}

/** By first token. A prefix operator leaves no postfix one after it, since its operand takes those. */
const OPERAND_RULES = denseTable<(p: Parser) => Expression>(TOKEN_COUNT, parseRarePrimary, {
  [Token.Identifier]: parseName,
  [Token.ColonColon]: parseName,
  [Token.Operator]: parseName,
  [Token.Number]: parseNumber,
  [Token.LeftParen]: parseParenthesized,
  [Token.Minus]: parsePrefix,
  [Token.Plus]: parsePrefix,
  [Token.Bang]: parsePrefix,
  [Token.Tilde]: parsePrefix,
  [Token.PlusPlus]: parsePrefixIncrement,
  [Token.MinusMinus]: parsePrefixIncrement,
  [Token.Sizeof]: parseSizeof,
})

function parseUnary(p: Parser): Expression {
  const { kinds, at: start } = p
  let operand = OPERAND_RULES[kinds[start]](p)
  for (;;) {
    const postfix = POSTFIX_RULES[kinds[p.at]]
    if (postfix === undefined) return operand
    operand = postfix(p, start, operand)
  }
}

function parsePrefix(p: Parser): Expression {
  const start = p.at++
  const operator = spellPunctuator(p.kinds[start]) as UnarySyntax['operator']
  const operand = parseOperand(p)
  return { kind: 'unary', start, end: p.at - 1, operator, operand }
}

function parsePrefixIncrement(p: Parser): Expression {
  const start = p.at++
  const operator = p.kinds[start] === Token.PlusPlus ? '++' : '--'
  const operand = parseOperand(p)
  return { kind: 'increment', start, end: p.at - 1, operator, isPrefix: true, operand }
}

function parseRarePrimary(p: Parser): Expression {
  const start = p.at
  const kind = p.kinds[start]
  switch (kind) {
    case Token.True:
    case Token.False:
      return { kind: 'boolean', start, end: p.at++, value: kind === Token.True }
    case Token.This:
      return { kind: 'this', start, end: p.at++ }
    case Token.String:
      return parseString(p)
    case Token.Character:
      return parseCharacter(p)
    case Token.Signedness:
      return parseSignedName(p)
    case Token.Typename:
      p.at++
      return parseName(p, NameUse.Type)
    default:
      return p.missingExpression()
  }
}

function parseOperand(p: Parser): Expression {
  p.descend()
  const operand = parseUnary(p)
  p.depth--
  return operand
}

function parseParenthesized(p: Parser): Expression {
  if (startsCast(p)) return parseCast(p)
  const open = p.at++
  p.descend()
  const inner = parseComma(p)
  p.depth--
  p.close(Token.RightParen, open)
  return inner
}

function parseCast(p: Parser): Expression {
  const start = p.at++
  const type = parseTypeAlone(p)
  p.close(Token.RightParen, start)
  const operand = parseOperand(p)
  return { kind: 'cast', start, end: p.at - 1, type, operand }
}

function parseSizeof(p: Parser): Expression {
  const start = p.at++
  if (p.kinds[p.at] !== Token.LeftParen || !isTypeAlone(p, p.at + 1)) {
    const operand = parseOperand(p)
    return { kind: 'sizeof', start, end: p.at - 1, operand }
  }
  p.at++
  const operand = parseTypeAlone(p)
  return { kind: 'sizeof', start, end: p.close(Token.RightParen, start + 1), operand }
}

/** Gives `object` with the operator at `p.at` applied to it. */
type PostfixRule = (p: Parser, start: Position, object: Expression) => Expression

const POSTFIX_RULES = denseTable<PostfixRule | undefined>(TOKEN_COUNT, undefined, {
  [Token.Dot]: parseMember,
  [Token.LeftParen]: parseCall,
  [Token.LeftBracket]: parseIndex,
  [Token.PlusPlus]: parsePostfixIncrement,
  [Token.MinusMinus]: parsePostfixIncrement,
})

function parseMember(p: Parser, start: Position, object: Expression): Expression {
  p.at++
  const name = parseName(p, NameUse.Member)
  return { kind: 'member', start, end: name.end, object, name }
}

function parseCall(p: Parser, start: Position, callee: Expression): Expression {
  const list = parseArguments(p)
  return { kind: 'call', start, end: p.at - 1, callee, arguments: list }
}

function parseIndex(p: Parser, start: Position, object: Expression): Expression {
  const open = p.at++
  p.descend()
  const index = parseComma(p)
  p.depth--
  return { kind: 'index', start, end: p.close(Token.RightBracket, open), object, index }
}

function parsePostfixIncrement(p: Parser, start: Position, operand: Expression): Expression {
  const operator = p.kinds[p.at] === Token.PlusPlus ? '++' : '--'
  return { kind: 'increment', start, end: p.at++, operator, isPrefix: false, operand }
}

/** From `(` to `)`. */
export function parseArguments(p: Parser): Expression[] {
  const open = p.at++
  if (p.accept(Token.RightParen)) return []
  p.descend()
  const list = [parseAssignment(p)]
  while (p.accept(Token.Comma)) list.push(parseAssignment(p))
  p.depth--
  p.close(Token.RightParen, open)
  return list
}

function parseList(p: Parser): ListSyntax {
  const start = p.at++
  const elements: Expression[] = []
  p.descend()
  while (p.kinds[p.at] !== Token.RightBrace) {
    elements.push(parseAssignment(p))
    if (!p.accept(Token.Comma)) break
  }
  p.depth--
  return { kind: 'list', start, end: p.close(Token.RightBrace, start), elements }
}
