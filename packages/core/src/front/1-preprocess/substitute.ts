import type { Context } from './context.ts'
import { abbreviate, escapeQuotes } from './literals.ts'
import { type Expansion, type LooseToken, looseToken } from './locations.ts'
import type { Macro, MacroTable } from './macros.ts'
import { Scanner } from './scanner.ts'
import { Token } from './token.ts'

/** One use of a macro, whose body is being filled in. */
export interface Invocation {
  readonly context: Context
  readonly macros: MacroTable
  readonly macro: Macro
  readonly expansion: Expansion
  readonly written: readonly LooseToken[][]
  /** The argument with its own macros expanded. */
  expanded(index: number): LooseToken[]
}

/** The text of tokens, with one space wherever there was any. */
export function spell(tokens: readonly LooseToken[], textOf = (token: LooseToken): string => token.text): string {
  let text = ''
  for (const token of tokens) text += (token.followsSpace && text !== '' ? ' ' : '') + textOf(token)
  return text
}

/** Replaces the parameters in `body`, and applies `#`, `##` and `__VA_OPT__`. */
export function substitute(invocation: Invocation, body: readonly LooseToken[]): LooseToken[] {
  const { context, macro, expansion, written } = invocation
  const isVariadic = macro.parameters?.isVariadic ?? false
  const result: LooseToken[] = []
  let isPasting = false
  let isLeftEmpty = false
  for (let i = 0; i < body.length; i++) {
    const token = body[i]
    if (token.kind === Token.HashHash) {
      isPasting = true
      continue
    }
    const isStringified = token.kind === Token.Hash && macro.parameters !== undefined
    const operand = isStringified ? (body[++i] ?? token) : token
    const parameter = operand.kind >= Token.Identifier ? macro.parameters?.indices.get(operand.text) : undefined
    let piece: readonly LooseToken[]
    if (parameter !== undefined) {
      const isPasted = isPasting || (i + 1 < body.length && body[i + 1].kind === Token.HashHash)
      const isWritten = isStringified || (isPasted && !context.expandsBeforePasting)
      piece = isWritten ? written[parameter] : invocation.expanded(parameter)
      // The common extension `, ## __VA_ARGS__` pastes nothing, and drops the comma if there are no arguments.
      if (isPasting && isVariadic && parameter === written.length - 1 && body[i - 2].kind === Token.Comma) {
        if (piece.length === 0) result.pop()
        isPasting = false
      }
    } else if (isVariadic && operand.text === '__VA_OPT__') {
      const close = endOfOption(context, body, i)
      const hasArguments = invocation.expanded(written.length - 1).length > 0
      piece = hasArguments ? substitute(invocation, body.slice(i + 2, close)) : []
      i = close
    } else if (isStringified) {
      return context.fail(
        'bad-directive',
        `'#' must be followed by a parameter of the macro '${expansion.name.text}'`,
        token,
      )
    } else {
      piece = [looseToken(token.kind, token.text, token.location, expansion, token.followsSpace)]
    }
    context.spend(piece.length + 1, expansion.name)
    if (isStringified) piece = [stringify(invocation, piece, token)]

    if (piece.length > 0) {
      const left = isPasting && !isLeftEmpty ? result.pop() : undefined
      if (left === undefined) result.push(withSpacing(piece[0], token.followsSpace))
      else paste(invocation, left, piece[0], token, result)
      for (let j = 1; j < piece.length; j++) result.push(piece[j])
    }
    isLeftEmpty = piece.length === 0 && (isLeftEmpty || !isPasting)
    isPasting = false
  }
  return result
}

export function withSpacing(token: LooseToken, followsSpace: boolean): LooseToken {
  if (token.followsSpace === followsSpace) return token
  return looseToken(token.kind, token.text, token.location, token.expansion, followsSpace, token.isPainted)
}

/** The index of the parenthesis that closes the `__VA_OPT__` at `start`. */
function endOfOption(context: Context, body: readonly LooseToken[], start: number): number {
  let depth = 0
  for (let i = start + 1; i < body.length && body[start + 1].kind === Token.LeftParen; i++) {
    if (body[i].text === '__VA_OPT__') context.fail('bad-directive', "'__VA_OPT__' cannot be nested", body[i])
    if (body[i].kind === Token.LeftParen) depth++
    if (body[i].kind === Token.RightParen && --depth === 0) return i
  }
  context.fail('bad-directive', "'__VA_OPT__' must be followed by tokens in parentheses", body[start])
}

function stringify({ context, expansion }: Invocation, tokens: readonly LooseToken[], hash: LooseToken): LooseToken {
  const text = spell(tokens, (token) => {
    context.spend(token.text.length, expansion.name)
    return token.kind === Token.String || token.kind === Token.Character ? escapeQuotes(token.text) : token.text
  })
  return looseToken(Token.String, `"${text}"`, hash.location, expansion, hash.followsSpace)
}

/** Shaders written for FXC paste things such as `v.##x`, so what makes no single token stays as it was. */
function paste(
  invocation: Invocation,
  left: LooseToken,
  right: LooseToken,
  at: LooseToken,
  result: LooseToken[],
): void {
  const { context, macros, expansion } = invocation
  const text = left.text + right.text
  context.spend(text.length, expansion.name)
  if (text.startsWith('//') || text.startsWith('/*')) {
    context.fail(
      'bad-directive',
      `pasting makes '${abbreviate(text)}', but a macro cannot make a comment`,
      expansion.name,
    )
  }
  // The tokens of the body belong to this expansion, and those of an argument do not.
  const unexpanded = [left, right].find((token) => token.expansion !== expansion && macros.find(token.text))
  const pastedMacro = unexpanded?.text ?? expansion.pastedMacros?.get(left.location)
  if (pastedMacro !== undefined && !context.expandsBeforePasting) {
    expansion.pastedMacros ??= new Map()
    expansion.pastedMacros.set(at.location, pastedMacro)
  }
  context.stream.pastedTexts.push(text)
  const scanner = new Scanner(text)
  const kind = scanner.next()
  if (scanner.offset < text.length) result.push(left, withSpacing(right, false))
  else result.push(looseToken(kind, scanner.spelling(kind), at.location, expansion, left.followsSpace))
}
