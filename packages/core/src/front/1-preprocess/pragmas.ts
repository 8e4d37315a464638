import type { Context } from './context.ts'
import type { LoadedFile } from './includes.ts'
import { unquote } from './literals.ts'
import type { LooseToken } from './locations.ts'
import type { MacroTable } from './macros.ts'
import { spell } from './substitute.ts'
import { Token } from './token.ts'

/** Acts on the tokens after `#pragma`. Those that are meant for other compilers are ignored, as in C. */
export function applyPragma(
  context: Context,
  macros: MacroTable,
  file: LoadedFile,
  tokens: readonly LooseToken[],
): void {
  if (tokens.length === 0) return
  const { stream } = context
  const name = tokens[0].text.toLowerCase()
  const argument = tokens[1]?.kind === Token.LeftParen && tokens[3]?.kind === Token.RightParen ? tokens[2] : undefined
  if (name === 'once') {
    file.isOnce = true
  } else if (name === 'push_macro' || name === 'pop_macro') {
    if (argument?.kind !== Token.String) return ignore(context, tokens, "a macro's name in quotes")
    if (name === 'push_macro') macros.push(unquote(argument.text))
    else macros.pop(unquote(argument.text))
  } else {
    stream.pragmas.push({
      position: stream.length,
      text: spell(tokens),
      where: context.span(tokens[0], tokens.at(-1)!),
    })
    if (name !== 'pack_matrix') return
    const order = argument?.text.toLowerCase()
    if (order !== 'row_major' && order !== 'column_major')
      return ignore(context, tokens, "'row_major' or 'column_major'")
    stream.matrixPackings.push({ position: stream.length, isRowMajor: order === 'row_major' })
  }
}

function ignore(context: Context, tokens: readonly LooseToken[], wanted: string): void {
  const message = `#pragma ${tokens[0].text} is ignored; it takes ${wanted} in parentheses`
  context.reporter.warn('ignored-pragma', message, context.span(tokens[0], tokens[tokens.length - 1]))
}
