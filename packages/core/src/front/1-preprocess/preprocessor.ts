import { LIMITS } from '../../diagnostics/limits.ts'
import type { Context } from './context.ts'
import { Directives } from './directives.ts'
import { Expander, type TokenSource } from './expander.ts'
import { unquote } from './literals.ts'
import { type LooseToken, useStart } from './locations.ts'
import { MacroTable } from './macros.ts'
import { applyPragma } from './pragmas.ts'
import { type Reader, readerOfText } from './reader.ts'
import { Token } from './token.ts'

/** The main loop: it copies tokens from the files to the stream, and hands over at a directive or a macro. */
export class Preprocessor implements TokenSource {
  protected readonly context: Context
  protected readonly macros: MacroTable
  protected readonly directives: Directives
  protected expander: Expander

  constructor(
    context: Context,
    source: string,
    macros: MacroTable = new MacroTable(context),
    directives: Directives = new Directives(context, macros, source),
  ) {
    this.context = context
    this.macros = macros
    this.directives = directives
    this.expander = new Expander(context, this.macros, this)
    this.macros.defineFromOptions()
  }

  run(): void {
    const { context, directives } = this
    for (;;) {
      const { reader } = directives.current
      this.copyPlainTokens(reader)
      const kind = reader.peek()
      if (kind === Token.End) {
        if (!directives.closeFile()) break
      } else if (kind === Token.Directive) {
        directives.run()
      } else {
        const token = reader.read()
        context.spend(1, token)
        this.expand(token)
      }
    }
    context.stream.close()
  }

  readToken(): LooseToken {
    const { directives } = this
    while (directives.current.reader.peek() === Token.Directive) directives.run()
    const token = directives.current.reader.read()
    if (token.kind === Token.UnclosedComment) this.context.reportInvalid(token)
    return token
  }

  nextIsLeftParen(): boolean {
    return this.directives.current.reader.peek() === Token.LeftParen
  }

  /** Stops at the first token that needs more than copying. */
  private copyPlainTokens(reader: Reader): void {
    const { macros } = this
    const { stream } = this.context
    const { scanned } = reader
    const limit = reader.at + LIMITS.tokens - stream.length
    const kinds = stream.runs.reserve(scanned.tokenCount - reader.at)
    const shift = stream.length - reader.at
    let end = reader.at
    for (; end < limit; end++) {
      const kind = scanned.kindAt(end)
      if (kind < Token.Number || macros.findAt(scanned, end) !== undefined) break
      kinds[end + shift] = kind
    }
    stream.runs.addText(reader, reader.at, end)
    reader.at = end
  }

  protected expand(first: LooseToken): void {
    const { context, expander } = this
    const renamed = expander.renamed(first)
    if (renamed !== undefined) return context.stream.runs.addLoose(renamed)
    expander.insert([first])
    for (;;) {
      const token = expander.next()
      if (token === undefined) return
      if (token.kind < Token.Number) context.reportInvalid(token)
      else if (token.text === '_Pragma') this.pragmaOperator(token)
      else context.stream.runs.addLoose(token)
    }
  }

  private pragmaOperator(name: LooseToken): void {
    const { context, expander, macros } = this
    const tokens: LooseToken[] = []
    let depth = 0
    do {
      const token = expander.readArgumentToken(name)
      if (token.kind === Token.LeftParen) depth++
      if (token.kind === Token.RightParen) depth--
      tokens.push(token)
    } while (depth > 0)
    const operand = new Expander(context, macros).insert(tokens).rest()
    if (operand.length !== 3 || operand[1].kind !== Token.String) {
      context.fail('bad-directive', "'_Pragma' takes one string in parentheses", name)
    }
    const text = unquote(operand[1].text)
    context.spend(text.length, name)
    const reader = readerOfText('<_Pragma>', text, context.stream.locations, useStart(name))
    applyPragma(context, macros, this.directives.current.loaded, reader.readLine())
  }
}
