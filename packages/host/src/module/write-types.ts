import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Diagnostic } from '@unplugin-hlsl/core/api'
import { fileDiagnostic } from '../files/file-diagnostic.ts'
import { readSource } from '../files/read-source.ts'
import type { FileSnapshot } from '../files/shader-files.ts'
import { type PluginOptions, validatePluginOptions } from './options.ts'
import { projectFiles } from './project-files.ts'
import { parseRequest, type ShaderRequest } from './query.ts'
import { ShaderModules } from './shader-modules.ts'

export interface TypesJob {
  root: string
  /** Shaders, scripts that import some, and folders of both. @default the root */
  paths?: string[]
  options?: PluginOptions
}

const SCRIPT = /(?<!\.d)\.([cm]?[jt]sx?|vue|svelte|astro)$/
const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*(['"`])((?:\\.|(?!\1)[^\\\n])*)\1/g

/** Writes the types that a build with `dts` would, with no bundler. */
export function writeTypes({ root, paths = [], options = {} }: TypesJob): {
  written: string[]
  diagnostics: Diagnostic[]
} {
  validatePluginOptions(options)
  const modules = new ShaderModules({ ...options, dts: true }, root)
  const snapshot: FileSnapshot = new Map()
  const named = (paths.length === 0 ? [root] : paths).map((path) => resolve(root, path))
  const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true
  const files = named.flatMap((path) => (isFolder(path) ? projectFiles(path) : [path]))

  const imported = files.filter((file) => SCRIPT.test(file)).flatMap((file) => importsOf(file, modules, snapshot))
  const given = named.filter((path) => !isFolder(path) && !SCRIPT.test(path)).map((file) => ({ file, query: '' }))
  const wanted = new Map([...imported, ...given].map((request) => [`${request.file}?${request.query}`, request]))
  // One that nothing imports as it stands may be a header, or need macros, so its errors are not reported.
  const others = files.filter((file) => modules.handles({ file, query: '' }) && !wanted.has(`${file}?`))

  const results = [...wanted.values()].map((request) => typesOf(request, modules, snapshot))
  const extras = others.map((file) => typesOf({ file, query: '' }, modules, snapshot))
  return {
    written: [...results, ...extras].flatMap(({ typesFile }) => typesFile ?? []),
    diagnostics: [...results, ...extras.filter(({ typesFile }) => typesFile)].flatMap(({ diagnostics }) => diagnostics),
  }
}

function importsOf(script: string, modules: ShaderModules, snapshot: FileSnapshot): ShaderRequest[] {
  return Array.from(readSource(script).matchAll(SPECIFIER)).flatMap((match) => {
    const request = parseRequest(match[2].replace(/\\(.)/g, '$1'))
    if (!modules.handles({ ...request, file: resolve(script, '..', request.file) })) return []
    const file = modules.find(request.file, script, snapshot)
    return file === undefined ? [] : [{ file, query: request.query }]
  })
}

function typesOf(
  request: ShaderRequest,
  modules: ShaderModules,
  snapshot: FileSnapshot,
): { typesFile?: string; diagnostics: Diagnostic[] } {
  try {
    const { typesFile, warnings, errors = [] } = modules.load(request, { snapshot })
    return { typesFile, diagnostics: [...errors, ...warnings] }
  } catch (error) {
    if (!(error instanceof TypeError)) throw error
    return { diagnostics: [fileDiagnostic('error', 'bad-query', error.message, request.file)] }
  }
}
