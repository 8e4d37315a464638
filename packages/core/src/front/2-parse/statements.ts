import { LIMITS } from '../../diagnostics/limits.ts'
import type { Position } from '../../diagnostics/span.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { Token } from '../1-preprocess/token.ts'
import { type DeclarationHead, parseAttributesInto } from './attributes.ts'
import { parseStaticAssert, parseUsing } from './declarations.ts'
import { parseFullExpression } from './expressions.ts'
import { parseFunction } from './functions.ts'
import { isTypeAlone, startsDeclaration } from './lookahead.ts'
import { NONE, type Parser } from './parser.ts'
import { parseItems } from './recovery.ts'
import { parseSwitch } from './switches.ts'
import type {
  AttributeSyntax,
  BlockSyntax,
  ConditionSyntax,
  Expression,
  ExpressionStatementSyntax,
  IfSyntax,
  LoopSyntax,
  Name,
  Statement,
  TypeSyntax,
} from './syntax.ts'
import { parseHead, parseType } from './types.ts'
import { parseBareType, parseDeclarator, parseDeclaredName, parseTypedef, parseVariables } from './variables.ts'

type Attributes = readonly AttributeSyntax[]

export function parseBlock(p: Parser): BlockSyntax {
  const start = p.at++
  const outer = p.scopes.enterBlock()
  p.descend()
  const statements = parseItems<Statement[]>(p, [], addStatement)
  p.depth--
  p.scopes.leave(outer)
  return { kind: 'block', start, end: p.close(Token.RightBrace, start), statements }
}

function addStatement(p: Parser, statements: Statement[]): void {
  statements.push(parseStatement(p))
}

/** The body of an `if` or a loop, which is a scope even without braces. */
function parseBody(p: Parser): Statement {
  if (p.kinds[p.at] === Token.LeftBrace) return parseBlock(p)
  const outer = p.scopes.enterBlock()
  p.descend()
  const body = parseStatement(p)
  p.depth--
  p.scopes.leave(outer)
  return body
}

export function parseStatement(p: Parser): Statement {
  const start = p.at
  if (p.kinds[start] === Token.Identifier) return parseSimpleStatement(p)
  const attributes = parseAttributes(p)
  const kind = p.kinds[p.at]
  switch (kind) {
    case Token.If:
      return parseIf(p, start, attributes)
    case Token.Return: {
      p.at++
      const value =
        p.kinds[p.at] === Token.Semicolon || p.kinds[p.at] === Token.RightBrace ? undefined : parseFullExpression(p)
      return { kind: 'return', start, end: p.endStatement(), value }
    }
    case Token.LeftBrace:
      return parseBlock(p)
    case Token.For:
    case Token.While:
    case Token.Do:
      return parseLoop(p, start, attributes)
    case Token.Switch:
      return parseSwitch(p, start, attributes)
    case Token.Break:
    case Token.Continue:
    case Token.Discard:
      p.at++
      return {
        kind: kind === Token.Break ? 'break' : kind === Token.Continue ? 'continue' : 'discard',
        start,
        end: p.endStatement(),
      }
    case Token.Semicolon:
      return { kind: 'block', start, end: p.at++, statements: [] }
    case Token.Using:
      return parseUsing(p, attributes)
    case Token.StaticAssert:
      return parseStaticAssert(p)
    case Token.Case:
    case Token.Default:
      return p.abandon(
        'bad-statement',
        `'${p.textAt(p.at)}' must stand in a switch, outside any 'if' or loop within it`,
        p.at,
      )
    case Token.Else:
      return p.abandon('syntax', "this 'else' has no 'if' before it", p.at)
    case Token.BufferBlock:
    case Token.Namespace:
    case Token.Template:
      return p.abandon('syntax', `'${p.textAt(p.at)}' cannot stand within a function`, p.at)
    default:
      if (kind !== Token.Typedef && !startsDeclaration(p)) {
        return attributes.length === 0 ? parseExpressionStatement(p) : { ...parseExpressionStatement(p), attributes }
      }
      // The attributes are the declaration's, so they are read again as a part of it.
      p.at = start
      return parseLocalDeclaration(p)
  }
}

function parseAttributes(p: Parser): Attributes {
  if (p.kinds[p.at] !== Token.LeftBracket) return NONE
  const head: DeclarationHead = { start: p.at, attributes: NONE, modifiers: Modifier.None }
  parseAttributesInto(p, head)
  return head.attributes
}

function parseSimpleStatement(p: Parser): Statement {
  return startsDeclaration(p) ? parseLocalDeclaration(p) : parseExpressionStatement(p)
}

function parseExpressionStatement(p: Parser): ExpressionStatementSyntax {
  const start = p.at
  const expression = parseFullExpression(p)
  return { kind: 'expression', start, end: p.endStatement(), expression }
}

function parseLocalDeclaration(p: Parser): Statement {
  const head = parseHead(p)
  if (p.kinds[p.at] === Token.Typedef) return parseTypedef(p, head)
  const type = parseType(p, head)
  const bare = parseBareType(p, head, type)
  if (bare !== undefined) return bare
  const name = parseDeclaredName(p)
  if (p.kinds[p.at] !== Token.LeftParen) return parseVariables(p, head, type, name)
  return parseLocalPrototype(p, head, type, name)
}

/** It leaves an empty statement in its place. */
function parseLocalPrototype(p: Parser, head: DeclarationHead, type: TypeSyntax, name: Name): Statement {
  const open = p.at++
  const hasParameters =
    p.kinds[p.at] === Token.RightParen ||
    p.kinds[p.at] === Token.LeftBracket ||
    startsDeclaration(p) ||
    isTypeAlone(p, p.at)
  if (!hasParameters)
    p.abandon('syntax', `expected '=' after '${name.text}'; HLSL initialises a variable only with '='`, open)
  p.at = open
  const prototype = parseFunction(p, head, type, name)
  // A brace is most likely missing above, and then all that follows would be misread.
  if (prototype.body !== undefined)
    p.reporter.fail('syntax', `the function '${name.text}' is within another; is a '}' missing before it?`, name)
  p.localPrototypes.push(prototype)
  return { kind: 'block', start: head.start, end: prototype.end, statements: [] }
}

function parseCondition(p: Parser): ConditionSyntax {
  if (!startsDeclaration(p)) return parseFullExpression(p)
  const head = parseHead(p)
  const type = parseType(p, head)
  const declarator = parseDeclarator(p, head, parseDeclaredName(p))
  if (declarator.initializer === undefined) p.expected("'='")
  return {
    kind: 'variables',
    start: head.start,
    end: p.at - 1,
    attributes: head.attributes,
    type,
    declarators: [declarator],
  }
}

/** From the keyword to the closing parenthesis. */
export function parseKeywordCondition(p: Parser): ConditionSyntax {
  p.at++
  const open = p.expect(Token.LeftParen)
  const condition = parseCondition(p)
  p.close(Token.RightParen, open)
  return condition
}

/** A chain of `else if` is read by a loop, so that it may be far longer than the limit on nesting. */
function parseIf(p: Parser, start: Position, attributes: Attributes): IfSyntax {
  const { chainDepth } = p
  const outer = p.scopes.enterBlock()
  const first = parseBranch(p, start, attributes)
  let last = first
  while (p.accept(Token.Else)) {
    const next = p.at
    const nextAttributes = parseAttributes(p)
    if (p.kinds[p.at] !== Token.If) {
      p.at = next
      last.whenFalse = parseBody(p)
      break
    }
    if (++p.chainDepth >= LIMITS.chainLength) {
      p.reporter.fail('limit-exceeded', `the 'else if' chain has more than ${LIMITS.chainLength} branches`, p.at)
    }
    last = last.whenFalse = parseBranch(p, next, nextAttributes)
  }
  for (let branch = first; ; branch = branch.whenFalse as OpenIf) {
    branch.end = p.at - 1
    if (branch === last) break
  }
  p.chainDepth = chainDepth
  p.scopes.leave(outer)
  return first
}

/** An `if` whose end is not known yet. */
type OpenIf = { -readonly [Key in keyof IfSyntax]: IfSyntax[Key] }

function parseBranch(p: Parser, start: Position, attributes: Attributes): OpenIf {
  const condition = parseKeywordCondition(p)
  p.chainDepth++
  const whenTrue = parseBody(p)
  p.chainDepth--
  return { kind: 'if', start, end: start, attributes, condition, whenTrue, whenFalse: undefined }
}

function parseLoop(p: Parser, start: Position, attributes: Attributes): LoopSyntax {
  const { kinds } = p
  const form = kinds[p.at] === Token.For ? 'for' : kinds[p.at] === Token.While ? 'while' : 'do'
  const outer = p.scopes.enterBlock()
  let initializer: Statement | undefined
  let condition: ConditionSyntax | undefined
  let step: Expression | undefined
  if (form === 'while') condition = parseKeywordCondition(p)
  else p.at++
  if (form === 'for') {
    const open = p.expect(Token.LeftParen)
    if (!p.accept(Token.Semicolon)) initializer = parseSimpleStatement(p)
    if (kinds[p.at] !== Token.Semicolon) condition = parseCondition(p)
    p.expect(Token.Semicolon)
    if (kinds[p.at] !== Token.RightParen) step = parseFullExpression(p)
    p.close(Token.RightParen, open)
  }
  const body = parseBody(p)
  if (form === 'do') {
    if (!p.accept(Token.While)) p.expected("'while'")
    const open = p.expect(Token.LeftParen)
    condition = parseFullExpression(p)
    p.close(Token.RightParen, open)
    p.endStatement()
  }
  p.scopes.leave(outer)
  return { kind: 'loop', start, end: p.at - 1, form, attributes, initializer, condition, step, body }
}
