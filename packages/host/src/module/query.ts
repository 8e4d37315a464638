import { unescape } from 'node:querystring'
import type { CompileOptions, HostOptions, Stage } from '@unplugin-hlsl/core/api'
import { didYouMean } from '@unplugin-hlsl/core/suggest'
import { validateOptions } from '@unplugin-hlsl/core/validate-options'
import { type EngineName, expectEngine, optionsForEngine } from './engines.ts'

const KEYS_ADDED_BY_BUNDLERS = /^(import|used|t|v|attributes)(=|$)/
const KEYS_FOR_THE_FILE = ['raw', 'url', 'inline', 'no-inline']
const OPTION_NAMES: Record<string, string> = { entryPoint: 'entry', defines: 'define', variants: 'vary' }
const HIDDEN_SLASH = '%2f'
const MACRO_NAME = /^[A-Za-z_]\w*$/

/** A module's id as a bundler gives it, in two parts. */
export interface ShaderRequest {
  file: string
  /** Without the `?`, and without the keys that the bundler added. */
  query: string
}

/** What an import asks for. */
export interface ImportSettings {
  options: CompileOptions & HostOptions
  engine?: EngineName
  /** Tells the import from all others of the project. */
  scope?: string
  /** The file of the vertex shader to link with, as it would be spelled in an `#include`. */
  vertexFile?: string
  vertexEntry?: string
  /** It asks for plain functions, in place of entry points. */
  functions?: boolean
  /** The values of each macro that varies. A switch has none. */
  varied: Map<string, string[]>
}

const QUERY_KEYS: Record<string, (settings: ImportSettings, value: string) => void> = {
  entry: ({ options }, value) => (options.entryPoint = value),
  stage: ({ options }, value) => (options.stage = value as Stage),
  define({ options }, value) {
    const [name, body = '1'] = splitAtEquals(value)
    options.defines = { ...options.defines, [name]: body }
  },
  engine(settings, value) {
    expectEngine(value, 'engine')
    settings.engine = value
  },
  vertex: (settings, value) => (settings.vertexFile = value),
  vertexEntry: (settings, value) => (settings.vertexEntry = value),
  vary({ varied }, value) {
    const [name, list] = splitAtEquals(value)
    if (!MACRO_NAME.test(name)) throw new TypeError(`'${name}' is no macro name; each macro needs a 'vary=' of its own`)
    if (varied.has(name)) throw new TypeError(`'${name}' varies twice; list its values once, as in vary=${name}=1,2`)
    const values = list?.split(',') ?? []
    if (values.includes('')) throw new TypeError(`A value of '${name}' is empty`)
    varied.set(name, [...new Set(values)])
  },
}

export function parseRequest(id: string): ShaderRequest {
  const mark = id.indexOf('?')
  if (mark === -1) return { file: id, query: '' }
  const pairs = id
    .slice(mark + 1)
    .replaceAll(HIDDEN_SLASH, '/')
    .split('&')
  return { file: id.slice(0, mark), query: pairs.filter((pair) => !KEYS_ADDED_BY_BUNDLERS.test(pair)).join('&') }
}

/** Vite tidies a whole id as if it were a path, so a `../` in the query would cancel the shader's own name. */
export function hideSlashes(id: string): string {
  return id.replace(/\?.*/, (query) => query.replace(/\/(?=[./])/g, HIDDEN_SLASH))
}

export function asksForTheFile(query: string): boolean {
  return query.split('&').some((pair) => KEYS_FOR_THE_FILE.includes(splitAtEquals(pair)[0]))
}

/** The options with the query's on top. Throws a `TypeError` for a mistake in the query. */
export function applyQuery(options: CompileOptions, request: ShaderRequest, engine?: EngineName): ImportSettings {
  const settings: ImportSettings = { options: { ...options }, engine, varied: new Map() }
  if (request.query !== '') applyPairs(settings, request)
  if (settings.engine !== undefined) settings.options = optionsForEngine(settings.engine, settings.options)
  return settings
}

function applyPairs(settings: ImportSettings, { file, query }: ShaderRequest): void {
  try {
    // Not URLSearchParams, which would read the `+` of `define=N=1+2` as a space.
    for (const pair of query.split('&')) if (pair !== '') applyPair(settings, ...splitAtEquals(unescape(pair)))
    validateOptions(settings.options)
    const forEntryPoints = settings.functions && /(?:^|&)(entry|stage|vertex)=/.exec(query)
    if (forEntryPoints) throw new TypeError(`The query key '${forEntryPoints[1]}' does not go with 'functions'`)
    if (settings.vertexEntry !== undefined && settings.vertexFile === undefined) {
      throw new TypeError("The query key 'vertexEntry' needs 'vertex', the file that holds it")
    }
  } catch (error) {
    throw new TypeError(`${file}?${query}: ${(error as Error).message}`)
  }
}

function applyPair(settings: ImportSettings, key: string, value: string | undefined): void {
  // It sets nothing: ending a query with it lets the ambient types match the import.
  if (key === 'hlsl') return
  if (key === 'functions') {
    if (value) throw new TypeError("The query key 'functions' takes no value; mark the functions with 'export'")
    settings.functions = true
    return
  }
  if (!Object.hasOwn(QUERY_KEYS, key)) throw new TypeError(`Unknown query key '${key}'${suggestKey(key)}`)
  if (!value) throw new TypeError(`The query key '${key}' needs a value`)
  QUERY_KEYS[key](settings, value)
}

function suggestKey(key: string): string {
  if (Object.hasOwn(OPTION_NAMES, key)) return `; did you mean '${OPTION_NAMES[key]}'?`
  const keys = [...Object.keys(QUERY_KEYS), 'functions']
  return didYouMean(key, [...keys, 'hlsl', ...KEYS_FOR_THE_FILE]) || `; the keys are ${keys.join(', ')}`
}

function splitAtEquals(text: string): [string, string | undefined] {
  const equals = text.indexOf('=')
  return equals === -1 ? [text, undefined] : [text.slice(0, equals), text.slice(equals + 1)]
}
