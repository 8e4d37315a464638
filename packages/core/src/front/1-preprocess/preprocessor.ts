import { LIMITS } from '../../diagnostics/limits.ts'
import { SourceFile } from '../../diagnostics/source-file.ts'
import { Char } from './characters.ts'
import { type Context, Reader } from './context.ts'
import { Directives } from './directives.ts'
import { Expander, type TokenSource } from './expander.ts'
import { unquote } from './literals.ts'
import { type LooseToken, useStart } from './locations.ts'
import { MacroTable } from './macros.ts'
import { applyPragma } from './pragmas.ts'
import { Token } from './token.ts'

/** The main loop: it copies tokens from the files to the stream, and hands over at a directive or a macro. */
export class Preprocessor implements TokenSource {
  private readonly context: Context
  private readonly macros: MacroTable
  private readonly directives: Directives
  private readonly expander: Expander

  constructor(context: Context, source: string) {
    this.context = context
    this.macros = new MacroTable(context)
    this.directives = new Directives(context, this.macros, source)
    this.expander = new Expander(context, this.macros, this)
    this.macros.defineFromOptions()
  }

  run(): void {
    const { context, directives } = this
    for (;;) {
      const { reader } = directives.current
      const kind = this.copyPlainTokens(reader)
      if (kind === Token.End) {
        if (!directives.closeFile()) break
      } else if (kind === Token.Hash && reader.scanner.startsLine) {
        directives.run()
      } else {
        const { source, start } = reader.scanner
        const token = reader.lastToken(kind, start > 0 && source.charCodeAt(start - 1) <= Char.Space)
        context.spend(1, token)
        this.expand(token)
      }
    }
    context.stream.close()
  }

  readToken(): LooseToken {
    for (;;) {
      const { reader } = this.directives.current
      const token = reader.read()
      if (token.kind === Token.UnclosedComment) this.context.reportInvalid(token)
      if (token.kind !== Token.Hash || !reader.scanner.startsLine) return token
      this.directives.run()
    }
  }

  nextIsLeftParen(): boolean {
    return this.directives.current.reader.scanner.nextIsLeftParen()
  }

  /** Returns the kind of the first token that needs more than copying. Nearly all the time is spent here. */
  private copyPlainTokens({ scanner, inclusion }: Reader): Token {
    const { macros } = this
    const { stream } = this.context
    const { base } = inclusion
    for (let room = LIMITS.tokens - stream.length; ; room--) {
      const kind = scanner.next()
      if (kind >= Token.Identifier) {
        if (macros.find(scanner.text) !== undefined) return kind
      } else if (kind < Token.Number || kind === Token.Hash) return kind
      if (room <= 0) return kind
      stream.push(kind, scanner.text, base + scanner.start)
    }
  }

  private expand(first: LooseToken): void {
    const { context, expander } = this
    expander.insert([first])
    for (;;) {
      const token = expander.next()
      if (token === undefined) return
      if (token.kind < Token.Number) context.reportInvalid(token)
      else if (token.text === '_Pragma') this.pragmaOperator(token)
      else context.stream.pushLoose(token)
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
    const file = new SourceFile('<_Pragma>', unquote(operand[1].text))
    context.spend(file.text.length, name)
    const reader = new Reader(context.stream.locations.add(file, useStart(name)))
    applyPragma(context, macros, this.directives.current.loaded, reader.readLine())
  }
}
