import { LIMITS } from '../../diagnostics/limits.ts'
import type { SourceRange } from '../../diagnostics/source-range.ts'
import { dialectOf } from '../../hlsl/dialect.ts'
import type { Context } from './context.ts'
import { quote } from './literals.ts'
import { type Expansion, type LooseToken, looseToken, useStart } from './locations.ts'
import { type Macro, type MacroTable, nameOf } from './macros.ts'
import { hasFeature } from './predefined.ts'
import type { ParameterList } from './scanned-file.ts'
import { substitute, withSpacing } from './substitute.ts'
import { Token } from './token.ts'

/** The text that follows a macro's name, where its arguments may be. */
export interface TokenSource {
  /** `End` at the end of the file. */
  readToken(): LooseToken
  nextIsLeftParen(): boolean
}

/** Tokens that wait to be read: a macro's replacement, an argument or the rest of a directive. */
interface Frame {
  readonly tokens: readonly LooseToken[]
  index: number
  readonly macro: Macro | undefined
}

/** Expands macros over one run of tokens. Only arguments recurse, each with an expander of its own. */
export class Expander {
  private readonly context: Context
  private readonly macros: MacroTable
  private readonly source: TokenSource | undefined
  private readonly depth: number
  private readonly frames: Frame[] = []

  constructor(context: Context, macros: MacroTable, source?: TokenSource, depth = 0) {
    this.context = context
    this.macros = macros
    this.source = source
    this.depth = depth
  }

  /** Puts tokens before whatever is waiting. */
  insert(tokens: readonly LooseToken[], macro?: Macro): this {
    this.frames.push({ tokens, index: 0, macro })
    return this
  }

  /** The next token that is no macro. Undefined once nothing waits: the source is read only for arguments. */
  next(): LooseToken | undefined {
    for (;;) {
      const token = this.nextUnexpanded()
      if (token === undefined || token.kind < Token.Identifier || token.isPainted) return token
      const macro = this.macros.find(token.text)
      if (macro === undefined) return token
      if (macro.isActive) return paint(token)
      if (macro.reader === undefined) return this.predefined(token, macro)
      if (!this.expand(token, macro)) return token
    }
  }

  /** The outcome of a macro such as `#define real float`, which needs no second scan. Nothing may be waiting. */
  renamed(name: LooseToken): LooseToken | undefined {
    const { macros } = this
    const macro = macros.find(name.text)
    if (macro?.reader === undefined || macro.parameters !== undefined) return undefined
    const body = macros.bodyOf(macro)
    if (body.length !== 1) return undefined
    const { kind, text, location } = body[0]
    if (kind < Token.Number || macros.findAt(macro.reader.scanned, macro.nameAt + 1)) return undefined
    return looseToken(kind, text, location, outermostExpansion(name), name.followsSpace)
  }

  rest(): LooseToken[] {
    const tokens: LooseToken[] = []
    for (let token = this.next(); token !== undefined; token = this.next()) tokens.push(token)
    return tokens
  }

  nextUnexpanded(): LooseToken | undefined {
    const frame = this.unfinishedFrame()
    return frame === undefined ? undefined : frame.tokens[frame.index++]
  }

  private unfinishedFrame(): Frame | undefined {
    const { frames } = this
    while (frames.length > 0) {
      const frame = frames[frames.length - 1]
      if (frame.index < frame.tokens.length) return frame
      if (frame.macro !== undefined) frame.macro.isActive = false
      frames.pop()
    }
    return undefined
  }

  private nextIsLeftParen(): boolean {
    const frame = this.unfinishedFrame()
    if (frame === undefined) return this.source !== undefined && this.source.nextIsLeftParen()
    return frame.tokens[frame.index].kind === Token.LeftParen
  }

  /** False for a function-like macro with no arguments after it, which is then only a name. */
  private expand(name: LooseToken, macro: Macro): boolean {
    const { context } = this
    const written: LooseToken[][] = []
    let last = name
    if (macro.parameters !== undefined) {
      if (!this.nextIsLeftParen()) return false
      last = this.readArguments(name, macro.parameters, written)
      if (written.length < macro.parameters.indices.size) this.splitExpandedArguments(macro.parameters, written)
      if (!this.checkArguments(name, last, macro, written)) return true
    }
    const depth = Math.max(name.expansion?.depth ?? 0, last.expansion?.depth ?? 0) + 1
    if (depth > LIMITS.macroDepth || this.depth > LIMITS.macroDepth) {
      context.fail('limit-exceeded', `macros are nested more than ${LIMITS.macroDepth} deep`, name)
    }
    const expansion: Expansion = { name, last, depth, pastedMacros: undefined }
    const body = this.macros.bodyOf(macro)
    const isPlain = macro.parameters === undefined && !macro.hasPaste
    const tokens = isPlain ? this.copyBody(body, expansion) : this.fillBody(macro, body, expansion, written)
    if (tokens.length > 0) tokens[0] = withSpacing(tokens[0], name.followsSpace)
    macro.isActive = true
    this.insert(tokens, macro)
    return true
  }

  private copyBody(body: readonly LooseToken[], expansion: Expansion): LooseToken[] {
    this.context.spend(body.length + 1, expansion.name)
    const tokens: LooseToken[] = []
    for (let i = 0; i < body.length; i++) {
      const { kind, text, location, followsSpace } = body[i]
      tokens.push(looseToken(kind, text, location, expansion, followsSpace))
    }
    return tokens
  }

  private fillBody(
    macro: Macro,
    body: readonly LooseToken[],
    expansion: Expansion,
    written: LooseToken[][],
  ): LooseToken[] {
    const { context, macros } = this
    const done: (LooseToken[] | undefined)[] = []
    const expanded = (index: number): LooseToken[] => (done[index] ??= this.expandArgument(written[index]))
    context.spend(body.length + 1, expansion.name)
    return substitute({ context, macros, macro, expansion, written, expanded }, body)
  }

  private expandArgument(tokens: LooseToken[]): LooseToken[] {
    const { context, macros, depth } = this
    const hasMacro = tokens.some(({ kind, text }) => kind >= Token.Identifier && macros.find(text) !== undefined)
    return hasMacro ? new Expander(context, macros, undefined, depth + 1).insert(tokens).rest() : tokens
  }

  /** Returns the closing parenthesis. */
  private readArguments(name: LooseToken, { indices, isVariadic }: ParameterList, written: LooseToken[][]): LooseToken {
    let argument: LooseToken[] = []
    written.push(argument)
    this.readArgumentToken(name)
    for (let depth = 0; ;) {
      const token = this.readArgumentToken(name)
      if (token.kind === Token.LeftParen) depth++
      if (token.kind === Token.RightParen && depth-- === 0) return token
      if (token.kind === Token.Comma && depth === 0 && !(isVariadic && written.length === indices.size)) {
        argument = []
        written.push(argument)
      } else {
        const isActiveMacro = token.kind >= Token.Identifier && this.macros.find(token.text)?.isActive === true
        argument.push(isActiveMacro ? paint(token) : token)
      }
    }
  }

  private splitExpandedArguments({ indices, isVariadic }: ParameterList, written: LooseToken[][]): void {
    const { context, depth } = this
    if (isVariadic || depth > LIMITS.macroDepth || !dialectOf(context.options).splitsExpandedArguments) return
    const pieces = written.flatMap((argument) => splitAtCommas(this.expandArgument(argument)))
    if (pieces.length === indices.size) written.splice(0, written.length, ...pieces)
  }

  /** The next token as it is written, from the source if none waits. */
  readArgumentToken(name: LooseToken): LooseToken {
    const token = this.nextUnexpanded() ?? this.source?.readToken()
    if (token === undefined || token.kind === Token.End) {
      this.context.fail('unterminated', `the arguments of the macro '${name.text}' have no closing ')'`, name)
    }
    this.context.spend(1, name)
    return token
  }

  private checkArguments(name: LooseToken, last: LooseToken, macro: Macro, written: LooseToken[][]): boolean {
    const { indices, isVariadic } = macro.parameters!
    const count = indices.size
    if (count === 0 && written.length === 1 && written[0].length === 0) return true
    if (isVariadic && written.length === count - 1) written.push([])
    if (written.length === count) return true
    const { context } = this
    const least = isVariadic ? count - 1 : count
    const wanted = `${isVariadic ? 'at least ' : ''}${least} argument${least === 1 ? '' : 's'}`
    const notes = [{ message: `'${name.text}' is defined here`, where: context.span(nameOf(macro) ?? name) }]
    const message = `the macro '${name.text}' takes ${wanted}, but is given ${written.length}`
    context.reporter.error('macro-arguments', message, context.span(name, last), notes)
    return false
  }

  private predefined(name: LooseToken, macro: Macro): LooseToken {
    const { context } = this
    let kind = Token.Number
    let text: string
    if (macro.body !== undefined) {
      text = macro.body[0].text
    } else if (name.text === '__COUNTER__') {
      text = String(context.counter++)
    } else if (name.text === '__LINE__') {
      const place = context.stream.locations.place(useStart(name))
      text = String(place.line + place.lineShift)
    } else if (name.text === '__has_feature' && this.nextIsLeftParen()) {
      const [, feature, close] = [0, 1, 2].map(() => this.readArgumentToken(name))
      if (close.kind !== Token.RightParen) context.fail('bad-directive', "'__has_feature' takes one name", name)
      text = hasFeature(feature.text) ? '1' : '0'
    } else if (name.text === '__FILE__') {
      kind = Token.String
      text = quote(portableName(context.stream.locations.place(useStart(name))))
    } else {
      return name
    }
    // Given as an expansion, so that a diagnostic underlines the name and not the length of its value.
    return looseToken(kind, text, name.location, outermostExpansion(name), name.followsSpace)
  }
}

function outermostExpansion(name: LooseToken): Expansion {
  return { name, last: name, depth: 1, pastedMacros: undefined }
}

function splitAtCommas(tokens: readonly LooseToken[]): LooseToken[][] {
  const pieces: LooseToken[][] = [[]]
  let depth = 0
  for (const token of tokens) {
    if (token.kind === Token.LeftParen) depth++
    if (token.kind === Token.RightParen) depth--
    if (token.kind === Token.Comma && depth === 0) pieces.push([])
    else pieces[pieces.length - 1].push(token)
  }
  return pieces
}

/** A path from a root, a drive or a URL's scheme, or one that leaves the folder that it starts from. */
const OUTSIDE_PATH = /^([\\/]|[a-z][\w+.-]*:|\.\.[\\/])/i

/** The value of `__FILE__`. It reaches the output through `printf`, so it must not tell where the project lies. */
function portableName({ file, shownName }: SourceRange): string {
  if (shownName !== file.name || !OUTSIDE_PATH.test(shownName)) return shownName
  return shownName.slice(Math.max(shownName.lastIndexOf('/'), shownName.lastIndexOf('\\')) + 1)
}

function paint(token: LooseToken): LooseToken {
  return looseToken(token.kind, token.text, token.location, token.expansion, token.followsSpace, true)
}
