import { LIMITS } from '../../diagnostics/limits.ts'
import { didYouMean } from '../../diagnostics/suggest.ts'
import { emptyList } from '../../lists.ts'
import { evaluateCondition } from './condition.ts'
import { type Context, Reader } from './context.ts'
import { Expander } from './expander.ts'
import { bracketedNameOf, Files, type HeaderName, headerNameOf, type LoadedFile } from './includes.ts'
import { abbreviate } from './literals.ts'
import { type LooseToken, looseToken, useStart } from './locations.ts'
import type { MacroTable } from './macros.ts'
import { applyPragma } from './pragmas.ts'
import { spell } from './substitute.ts'
import { Token } from './token.ts'

interface Conditional {
  readonly directive: LooseToken
  /** One of its branches has been chosen. */
  isTaken: boolean
  hasElse: boolean
  /** The macro of an `#ifndef` that opens its file and has had no other branch. */
  guard: string | undefined
}

/** A file that is being read, with the files that include it. */
export interface OpenFile {
  readonly loaded: LoadedFile
  readonly reader: Reader
  readonly parent: OpenFile | undefined
  readonly depth: number
  readonly conditionals: Conditional[]
  /** The length of the stream when it was opened. */
  readonly firstPosition: number
  directiveCount: number
}

// prettier-ignore
const DIRECTIVES = [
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

  /** The scanner is just past the `#`. Afterwards `current` may be a newly included file. */
  run(): void {
    const { reader } = this.current
    const { scanner } = reader
    this.current.directiveCount++
    scanner.stopsAtLineEnd = true
    this.dispatch(reader.read())
    scanner.skipLine()
    scanner.stopsAtLineEnd = false
  }

  /** Goes back to the including file. False at the end of the main file. */
  closeFile(): boolean {
    const { conditionals, parent } = this.current
    if (conditionals.length > 0) this.failUnclosed(conditionals[conditionals.length - 1])
    if (parent !== undefined) this.current = parent
    return parent !== undefined
  }

  private dispatch(directive: LooseToken): void {
    const { context, macros } = this
    const { reader } = this.current
    switch (directive.text) {
      case 'define':
        return macros.define(this.readMacroName(directive), reader)
      case 'undef':
        return macros.undefine(this.readMacroName(directive).text)
      case 'include':
        return this.include(directive)
      case 'if':
      case 'ifdef':
      case 'ifndef':
        return this.openConditional(directive)
      case 'elif':
      case 'elifdef':
      case 'elifndef':
      case 'else':
      case 'endif':
        if (!this.nextBranch(directive)) this.skipBranches()
        return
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

  private readMacroName(directive: LooseToken): LooseToken {
    const name = this.current.reader.read()
    if (name.kind >= Token.Identifier && name.text !== 'defined') return name
    if (name.kind === Token.Invalid) this.context.reportInvalid(name)
    this.context.reporter.failIfErrors()
    const at = name.kind === Token.End ? directive : name
    return this.context.fail('bad-directive', `#${directive.text} needs the name of a macro`, at)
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
    const { inclusion, scanner } = this.current.reader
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
      offset: scanner.offset,
      // Windows paths come with their backslashes doubled or not, so these are no escapes.
      shownName: tokens.length > 1 ? tokens[1].text.slice(1, -1).replaceAll('\\\\', '\\') : previousName,
      lineShift: Number(tokens[0].text) - (inclusion.file.pointAt(scanner.offset).line + 1),
    })
  }

  private include(directive: LooseToken): void {
    const { context, current } = this
    const header = this.readHeaderName(directive)
    const loaded = this.files.require(header, current.loaded.file.name)
    if (loaded.isOnce || (loaded.guard !== undefined && this.macros.find(loaded.guard) !== undefined)) return
    if (current.depth >= LIMITS.includeDepth) {
      const message = `includes are nested more than ${LIMITS.includeDepth} deep; a file that includes itself needs #pragma once`
      context.fail('limit-exceeded', message, header.first, header.last)
    }
    context.spend(INCLUDE_COST + Math.floor(loaded.file.text.length / CHARACTERS_PER_TOKEN), header.first)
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
    const { stream } = this.context
    const reader = new Reader(stream.locations.add(loaded.file, at === undefined ? undefined : useStart(at)))
    const depth = parent === undefined ? 0 : parent.depth + 1
    return { loaded, reader, parent, depth, conditionals: emptyList(), firstPosition: stream.length, directiveCount: 0 }
  }

  private openConditional(directive: LooseToken): void {
    const { current } = this
    const conditional: Conditional = { directive, isTaken: false, hasElse: false, guard: undefined }
    current.conditionals.push(conditional)
    conditional.isTaken = this.holds(directive)
    const opensFile = current.directiveCount === 1 && current.firstPosition === this.context.stream.length
    if (opensFile && directive.text === 'ifndef') conditional.guard = current.reader.scanner.text
    if (!conditional.isTaken) this.skipBranches()
  }

  /** Handles `#elif`, `#else` or `#endif`, and tells whether the text after it counts. */
  private nextBranch(directive: LooseToken): boolean {
    const { conditionals, loaded, reader } = this.current
    const conditional = conditionals.at(-1)
    if (conditional === undefined)
      this.context.fail('bad-directive', `#${directive.text} has no #if before it`, directive)
    if (directive.text === 'endif') {
      conditionals.pop()
      if (conditional.guard !== undefined && reader.scanner.isLastLine()) loaded.guard = conditional.guard
      return true
    }
    if (conditional.hasElse) this.context.fail('bad-directive', `#${directive.text} cannot follow #else`, directive)
    conditional.guard = undefined
    conditional.hasElse = directive.text === 'else'
    if (conditional.isTaken) return false
    return (conditional.isTaken = conditional.hasElse || this.holds(directive))
  }

  /** Passes text, without making tokens of it, up to the branch that counts or the `#endif`. */
  private skipBranches(): void {
    const { reader, conditionals } = this.current
    const { scanner } = reader
    let depth = 0
    while (scanner.skipToDirective()) {
      const kind = scanner.next()
      const name = kind >= Token.Identifier ? scanner.text : ''
      if (name === 'if' || name === 'ifdef' || name === 'ifndef') depth++
      else if (depth > 0) depth -= name === 'endif' ? 1 : 0
      else if (endsBranch(name) && this.nextBranch(reader.lastToken(kind, false))) return
    }
    this.failUnclosed(conditionals[conditionals.length - 1])
  }

  private failUnclosed({ directive }: Conditional): never {
    this.context.fail('unterminated', `this #${directive.text} has no #endif`, directive)
  }

  private holds(directive: LooseToken): boolean {
    const { context, macros } = this
    if (directive.text !== 'if' && directive.text !== 'elif') {
      const isDefined = macros.find(this.readMacroName(directive).text) !== undefined
      return isDefined !== directive.text.endsWith('ndef')
    }
    const expander = new Expander(context, macros).insert(this.current.reader.readLine())
    const tokens: LooseToken[] = []
    for (let token = expander.next(); token !== undefined; token = expander.next()) {
      if (token.kind === Token.Invalid) {
        context.reportInvalid(token)
        context.reporter.failIfErrors()
      }
      if (token.text === 'defined') tokens.push(answer(token, this.readDefined(token, expander)))
      else if (token.text === '__has_include') tokens.push(answer(token, this.readHasInclude(token, expander)))
      else tokens.push(token)
    }
    return evaluateCondition(context, directive, tokens)
  }

  private readDefined(operator: LooseToken, expander: Expander): boolean {
    let name = expander.nextUnexpanded()
    if (name?.kind === Token.LeftParen) {
      name = expander.nextUnexpanded()
      if (expander.nextUnexpanded()?.kind !== Token.RightParen) name = undefined
    }
    if (name !== undefined && name.kind >= Token.Identifier) return this.macros.find(name.text) !== undefined
    return this.context.fail('bad-directive', "'defined' takes the name of a macro, as in 'defined(NAME)'", operator)
  }

  private readHasInclude(operator: LooseToken, expander: Expander): boolean {
    const tokens: LooseToken[] = []
    let token = expander.next()?.kind === Token.LeftParen ? expander.next() : undefined
    while (token !== undefined && token.kind !== Token.RightParen) {
      tokens.push(token)
      token = tokens[0].kind === Token.Less ? expander.nextUnexpanded() : expander.next()
    }
    const header = token === undefined ? undefined : headerNameOf(tokens)
    if (header !== undefined) return this.files.find(header, this.current.loaded.file.name) !== undefined
    return this.context.fail(
      'bad-directive',
      `'__has_include' takes a path, as in '__has_include("a.hlsli")'`,
      operator,
    )
  }
}

function endsBranch(name: string): boolean {
  return name === 'endif' || name === 'else' || name === 'elif' || name === 'elifdef' || name === 'elifndef'
}

function answer(operator: LooseToken, holds: boolean): LooseToken {
  return looseToken(Token.Number, holds ? '1' : '0', operator.location, operator.expansion, operator.followsSpace)
}
