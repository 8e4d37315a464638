import { SourceFile } from '../../diagnostics/source-file.ts'
import { Char } from './characters.ts'
import { type Context, Reader } from './context.ts'
import { type Inclusion, type LooseToken, looseToken } from './locations.ts'
import { isComputedMacro, predefinedValue } from './predefined.ts'
import { Token } from './token.ts'

export interface Macro {
  /** In the `#define`. Undefined for a predefined macro. */
  readonly name: LooseToken | undefined
  /** By name. Undefined for an object-like macro. */
  readonly parameters: Map<string, number> | undefined
  /** The last parameter takes the remaining arguments. */
  readonly isVariadic: boolean
  /** Where the body is written. Most macros of a header are never used, so it is scanned on first use. */
  readonly inclusion: Inclusion | undefined
  readonly bodyOffset: number
  body: LooseToken[] | undefined
  hasPaste: boolean
  /** It is being expanded, so its name stands for itself. */
  isActive: boolean
}

/** The macros in force. */
export class MacroTable {
  private readonly context: Context
  /** `null` is a predefined macro that was undefined. */
  private readonly macros = new Map<string, Macro | null>()
  private readonly pushed = new Map<string, (Macro | undefined)[]>()

  constructor(context: Context) {
    this.context = context
  }

  find(name: string): Macro | undefined {
    const macro = this.macros.get(name)
    if (macro !== undefined) return macro ?? undefined
    return name.charCodeAt(0) === Char.Underscore ? this.findPredefined(name) : undefined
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
    const { defines } = this.context.options
    for (const name in defines) {
      const value = defines[name]
      const body = typeof value === 'boolean' ? Number(value) : String(value).replace(/[\r\n]/g, ' ')
      const reader = new Reader(this.context.stream.locations.add(new SourceFile('<defines>', `${name} ${body}`)))
      this.define(reader.read(), reader)
    }
  }

  /** Reads what follows the name in a `#define`, up to its body. */
  define(name: LooseToken, reader: Reader): void {
    const { scanner, inclusion } = reader
    let parameters: Map<string, number> | undefined
    let isVariadic = false
    if (scanner.codeAt(scanner.offset) === Char.LeftParen) {
      parameters = new Map()
      isVariadic = this.readParameters(name, reader, parameters)
    }
    const bodyOffset = scanner.offset
    const macro = {
      name,
      parameters,
      isVariadic,
      inclusion,
      bodyOffset,
      body: undefined,
      hasPaste: false,
      isActive: false,
    }
    const previous = this.macros.get(name.text)
    if (previous?.name !== undefined && this.signature(previous) !== this.signature(macro)) {
      const { context } = this
      const notes = [{ message: 'the earlier definition is here', where: context.span(previous.name) }]
      const message = `the macro '${name.text}' is redefined; #undef it first`
      context.reporter.warn('macro-redefined', message, context.span(name), notes)
    }
    this.macros.set(name.text, macro)
  }

  bodyOf(macro: Macro): LooseToken[] {
    if (macro.body !== undefined || macro.inclusion === undefined) return macro.body ?? []
    const reader = new Reader(macro.inclusion)
    reader.scanner.offset = macro.bodyOffset
    reader.scanner.stopsAtLineEnd = true
    const body = reader.readLine()
    for (let i = 0; i < body.length; i++) {
      if (body[i].kind !== Token.HashHash) continue
      macro.hasPaste = true
      if (i === 0 || i === body.length - 1)
        this.context.fail('bad-directive', "'##' needs a token on each side", body[i])
    }
    return (macro.body = body)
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

  private signature(macro: Macro): string {
    const parameters = macro.parameters === undefined ? '' : `(${[...macro.parameters.keys()].join()})`
    const body = this.bodyOf(macro)
    if (macro.name !== undefined) this.context.spend(body.length, macro.name)
    return `${parameters}=${body.map((token) => token.text).join(' ')}`
  }

  private findPredefined(name: string): Macro | undefined {
    const value = predefinedValue(name, this.context.options)
    if (value === undefined && !isComputedMacro(name)) return undefined
    const macro: Macro = {
      name: undefined,
      parameters: undefined,
      isVariadic: false,
      inclusion: undefined,
      bodyOffset: 0,
      body: value === undefined ? undefined : [looseToken(Token.Number, String(value), 0, undefined, false)],
      hasPaste: false,
      isActive: false,
    }
    this.macros.set(name, macro)
    return macro
  }
}
