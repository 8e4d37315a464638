/** `#if` and the directives that go with it. */
import { evaluateCondition } from './condition.ts'
import type { Context } from './context.ts'
import { Expander } from './expander.ts'
import { refuseTestOfFalse } from './false-defines.ts'
import { type Files, headerNameOf } from './includes.ts'
import { type LooseToken, looseToken } from './locations.ts'
import type { Macro, MacroTable } from './macros.ts'
import type { Reader } from './reader.ts'
import { Token } from './token.ts'

interface Conditional {
  /** The index of its `#if` among the file's tokens. */
  readonly start: number
  /** One of its branches has been chosen. */
  isTaken: boolean
  hasElse: boolean
  /** The macros that the options switch off, and that it has found to be undefined. */
  testedOff: string[] | undefined
}

/** The conditionals that are open in one inclusion of a file. */
export class Conditionals {
  private readonly context: Context
  private readonly macros: MacroTable
  private readonly files: Files
  private readonly reader: Reader
  readonly open: Conditional[] = []

  constructor(context: Context, macros: MacroTable, files: Files, reader: Reader) {
    this.context = context
    this.macros = macros
    this.files = files
    this.reader = reader
  }

  /** Carries out the `#if` at `index`, and gives the index of the directive after which the text counts again. */
  enter(index: number): number {
    const conditional: Conditional = { start: index, isTaken: false, hasElse: false, testedOff: undefined }
    this.open.push(conditional)
    conditional.isTaken = this.holds(index, conditional)
    return conditional.isTaken ? index : this.nextBranch(this.endOfBranch(index))
  }

  /** The same for `#elif`, `#else` and `#endif`. */
  nextBranch(first: number): number {
    let index = first
    while (!this.takesBranch(index)) index = this.endOfBranch(index)
    return index
  }

  requireClosed(): void {
    if (this.open.length > 0) this.failUnclosed()
  }

  /** Whether a `#define` of this name is a default for a macro that the options switch off. */
  isDefaultFor(name: string): boolean {
    return this.open.some(({ testedOff }) => testedOff?.includes(name))
  }

  private takesBranch(index: number): boolean {
    const name = this.reader.scanned.texts[index + 1]
    const conditional = this.open.at(-1)
    if (conditional === undefined) return this.refuse(index, 'has no #if before it')
    if (name === 'endif') {
      this.open.pop()
      return true
    }
    if (conditional.hasElse) this.refuse(index, 'cannot follow #else')
    conditional.hasElse = name === 'else'
    if (conditional.isTaken) return false
    return (conditional.isTaken = conditional.hasElse || this.holds(index, conditional))
  }

  private refuse(index: number, reason: string): never {
    const directive = this.reader.tokenAt(index + 1)
    this.context.fail('bad-directive', `#${directive.text} ${reason}`, directive)
  }

  private endOfBranch(index: number): number {
    return this.reader.scanned.branchEnds.get(index) ?? this.failUnclosed()
  }

  private failUnclosed(): never {
    const directive = this.reader.tokenAt(this.open[this.open.length - 1].start + 1)
    this.context.fail('unterminated', `this #${directive.text} has no #endif`, directive)
  }

  private holds(index: number, conditional: Conditional): boolean {
    const { context, macros, reader } = this
    reader.at = index + 1
    const directive = reader.read()
    const test = { context, reader, start: conditional.start, index }
    if (directive.text !== 'if' && directive.text !== 'elif') {
      const name = macros.readName(directive, reader)
      const macro = macros.find(name.text)
      const holds = isDefined(name, macro, conditional) !== directive.text.endsWith('ndef')
      if (macro?.givenAs === false) refuseTestOfFalse(test, name, holds)
      return holds
    }
    const testedFalse = new Map<LooseToken, LooseToken>()
    const tokens = this.expandCondition(conditional, testedFalse)
    const holds = evaluateCondition(context, directive, tokens)
    if (testedFalse.size === 0) return holds
    const asIfUndefined = tokens.map((token) => (testedFalse.has(token) ? answer(token, false) : token))
    if (evaluateCondition(context, directive, asIfUndefined) !== holds) {
      for (const name of testedFalse.values()) refuseTestOfFalse(test, name, holds)
    }
    return holds
  }

  /** `testedFalse` gets each answer of `defined` about a macro that was given as `false`, with that macro's name. */
  private expandCondition(conditional: Conditional, testedFalse: Map<LooseToken, LooseToken>): LooseToken[] {
    const { context, macros } = this
    const expander = new Expander(context, macros).insert(this.reader.readLine())
    const tokens: LooseToken[] = []
    for (let token = expander.next(); token !== undefined; token = expander.next()) {
      if (token.kind === Token.Invalid) {
        context.reportInvalid(token)
        context.reporter.failIfErrors()
      }
      if (token.text === 'defined') {
        const name = this.readDefined(token, expander)
        const macro = macros.find(name.text)
        token = answer(token, isDefined(name, macro, conditional))
        if (macro?.givenAs === false) testedFalse.set(token, name)
      } else if (token.text === '__has_include') {
        token = answer(token, this.readHasInclude(token, expander))
      }
      tokens.push(token)
    }
    return tokens
  }

  private readDefined(operator: LooseToken, expander: Expander): LooseToken {
    let name = expander.nextUnexpanded()
    if (name?.kind === Token.LeftParen) {
      name = expander.nextUnexpanded()
      if (expander.nextUnexpanded()?.kind !== Token.RightParen) name = undefined
    }
    if (name !== undefined && name.kind >= Token.Identifier) return name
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
    if (header !== undefined) return this.files.find(header, this.reader.scanned.file.name) !== undefined
    const message = `'__has_include' takes a path, as in '__has_include("a.hlsli")'`
    return this.context.fail('bad-directive', message, operator)
  }
}

function isDefined(name: LooseToken, macro: Macro | undefined, conditional: Conditional): boolean {
  if (macro?.givenAs !== null) return macro !== undefined
  conditional.testedOff ??= []
  conditional.testedOff.push(name.text)
  return false
}

function answer(operator: LooseToken, holds: boolean): LooseToken {
  return looseToken(Token.Number, holds ? '1' : '0', operator.location, operator.expansion, operator.followsSpace)
}
