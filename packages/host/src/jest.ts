/** `unplugin-hlsl/jest`: a transformer, and the resolver that imports with a query need. */
import { existsSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { CompileError, formatDiagnostic } from '@unplugin-hlsl/core/api'
import {
  asCommonJs,
  hashText,
  parseRequest,
  type PluginOptions,
  replaceFiles,
  ShaderModules,
  type ShaderRequest,
  validatePluginOptions,
} from '@unplugin-hlsl/host'

export type { PluginOptions as Options }

interface TransformOptions {
  config: { rootDir: string; moduleNameMapper: [pattern: string, targets: string | string[]][] }
  configString: string
  instrument: boolean
  supportsStaticESM?: boolean
}

interface Transformer {
  getCacheKey(source: string, path: string, options: TransformOptions): string
  process(source: string, path: string, options: TransformOptions): { code: string }
}

interface ResolverOptions {
  defaultResolver(specifier: string, options: ResolverOptions): string
}

/** Starts a file that stands for an import with a query. */
const STAND_IN = '// unplugin-hlsl: '

const REFUSE_QUERY =
  "if(import.meta.url.includes('?'))throw new Error(import.meta.url+" +
  "': Jest hides the query of an ES module from its transformer; give it as options, or run the test as CommonJS')\n"

export function createTransformer(options: PluginOptions = {}): Transformer {
  validatePluginOptions(options)
  let modules: ShaderModules | undefined
  const latestCode = new Map<string, string>()

  function transform(source: string, path: string, { config, supportsStaticESM }: TransformOptions): string {
    modules ??= new ShaderModules(options, config.rootDir)
    const isStandIn = source.startsWith(STAND_IN)
    const request: ShaderRequest = isStandIn ? JSON.parse(source.slice(STAND_IN.length)) : { file: path, query: '' }
    const { code, errors, warnings } = modules.load(request, { findAlias: (name) => mappedFile(name, config) })
    for (const warning of warnings) console.warn(formatDiagnostic(warning))
    if (errors !== undefined) throw new CompileError(errors)
    return supportsStaticESM ? REFUSE_QUERY + code : asCommonJs(code)
  }

  return {
    // Jest's own key would miss a change to an include. Our cache makes the module itself cheap enough to be the key.
    getCacheKey(source, path, transformOptions) {
      const code = transform(source, path, transformOptions)
      latestCode.set(path, code)
      return hashText([path, transformOptions.configString, transformOptions.instrument, code].join('\0'))
    },
    process: (source, path, transformOptions) => ({
      code: latestCode.get(path) ?? transform(source, path, transformOptions),
    }),
  }
}

function mappedFile(name: string, { moduleNameMapper }: TransformOptions['config']): string | undefined {
  for (const [pattern, targets] of moduleNameMapper) {
    const match = new RegExp(pattern).exec(name)
    if (match === null) continue
    const files = [targets].flat().map((target) => target.replace(/\$(\d+)/g, (_, group) => match[group] ?? ''))
    return files.find((file) => existsSync(file))
  }
  return undefined
}

/**
 * To Jest a module is a file, so an import with a query is given a file that names it. That has the shader's name, for
 * the pattern of `transform`, and lies outside `node_modules`, where Jest transforms nothing.
 */
export function sync(specifier: string, options: ResolverOptions): string {
  const { file, query } = parseRequest(specifier)
  if (query === '') return options.defaultResolver(specifier, options)
  const contents = STAND_IN + JSON.stringify({ file: options.defaultResolver(file, options), query })
  const path = join(tmpdir(), `unplugin-hlsl-jest-${process.getuid?.() ?? ''}`, hashText(contents), basename(file))
  replaceFiles([{ path, contents }])
  return path
}

export default { createTransformer }
