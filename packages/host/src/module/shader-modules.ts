import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { compileAll } from '@unplugin-hlsl/core'
import { CompileError, type CompileOptions, type Diagnostic } from '@unplugin-hlsl/core/api'
import { DiskStore } from '../cache/disk-store.ts'
import type { ShaderOutput } from '../cache/entry.ts'
import { portablePath } from '../cache/include-trace.ts'
import { ShaderCache } from '../cache/shader-cache.ts'
import { fileDiagnostic } from '../files/file-diagnostic.ts'
import { IncludeDirs } from '../files/include-dirs.ts'
import { foldersUpFrom } from '../files/include-paths.ts'
import { ShaderFiles, type FileSnapshot } from '../files/shader-files.ts'
import { lacksArbitraryExtensions, writeDeclarationFile } from './declaration-file.ts'
import { declarationsText } from './declarations.ts'
import { createFileFilter } from './filter.ts'
import { moduleText } from './module-text.ts'
import { compileOptionsOf, type PluginOptions } from './options.ts'
import { applyQuery, asksForTheFile, type ShaderRequest } from './query.ts'

const DEFAULT_CACHE_FOLDER = 'node_modules/.cache/unplugin-hlsl'
const DEFAULT_CACHE_SIZE = 128 * 1024 * 1024

/** The paths to watch. A failure has them too, since watching them is how a build recovers. */
export interface Dependencies {
  includes: string[]
  missing: string[]
}

export type ShaderModule = Dependencies & { warnings: Diagnostic[] } & (
    { code: string; errors?: undefined } | { code?: undefined; errors: Diagnostic[] }
  )

/** Turns imports of shaders into JavaScript, for one project. Every bundler's adapter goes through it. */
export class ShaderModules {
  private readonly options: PluginOptions
  private readonly root: string
  private readonly compileOptions: CompileOptions
  private readonly includeDirs: IncludeDirs
  private readonly settings: string
  private readonly isShader: (file: string) => boolean
  private readonly cache: ShaderCache
  private hasCheckedTsconfig = false

  /** The options must have passed `validatePluginOptions`. */
  constructor(options: PluginOptions, root: string) {
    this.options = options
    this.root = resolve(root)
    this.compileOptions = compileOptionsOf(options)
    const folders = (options.includeDirs ?? []).map((folder) => resolve(root, folder))
    this.includeDirs = new IncludeDirs(folders)
    const includeDirs = folders.map((folder) => portablePath(folder, this.root))
    this.settings = JSON.stringify([this.compileOptions, includeDirs, options.spirv ?? true, options.dts ?? false])
    this.isShader = createFileFilter(options, this.root)
    this.cache = new ShaderCache(this.root, openDiskStore(options, this.root))
  }

  handles({ file, query }: ShaderRequest): boolean {
    return !file.startsWith('\0') && this.isShader(file) && !asksForTheFile(query)
  }

  /** `source` is the shader's text, if the bundler has read it. A build that runs once may pass a `snapshot`. */
  load(request: ShaderRequest, source?: string, snapshot: FileSnapshot = new Map()): ShaderModule {
    const start = performance.now()
    const options = applyQuery(this.compileOptions, request)
    const settings = this.settings + request.query
    let files: ShaderFiles | undefined
    try {
      files = new ShaderFiles(request.file, this.includeDirs, source, snapshot)
      let output = this.cache.find(files, settings)
      const cached = output !== undefined
      if (output === undefined) {
        // The look-up has tried the includes of an earlier version, which need no watching now.
        files = new ShaderFiles(request.file, this.includeDirs, files.source, snapshot)
        output = this.compile(files, options, settings)
      }
      const { code, declarations, warnings } = output
      if (declarations !== undefined) warnings.push(...this.writeDeclarations(request, declarations))
      this.options.onCompile?.({ file: files.fileName, cached, ms: performance.now() - start })
      return { code, warnings, ...dependenciesOf(files) }
    } catch (error) {
      if (!(error instanceof CompileError)) throw error
      const errors = error.diagnostics.filter(({ severity }) => severity === 'error')
      const warnings = error.diagnostics.filter(({ severity }) => severity === 'warning')
      return { errors, warnings, ...dependenciesOf(files) }
    }
  }

  private compile(files: ShaderFiles, options: CompileOptions, settings: string): ShaderOutput {
    const { spirv = true, dts = false } = this.options
    return this.cache.add(files, settings, (resolveInclude) => {
      const result = compileAll(files.source, { ...options, fileName: files.fileName, resolveInclude })
      const declarations = dts ? declarationsText(result, spirv) : undefined
      return { code: moduleText(result, spirv), declarations, warnings: result.warnings }
    })
  }

  /** Returns warnings: types that do not reach TypeScript are worth knowing of, but no reason to fail a build. */
  private writeDeclarations(request: ShaderRequest, declarations: string): Diagnostic[] {
    let problem: string
    try {
      writeDeclarationFile(request, declarations)
      if (this.hasCheckedTsconfig) return []
      this.hasCheckedTsconfig = true
      if (!lacksArbitraryExtensions(this.root)) return []
      problem = 'TypeScript ignores the types of shaders until tsconfig.json sets "allowArbitraryExtensions": true'
    } catch (error) {
      problem = `cannot write the shader's types: ${(error as Error).message}`
    }
    const { warnings } = this.options
    if ((warnings?.['types-not-applied'] ?? warnings?.all) === 'off') return []
    return [fileDiagnostic('warning', 'types-not-applied', problem, request.file)]
  }
}

function dependenciesOf(files: ShaderFiles | undefined): Dependencies {
  if (files === undefined) return { includes: [], missing: [] }
  return { includes: [...files.includers.keys(), ...files.links], missing: [...files.missing] }
}

function openDiskStore(
  { cache = true, cacheSize = DEFAULT_CACHE_SIZE }: PluginOptions,
  root: string,
): DiskStore | undefined {
  if (cache === false) return undefined
  if (cache !== true) return new DiskStore(resolve(root, cache), cacheSize)
  const packageRoot = foldersUpFrom(root).find((folder) => existsSync(join(folder, 'package.json'))) ?? root
  return new DiskStore(join(packageRoot, DEFAULT_CACHE_FOLDER), cacheSize)
}
