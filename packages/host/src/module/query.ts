import { unescape } from 'node:querystring'
import type { CompileOptions, Stage } from '@unplugin-hlsl/core/api'
import { didYouMean } from '@unplugin-hlsl/core/suggest'
import { validateOptions } from '@unplugin-hlsl/core/validate-options'

/** `hlsl` sets nothing: ending a query with it lets the ambient types match the import. */
const OWN_KEYS = ['entry', 'stage', 'define', 'hlsl']
const KEYS_ADDED_BY_VITE = /^(import|used|t|v)(=|$)/
const ASKS_FOR_THE_FILE = /(^|&)(raw|url)(&|=|$)/
const OPTION_NAMES: Record<string, string> = { entryPoint: 'entry', defines: 'define' }

/** A module's id as a bundler gives it, in two parts. */
export interface ShaderRequest {
  file: string
  /** Without the `?`, and without the keys that the bundler added. */
  query: string
}

export function parseRequest(id: string): ShaderRequest {
  const mark = id.indexOf('?')
  if (mark === -1) return { file: id, query: '' }
  const pairs = id.slice(mark + 1).split('&')
  return { file: id.slice(0, mark), query: pairs.filter((pair) => !KEYS_ADDED_BY_VITE.test(pair)).join('&') }
}

export function asksForTheFile(query: string): boolean {
  return ASKS_FOR_THE_FILE.test(query)
}

/** The options with the query's on top. Throws a `TypeError` for a mistake in the query. */
export function applyQuery(options: CompileOptions, { file, query }: ShaderRequest): CompileOptions {
  if (query === '') return options
  const result = { ...options }
  try {
    // Not URLSearchParams, which would read the `+` of `define=N=1+2` as a space.
    for (const pair of query.split('&')) if (pair !== '') applyPair(result, ...splitAtEquals(unescape(pair)))
    validateOptions(result)
  } catch (error) {
    throw new TypeError(`${file}?${query}: ${(error as Error).message}`)
  }
  return result
}

function applyPair(options: CompileOptions, key: string, value: string | undefined): void {
  if (!OWN_KEYS.includes(key)) throw new TypeError(`Unknown query key '${key}'${suggestKey(key)}`)
  if (key === 'hlsl') return
  if (!value) throw new TypeError(`The query key '${key}' needs a value`)
  if (key === 'entry') options.entryPoint = value
  else if (key === 'stage') options.stage = value as Stage
  else {
    const [name, body = '1'] = splitAtEquals(value)
    options.defines = { ...options.defines, [name]: body }
  }
}

function suggestKey(key: string): string {
  if (Object.hasOwn(OPTION_NAMES, key)) return `; did you mean '${OPTION_NAMES[key]}'?`
  return didYouMean(key, [...OWN_KEYS, 'raw', 'url']) || '; the keys are entry, stage and define'
}

function splitAtEquals(text: string): [string, string | undefined] {
  const equals = text.indexOf('=')
  return equals === -1 ? [text, undefined] : [text.slice(0, equals), text.slice(equals + 1)]
}
