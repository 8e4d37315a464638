import { LIMITS } from '../../diagnostics/limits.ts'
import { type Where, WHOLE_FILE } from '../../diagnostics/span.ts'
import type { Context } from './context.ts'
import { abbreviate } from './literals.ts'
import type { LooseToken } from './locations.ts'
import type { Reader } from './reader.ts'
import { ScannedFile } from './scanned-file.ts'
import { spell } from './substitute.ts'
import { Token } from './token.ts'

export interface LoadedFile {
  readonly scanned: ScannedFile
  /** It is the shader's own file, and no other. */
  readonly isOwn: boolean
  /** It has `#pragma once`. */
  isOnce: boolean
}

export interface HeaderName {
  path: string
  isSystem: boolean
  first: LooseToken
  last: LooseToken
}

const LONGEST_SHOWN_PATH = 260
const BRACKETED_PATH = /<([^>\n]*)>/y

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
export function bracketedNameOf({ inclusion }: Reader, tokens: LooseToken[]): HeaderName | undefined {
  const [first] = tokens
  BRACKETED_PATH.lastIndex = first.location - inclusion.base
  const path = BRACKETED_PATH.exec(inclusion.file.text)?.[1]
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
    const scanned = this.scan(name, source)
    if (scanned.isBinary) context.reporter.fail('binary-file', `${subject} is binary, not HLSL source text`, where())
    if (scanned.tokenCount > LIMITS.tokens) {
      context.reporter.fail('limit-exceeded', `${subject} has more than ${LIMITS.tokens} tokens`, where())
    }
    const loaded = { scanned, isOwn: header === undefined, isOnce: false }
    this.byName.set(name, loaded)
    context.stream.scannedFiles.push(scanned)
    return loaded
  }

  private scan(name: string, source: string): ScannedFile {
    const store = this.context.options.scannedSources
    const kept = store?.get(name)
    // Another copy of the compiler may have filled the store, with tokens that mean something else.
    if (kept instanceof ScannedFile && kept.source === source) return kept
    const scanned = new ScannedFile(name, source)
    store?.set(name, scanned)
    return scanned
  }

  private checkCase(header: HeaderName, path: string, fileName: string): void {
    const asked = path.slice(path.lastIndexOf('./') < 0 ? 0 : path.lastIndexOf('./') + 2)
    const found = fileName.slice(-asked.length).replaceAll('\\', '/')
    if (found === asked || found.toLowerCase() !== asked.toLowerCase()) return
    const message = `'${asked}' differs in letter case from the file '${found}'; spell it as the file is named`
    this.context.reporter.warn('include-case', message, this.context.span(header.first, header.last))
  }
}
