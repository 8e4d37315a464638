import type { Context } from './context.ts'
import { type LooseToken, looseToken } from './locations.ts'
import { isComputedMacro } from './predefined.ts'
import { type Reader, readerOfText } from './reader.ts'
import { KIND_BITS, KIND_MASK, type ParameterList, type ScannedFile } from './scanned-file.ts'
import { Scanner } from './scanner.ts'
import { Token } from './token.ts'
import { BUCKET_COUNT, bucketOf, isReserved, RESERVED_BUCKET } from './words.ts'

export interface Macro {
  /** Of the file that has the `#define`. Undefined for a predefined macro. */
  readonly reader: Reader | undefined
  /** The index of its name among that file's tokens. */
  readonly nameAt: number
  /** Undefined for an object-like macro. */
  readonly parameters: ParameterList | undefined
  /** Most macros of a header are never used, so the body is read on first use. */
  body: LooseToken[] | undefined
  hasPaste: boolean
  /** It is being expanded, so its name stands for itself. */
  isActive: boolean
  /** Where the option `defines` gives it as one of these. Both make it 0, but with `null` it counts as undefined. */
  givenAs: false | null | undefined
}

function createMacro(reader: Reader | undefined, nameAt: number, parameters: ParameterList | undefined): Macro {
  return { reader, nameAt, parameters, body: undefined, hasPaste: false, isActive: false, givenAs: undefined }
}

function bucketOfWord(word: string): number {
  const scanner = new Scanner(word)
  scanner.next()
  return bucketOf(scanner.text, scanner.hash)
}

/** In the `#define`. */
export function nameOf({ reader, nameAt }: Macro): LooseToken | undefined {
  return reader?.tokenAt(nameAt)
}

/** The macros in force. */
export class MacroTable {
  /** 0 for a bucket of words in which no macro was ever defined, which spares most words the look-up. */
  private readonly usedBuckets = new Uint8Array(BUCKET_COUNT)
  private readonly context: Context
  /** `null` is a predefined macro that was undefined. */
  private readonly macros = new Map<string, Macro | null>()
  private readonly pushed = new Map<string, (Macro | undefined)[]>()
  private readonly watched: Map<string, boolean> | undefined

  constructor(context: Context) {
    this.context = context
    this.watched = context.options.watchedMacros
    this.usedBuckets[RESERVED_BUCKET] = 1
    // A word is asked about even where it turns out to be no macro.
    for (const name of this.watched?.keys() ?? []) this.usedBuckets[bucketOfWord(name)] = 1
  }

  find(name: string): Macro | undefined {
    if (this.watched?.has(name)) this.watched.set(name, true)
    const macro = this.macros.get(name)
    if (macro !== undefined) return macro ?? undefined
    return isReserved(name) ? this.findPredefined(name) : undefined
  }

  /** The same for a token of a file, which need not be a word. */
  findAt({ codes, texts }: ScannedFile, index: number): Macro | undefined {
    const code = codes[index]
    const mayBeMacro = (code & KIND_MASK) >= Token.Identifier && this.usedBuckets[code >> KIND_BITS] !== 0
    return mayBeMacro ? this.find(texts[index]) : undefined
  }

  /** Not so for one given as `false` or `null`, whose tests have rules of their own. */
  isPlainlyDefined(name: string): boolean {
    const macro = this.find(name)
    return macro !== undefined && macro.givenAs === undefined
  }

  undefine(name: string): void {
    this.macros.set(name, null)
  }

  push(name: string): void {
    const stack = this.pushed.get(name) ?? []
    stack.push(this.find(name))
    this.pushed.set(name, stack)
  }

  pop(name: string): void {
    const stack = this.pushed.get(name)
    if (stack !== undefined && stack.length > 0) this.macros.set(name, stack.pop() ?? null)
  }

  defineFromOptions(): void {
    const { options, stream } = this.context
    for (const name in options.defines) {
      const value = options.defines[name]
      const body = typeof value === 'string' ? value.replace(/[\r\n]/g, ' ') : Number(value)
      const reader = readerOfText('<defines>', `${name} ${body}`, stream.locations)
      stream.scannedFiles.push(reader.scanned)
      const macro = this.define(reader.read(), reader)
      if (value === false || value === null) macro.givenAs = value
    }
  }

  /** The name that must follow a directive such as `#define`. */
  readName(directive: LooseToken, reader: Reader): LooseToken {
    const name = reader.read()
    if (name.kind >= Token.Identifier && name.text !== 'defined') return name
    if (name.kind === Token.Invalid) this.context.reportInvalid(name)
    this.context.reporter.failIfErrors()
    const at = name.kind === Token.End ? directive : name
    return this.context.fail('bad-directive', `#${directive.text} needs the name of a macro`, at)
  }

  /** The reader is just past the name. */
  define(name: LooseToken, reader: Reader): Macro {
    const nameAt = reader.at - 1
    const hasParameters = reader.peek() === Token.LeftParen && !reader.followsSpace(reader.at)
    const macro = createMacro(reader, nameAt, hasParameters ? this.parametersAt(name, reader) : undefined)
    const previous = this.macros.get(name.text)
    if (previous?.reader !== undefined && this.signature(previous, name) !== this.signature(macro, name)) {
      const { context } = this
      const notes = [{ message: 'the earlier definition is here', where: context.span(nameOf(previous)!) }]
      const message = `the macro '${name.text}' is redefined; #undef it first`
      context.reporter.warn('macro-redefined', message, context.span(name), notes)
    }
    this.macros.set(name.text, macro)
    this.usedBuckets[reader.scanned.codes[nameAt] >> KIND_BITS] = 1
    return macro
  }

  bodyOf(macro: Macro): LooseToken[] {
    if (macro.body !== undefined || macro.reader === undefined) return macro.body ?? []
    const body = macro.reader.lineFrom(macro.parameters?.end ?? macro.nameAt + 1)
    for (let i = 0; i < body.length; i++) {
      if (body[i].kind !== Token.HashHash) continue
      macro.hasPaste = true
      if (i === 0 || i === body.length - 1) {
        this.context.fail('bad-directive', "'##' needs a token on each side", body[i])
      }
    }
    return (macro.body = body)
  }

  private parametersAt(name: LooseToken, reader: Reader): ParameterList {
    const { at, scanned } = reader
    let list = scanned.parameterLists.get(at)
    if (list === undefined) {
      const indices = new Map<string, number>()
      const isVariadic = this.readParameters(name, reader, indices)
      list = { indices, isVariadic, end: reader.at }
      scanned.parameterLists.set(at, list)
    }
    return list
  }

  /** Whether the macro is variadic. */
  private readParameters(name: LooseToken, reader: Reader, parameters: Map<string, number>): boolean {
    reader.read()
    let token = reader.read()
    if (token.kind === Token.RightParen) return false
    for (; ; token = reader.read()) {
      let isVariadic = token.kind === Token.Ellipsis
      if (!isVariadic && token.kind < Token.Identifier) {
        this.context.fail('bad-directive', `expected a parameter name in the macro '${name.text}'`, token)
      }
      if (parameters.has(token.text)) {
        this.context.fail('bad-directive', `the macro '${name.text}' has two parameters named '${token.text}'`, token)
      }
      parameters.set(isVariadic ? '__VA_ARGS__' : token.text, parameters.size)
      token = reader.read()
      if (!isVariadic && token.kind === Token.Ellipsis) {
        isVariadic = true
        token = reader.read()
      }
      if (token.kind === Token.RightParen) return isVariadic
      if (isVariadic || token.kind !== Token.Comma) {
        this.context.fail('bad-directive', `expected ')' after the parameters of the macro '${name.text}'`, token)
      }
    }
  }

  private signature(macro: Macro, redefined: LooseToken): string {
    const parameters = macro.parameters === undefined ? '' : `(${[...macro.parameters.indices.keys()].join()})`
    const body = this.bodyOf(macro)
    this.context.spend(body.length, redefined)
    return `${parameters}=${body.map((token) => token.text).join(' ')}`
  }

  private findPredefined(name: string): Macro | undefined {
    const value = this.context.predefinedValue(name)
    if (value === undefined && !isComputedMacro(name)) return undefined
    const macro = createMacro(undefined, 0, undefined)
    if (value !== undefined) macro.body = [looseToken(Token.Number, String(value), 0, undefined, false)]
    this.macros.set(name, macro)
    return macro
  }
}
