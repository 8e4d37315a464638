import type { Position } from '../../diagnostics/span.ts'
import { Token } from '../1-preprocess/token.ts'
import { parseValue } from './expressions.ts'
import type { Parser } from './parser.ts'
import { parseItems } from './recovery.ts'
import { parseKeywordCondition, parseStatement } from './statements.ts'
import type { AttributeSyntax, CaseSyntax, Statement, SwitchSyntax } from './syntax.ts'

/** A case whose end is not known yet. */
type OpenCase = { -readonly [Key in keyof CaseSyntax]: CaseSyntax[Key] }

export function parseSwitch(p: Parser, start: Position, attributes: readonly AttributeSyntax[]): SwitchSyntax {
  const outer = p.scopes.enterBlock()
  const selector = parseKeywordCondition(p)
  const open = p.at
  const cases: OpenCase[] = []
  p.descend()
  if (p.accept(Token.LeftBrace)) {
    parseItems(p, cases, addToCases)
    p.close(Token.RightBrace, open)
  } else {
    while (isLabel(p)) addToCases(p, cases)
    addToCases(p, cases)
  }
  p.depth--
  p.scopes.leave(outer)
  return { kind: 'switch', start, end: p.at - 1, attributes, selector, cases }
}

function isLabel({ kinds, at }: Parser): boolean {
  return kinds[at] === Token.Case || kinds[at] === Token.Default
}

function addToCases(p: Parser, cases: OpenCase[]): void {
  const start = p.at
  if (isLabel(p)) {
    const label = p.kinds[p.at++] === Token.Case ? parseValue(p) : 'default'
    cases.push({ start, end: p.expect(Token.Colon), label, statements: [] })
    return
  }
  if (p.kinds[start] === Token.LeftBrace) addBlock(p, cases)
  else addToLastCase(cases, parseStatement(p))
}

function addToLastCase(cases: OpenCase[], statement: Statement): void {
  const { start, end } = statement
  if (cases.length === 0) cases.push({ start, end, label: undefined, statements: [] })
  const last = cases[cases.length - 1]
  last.statements.push(statement)
  last.end = end
}

/** A block may have labels of the switch within it. It is then cut into one block for each. */
function addBlock(p: Parser, cases: OpenCase[]): void {
  const open = p.at++
  const outer = p.scopes.enterBlock()
  p.descend()
  const parts = parseItems<OpenCase[]>(p, [], addToCases)
  p.depth--
  p.scopes.leave(outer)
  const close = p.close(Token.RightBrace, open)
  for (const part of parts) {
    const { label, statements } = part
    const isLast = part === parts[parts.length - 1]
    const declaration = isLast ? undefined : statements.find(isDeclaration)
    if (declaration !== undefined) {
      const message = 'a declaration before a label in the same inner block is not supported; close the block first'
      p.reporter.error('unsupported', message, declaration)
    }
    if (label !== undefined) cases.push({ start: part.start, end: part.end, label, statements: [] })
    if (statements.length === 0) continue
    addToLastCase(cases, {
      kind: 'block',
      start: label === undefined ? open : part.start,
      end: isLast ? close : part.end,
      statements,
    })
  }
}

function isDeclaration({ kind }: Statement): boolean {
  return kind === 'variables' || kind === 'typedef' || kind === 'using'
}
