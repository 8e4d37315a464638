import { LIMITS } from '../../diagnostics/limits.ts'
import { didYouMean } from '../../diagnostics/suggest.ts'
import { Conditionals } from './conditionals.ts'
import type { Context } from './context.ts'
import { Expander } from './expander.ts'
import { bracketedNameOf, Files, type HeaderName, headerNameOf, type LoadedFile } from './includes.ts'
import { abbreviate } from './literals.ts'
import { type LooseToken, useStart } from './locations.ts'
import type { MacroTable } from './macros.ts'
import { applyPragma } from './pragmas.ts'
import { Reader } from './reader.ts'
import { spell } from './substitute.ts'
import { Token } from './token.ts'

/** A file that is being read, with the files that include it. */
export interface OpenFile {
  readonly loaded: LoadedFile
  readonly reader: Reader
  readonly parent: OpenFile | undefined
  readonly depth: number
  readonly conditionals: Conditionals
}

// prettier-ignore
export const DIRECTIVES = [
  'define', 'undef', 'include', 'if', 'ifdef', 'ifndef', 'elif', 'elifdef', 'elifndef', 'else', 'endif',
  'line', 'pragma', 'error', 'warning',
]

/** What an inclusion costs, in tokens, so that files which include each other over and over reach the limit. */
const INCLUDE_COST = 20
const CHARACTERS_PER_TOKEN = 8
const LONGEST_MESSAGE = 500

/** Carries out the lines that start with `#`. */
export class Directives {
  current: OpenFile
  private readonly context: Context
  private readonly macros: MacroTable
  private readonly files: Files

  constructor(context: Context, macros: MacroTable, source: string) {
    this.context = context
    this.macros = macros
    this.files = new Files(context)
    this.current = this.open(this.files.loadMain(source), undefined, undefined)
  }

  /** The reader is at the `#`. Afterwards `current` may be a newly included file. */
  run(): void {
    const { reader, conditionals } = this.current
    let index = reader.at++
    switch (reader.scanned.texts[reader.at]) {
      case 'if':
      case 'ifdef':
      case 'ifndef':
        index = conditionals.enter(index)
        break
      case 'elif':
      case 'elifdef':
      case 'elifndef':
      case 'else':
      case 'endif':
        index = conditionals.nextBranch(index)
        break
      default:
        this.dispatch(reader.read())
    }
    reader.at = reader.scanned.afterDirective(index)
  }

  /** Goes back to the including file. False at the end of the main file. */
  closeFile(): boolean {
    const { conditionals, parent } = this.current
    conditionals.requireClosed()
    if (parent === undefined) return false
    this.current = parent
    this.context.stream.switchFile(parent.loaded.isOwn)
    return true
  }

  private dispatch(directive: LooseToken): void {
    const { context, macros } = this
    const { reader } = this.current
    switch (directive.text) {
      case 'define':
        return this.define(macros.readName(directive, reader))
      case 'undef':
        return macros.undefine(macros.readName(directive, reader).text)
      case 'include':
        return this.include(directive)
      case 'line':
        return this.setLine(directive, this.expandLine())
      case 'pragma':
        return applyPragma(context, macros, this.current.loaded, reader.readLine())
      case 'error':
      case 'warning':
        return this.report(directive)
      case 'version':
      case 'extension':
        return context.fail('glsl-source', `this is GLSL, not HLSL: HLSL has no #${directive.text}`, directive)
      case '':
        return
    }
    // The form that other preprocessors write for `#line`.
    if (directive.kind === Token.Number) return this.setLine(directive, [directive, ...reader.readLine()])
    const name = abbreviate(directive.text)
    context.fail('bad-directive', `unknown directive '#${name}'${didYouMean(name, DIRECTIVES)}`, directive)
  }

  private define(name: LooseToken): void {
    const { macros, current } = this
    const isOff = macros.find(name.text)?.givenAs === null
    if (!isOff || !current.conditionals.isDefaultFor(name.text)) macros.define(name, current.reader)
  }

  private expandLine(): LooseToken[] {
    return new Expander(this.context, this.macros).insert(this.current.reader.readLine()).rest()
  }

  private report(directive: LooseToken): void {
    const { context } = this
    const tokens = this.current.reader.readLine()
    const message = abbreviate(spell(tokens).trim(), LONGEST_MESSAGE) || `#${directive.text}`
    const where = context.span(directive, tokens.at(-1))
    if (directive.text === 'error') context.reporter.error('error-directive', message, where)
    else context.reporter.warn('warning-directive', message, where)
  }

  private setLine(directive: LooseToken, tokens: readonly LooseToken[]): void {
    const { inclusion, scanned, at } = this.current.reader
    const lineEnd = scanned.offsets[at]
    if (
      tokens.length === 0 ||
      !/^\d{1,10}$/.test(tokens[0].text) ||
      (tokens.length > 1 && tokens[1].kind !== Token.String)
    ) {
      const message = '#line takes a line number, and then perhaps a file name in quotes'
      this.context.fail('bad-directive', message, directive, tokens.at(-1))
    }
    const previousName = inclusion.lineMarks.at(-1)?.shownName ?? inclusion.file.name
    inclusion.lineMarks.push({
      offset: lineEnd,
      // Windows paths come with their backslashes doubled or not, so these are no escapes.
      shownName: tokens.length > 1 ? tokens[1].text.slice(1, -1).replaceAll('\\\\', '\\') : previousName,
      lineShift: Number(tokens[0].text) - (inclusion.file.pointAt(lineEnd).line + 1),
    })
  }

  private include(directive: LooseToken): void {
    const { context, current } = this
    const header = this.readHeaderName(directive)
    const loaded = this.files.require(header, current.loaded.scanned.file.name)
    const { guard, file } = loaded.scanned
    if (loaded.isOnce || (guard !== undefined && this.macros.isPlainlyDefined(guard))) return
    if (current.depth >= LIMITS.includeDepth) {
      const message = `includes are nested more than ${LIMITS.includeDepth} deep; a file that includes itself needs #pragma once`
      context.fail('limit-exceeded', message, header.first, header.last)
    }
    context.spend(INCLUDE_COST + Math.floor(file.text.length / CHARACTERS_PER_TOKEN), header.first)
    this.current = this.open(loaded, current, header.first)
  }

  private readHeaderName(directive: LooseToken): HeaderName {
    const { context } = this
    const { reader } = this.current
    const written = reader.readLine()
    const isLiteral = written.length > 0 && (written[0].kind === Token.String || written[0].kind === Token.Less)
    const tokens = isLiteral ? written : new Expander(context, this.macros).insert(written).rest()
    const header = (isLiteral ? bracketedNameOf(reader, tokens) : undefined) ?? headerNameOf(tokens)
    if (header !== undefined) return header
    const invalid = written.find((token) => token.kind === Token.Invalid)
    if (invalid !== undefined) context.reportInvalid(invalid)
    context.reporter.failIfErrors()
    return context.fail(
      'bad-directive',
      '#include takes a path in quotes or in angle brackets',
      directive,
      written.at(-1),
    )
  }

  private open(loaded: LoadedFile, parent: OpenFile | undefined, at: LooseToken | undefined): OpenFile {
    const { context, macros, files } = this
    const { stream } = context
    const reader = new Reader(loaded.scanned, stream.locations, at && useStart(at))
    const depth = parent === undefined ? 0 : parent.depth + 1
    stream.switchFile(loaded.isOwn)
    return { loaded, reader, parent, depth, conditionals: new Conditionals(context, macros, files, reader) }
  }
}
