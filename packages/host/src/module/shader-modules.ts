import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { CompileError, type Diagnostic } from '@unplugin-hlsl/core/api'
import { DiskStore } from '../cache/disk-store.ts'
import type { ShaderOutput } from '../cache/entry.ts'
import { ShaderCache } from '../cache/shader-cache.ts'
import { fileDiagnostic } from '../files/file-diagnostic.ts'
import { IncludeDirs } from '../files/include-dirs.ts'
import { foldersUpFrom, portablePath } from '../files/include-paths.ts'
import { type FileSnapshot, type ReadGuard, ShaderFiles } from '../files/shader-files.ts'
import type { Dependencies } from '../files/watch-paths.ts'
import { declarationsText } from '../text/declarations.ts'
import { moduleText } from '../text/module-text.ts'
import { ImportCompiler } from './compile-import.ts'
import { findConfig } from './config.ts'
import { DeclarationFiles } from './declaration-files.ts'
import type { EngineName } from './engines.ts'
import { createFileFilter } from './filter.ts'
import type { PluginOptions } from './options.ts'
import { type FindAlias, projectPaths } from './project-paths.ts'
import { ProjectSettings } from './project-settings.ts'
import { applyQuery, asksForTheFile, type ImportSettings, type ShaderRequest } from './query.ts'
import { lacksArbitraryExtensions } from './tsconfig.ts'

const DEFAULT_CACHE_FOLDER = 'node_modules/.cache/unplugin-hlsl'
const DEFAULT_CACHE_SIZE = 128 * 1024 * 1024
const DEFAULT_MAX_VARIANTS = 256

export type ShaderModule = Dependencies & { warnings: Diagnostic[]; typesFile?: string; engine?: EngineName } & (
    { code: string; errors?: undefined } | { code?: undefined; errors: Diagnostic[] }
  )

/** What the host knows of one import. */
export interface LoadContext {
  /** The shader's text, if the bundler has read it. */
  source?: string
  /** The shaders of a build that runs once may share one. */
  snapshot?: FileSnapshot
  findAlias?: FindAlias
  guard?: ReadGuard
}

/** Turns imports of shaders into JavaScript, for one project. Every bundler's adapter goes through it. */
export class ShaderModules {
  private readonly options: PluginOptions
  private readonly root: string
  private readonly settings: ProjectSettings
  private readonly isShader: (file: string) => boolean
  private readonly cache: ShaderCache
  private readonly declarationFiles: DeclarationFiles
  private hasCheckedTsconfig = false

  /**
   * The options must have passed `validatePluginOptions`. Source maps hold the HLSL, so a build gets them only where it
   * is known to be for development.
   */
  constructor(options: PluginOptions, root: string, isDevelopment = process.env.NODE_ENV === 'development') {
    this.options = options
    this.root = resolve(root)
    this.settings = new ProjectSettings(options, this.root, isDevelopment)
    this.isShader = createFileFilter(options, this.root)
    this.cache = new ShaderCache(this.root, openDiskStore(options, this.root))
    this.declarationFiles = new DeclarationFiles(this.root)
  }

  handles({ file, query }: ShaderRequest): boolean {
    return !file.startsWith('\0') && this.isShader(file) && !asksForTheFile(query)
  }

  /** The file that a path in the script `from` leads to, without a bundler to ask. */
  find(path: string, from: string, snapshot: FileSnapshot): string | undefined {
    const files = new ShaderFiles(from, new IncludeDirs(), '', snapshot, { paths: projectPaths(this.root, snapshot) })
    return files.resolveInclude(path, files.fileName, false)?.fileName
  }

  load(request: ShaderRequest, { source, snapshot = new Map(), findAlias, guard }: LoadContext = {}): ShaderModule {
    const start = performance.now()
    const configPath = findConfig(request.file, snapshot)
    const rules = { paths: projectPaths(this.root, snapshot, findAlias), guard }
    let files: ShaderFiles | undefined
    try {
      const { compileOptions, includeDirs, engine, key } = this.settings.under(configPath, snapshot)
      const importSettings = applyQuery(compileOptions, request, engine)
      importSettings.options.sourceRoot = this.root
      if (importSettings.functions) importSettings.scope = `${portablePath(request.file, this.root)}?${request.query}`
      const settings = key + request.query
      files = new ShaderFiles(request.file, includeDirs, source, snapshot, rules)
      let output = this.cache.find(files, settings)
      const cached = output !== undefined
      if (output === undefined) {
        // The look-up has tried the includes of an earlier version, which need no watching now.
        files = new ShaderFiles(request.file, includeDirs, files.source, snapshot, rules)
        output = this.compile(files, importSettings, settings)
      }
      const { code, declarations, warnings } = output
      const typesFile = declarations && this.writeDeclarations(request, declarations, warnings)
      this.options.onCompile?.({ file: files.fileName, cached, ms: performance.now() - start })
      return { code, warnings, typesFile, engine: importSettings.engine, ...dependenciesOf(files, configPath) }
    } catch (error) {
      if (!(error instanceof CompileError)) throw error
      const errors = error.diagnostics.filter(({ severity }) => severity === 'error')
      const warnings = error.diagnostics.filter(({ severity }) => severity === 'warning')
      return { errors, warnings, ...dependenciesOf(files, configPath) }
    }
  }

  private compile(files: ShaderFiles, importSettings: ImportSettings, settings: string): ShaderOutput {
    const { dts, maxVariants = DEFAULT_MAX_VARIANTS } = this.options
    return this.cache.add(files, settings, (resolveInclude) => {
      const { module, warnings } = new ImportCompiler(files, resolveInclude, importSettings, maxVariants).run()
      return { code: moduleText(module), declarations: dts ? declarationsText(module) : undefined, warnings }
    })
  }

  /** Types that do not reach TypeScript are worth a warning, but are no reason to fail a build. */
  private writeDeclarations(request: ShaderRequest, declarations: string, warnings: Diagnostic[]): string | undefined {
    const levels = this.options.warnings
    const warn = (problem: string): void => {
      if ((levels?.['types-not-applied'] ?? levels?.all) === 'off') return
      warnings.push(fileDiagnostic('warning', 'types-not-applied', problem, request.file))
    }
    if (!this.hasCheckedTsconfig && lacksArbitraryExtensions(this.root)) {
      warn('TypeScript ignores the types of shaders until tsconfig.json sets "allowArbitraryExtensions": true')
    }
    this.hasCheckedTsconfig = true
    try {
      return this.declarationFiles.write(request, declarations)
    } catch (error) {
      warn(`cannot write the shader's types: ${(error as Error).message}`)
      return undefined
    }
  }
}

function dependenciesOf(files: ShaderFiles | undefined, configPath: string | undefined): Dependencies {
  const { includers = new Map<string, string>(), signposts = [], missing = [] } = files ?? {}
  return {
    includes: [...includers.keys()],
    signposts: configPath === undefined ? [...signposts] : [...signposts, configPath],
    missing: [...missing],
  }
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
