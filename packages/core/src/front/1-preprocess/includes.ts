import { LIMITS } from '../../diagnostics/limits.ts'
import { SourceFile } from '../../diagnostics/source-file.ts'
import { type Where, WHOLE_FILE } from '../../diagnostics/span.ts'
import type { Context, Reader } from './context.ts'
import { abbreviate } from './literals.ts'
import type { LooseToken } from './locations.ts'
import { spell } from './substitute.ts'
import { Token } from './token.ts'

export interface LoadedFile {
  readonly file: SourceFile
  /** It has `#pragma once`. */
  isOnce: boolean
  /** The macro whose `#ifndef` encloses the whole file, known once the file has been read. */
  guard: string | undefined
}

export interface HeaderName {
  path: string
  isSystem: boolean
  first: LooseToken
  last: LooseToken
}

const LONGEST_SHOWN_PATH = 260

/** The `"path"` or `<path>` that tokens spell, if they do. */
export function headerNameOf(tokens: readonly LooseToken[]): HeaderName | undefined {
  if (tokens.length === 0) return undefined
  const first = tokens[0]
  if (first.kind === Token.String) return { path: first.text.slice(1, -1), isSystem: false, first, last: first }
  const close = tokens.findIndex((token) => token.kind === Token.Greater)
  if (first.kind !== Token.Less || close < 0) return undefined
  return { path: spell(tokens.slice(1, close)), isSystem: true, first, last: tokens[close] }
}

/** A path in angle brackets as it is written, since its spaces and apostrophes mean nothing to the scanner. */
export function bracketedNameOf({ scanner, inclusion }: Reader, tokens: LooseToken[]): HeaderName | undefined {
  const [first] = tokens
  const start = first.location - inclusion.base
  const path = /^<([^>\n]*)>/.exec(scanner.source.slice(start, scanner.lineEnd(start)))?.[1]
  if (path === undefined) return undefined
  return { path, isSystem: true, first, last: tokens.find((token) => token.kind === Token.Greater) ?? first }
}

/** The files of one compile. The resolver is asked once about each path from each file. */
export class Files {
  private readonly context: Context
  private readonly byName = new Map<string, LoadedFile>()
  private readonly byRequest = new Map<string, LoadedFile | undefined>()

  constructor(context: Context) {
    this.context = context
  }

  loadMain(source: string): LoadedFile {
    return this.load(this.context.stream.mainFileName, source, undefined)
  }

  find(header: HeaderName, from: string): LoadedFile | undefined {
    const path = header.path.replace(/(?!^)\\+|\\/g, '/')
    const request = `${header.isSystem}\n${from}\n${path}`
    if (this.byRequest.has(request)) return this.byRequest.get(request)
    const found = path === '' ? undefined : this.context.options.resolveInclude?.(path, from, header.isSystem)
    let loaded: LoadedFile | undefined
    if (found !== undefined) {
      loaded = this.byName.get(found.fileName) ?? this.load(found.fileName, found.source, header)
      this.checkCase(header, path, found.fileName)
    }
    this.byRequest.set(request, loaded)
    return loaded
  }

  require(header: HeaderName, from: string): LoadedFile {
    const loaded = this.find(header, from)
    if (loaded !== undefined) return loaded
    const { context } = this
    const hint = context.options.resolveInclude === undefined ? "; pass the 'resolveInclude' option" : ''
    const message = `cannot find the included file '${abbreviate(header.path, LONGEST_SHOWN_PATH)}'${hint}`
    return context.fail('missing-include', message, header.first, header.last)
  }

  private load(name: string, source: string, header: HeaderName | undefined): LoadedFile {
    const { context } = this
    const subject = header === undefined ? 'the file' : `the file '${header.path}'`
    const where = (): Where => (header === undefined ? WHOLE_FILE : context.span(header.first, header.last))
    if (header !== undefined) context.stream.includes.push(name)
    if (source.length > LIMITS.sourceLength) {
      context.reporter.fail('limit-exceeded', `${subject} is longer than ${LIMITS.sourceLength} characters`, where())
    }
    const text = withoutEndMarks(source)
    if (text.includes('\0')) context.reporter.fail('binary-file', `${subject} is binary, not HLSL source text`, where())
    const loaded = { file: new SourceFile(name, text), isOnce: false, guard: undefined }
    this.byName.set(name, loaded)
    return loaded
  }

  private checkCase(header: HeaderName, path: string, fileName: string): void {
    const asked = path.slice(path.lastIndexOf('./') < 0 ? 0 : path.lastIndexOf('./') + 2)
    const found = fileName.slice(-asked.length).replaceAll('\\', '/')
    if (found === asked || found.toLowerCase() !== asked.toLowerCase()) return
    const message = `'${asked}' differs in letter case from the file '${found}'; spell it as the file is named`
    this.context.reporter.warn('include-case', message, this.context.span(header.first, header.last))
  }
}

/** Some tools end a text with the terminator of a C string, or with the end-of-file mark of DOS. */
function withoutEndMarks(source: string): string {
  const last = source[source.length - 1]
  return last === '\0' || last === '\x1a' ? source.slice(0, -1) : source
}
