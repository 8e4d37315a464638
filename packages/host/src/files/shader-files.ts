import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import {
  CompileError,
  type CompileOptions,
  type IncludedFile,
  type IncludeResolver,
  type SourceOptions,
} from '@unplugin-hlsl/core/api'
import { fileDiagnostic } from './file-diagnostic.ts'
import type { IncludeDirs } from './include-dirs.ts'
import { absolute, findIgnoringCase, isPackagePath, isScript, packageFolders, pathIn } from './include-paths.ts'
import { exportedPaths } from './package-exports.ts'
import { readSource, readSourceIfPresent } from './read-source.ts'
import { scannedSources } from './scanned-sources.ts'

/** What was found at each absolute path; null where there was no file. */
export type FileSnapshot = Map<string, IncludedFile | null>

/** More paths to try for an include, with the files of settings that they depend on. */
export type ProjectPaths = (path: string, from: string) => { paths: string[]; settings: string[] }

/** Gives the reason why a file may not be read, if there is one. `isNamedInSource`: a file that was read spells it out. */
export type ReadGuard = (file: string, isNamedInSource: () => boolean) => string | undefined

/** What a bundler's project adds to the search for includes. */
export interface ProjectRules {
  paths?: ProjectPaths
  guard?: ReadGuard
}

type Open = (path: string | undefined) => IncludedFile | undefined

/** The files of one shader. Each is read once, so a compilation sees one version of it. */
export class ShaderFiles {
  readonly fileName: string
  readonly source: string
  /** The paths that were tried in vain. A file that appears at one of them can change the result. */
  readonly missing = new Set<string>()
  /** What led to a file, and can come to lead elsewhere: a symbolic link, a package.json or a tsconfig.json. */
  readonly signposts = new Set<string>()
  /** Each included file, in order of first use, with the file that first included it. */
  readonly includers = new Map<string, string>()
  readonly resolveInclude: IncludeResolver = this.findInclude.bind(this)
  private readonly includeDirs: IncludeDirs
  private readonly snapshot: FileSnapshot
  private readonly rules: ProjectRules
  private readonly sources: string[]

  /** `source` stands in for the file's contents. The shaders of one build may share a `snapshot`. */
  constructor(
    path: string,
    includeDirs: IncludeDirs,
    source?: string,
    snapshot: FileSnapshot = new Map(),
    rules: ProjectRules = {},
  ) {
    this.fileName = absolute(path)
    this.source = source ?? readSource(this.fileName)
    this.includeDirs = includeDirs
    this.snapshot = snapshot
    this.rules = rules
    this.sources = [this.source]
  }

  /** Calls `compile` or its like on these files, and tells a refusal which paths were missing. */
  run<Result>(compile: (source: string, options: SourceOptions) => Result, options: CompileOptions): Result {
    try {
      const own = {
        fileName: this.fileName,
        resolveInclude: this.resolveInclude,
        scannedSources,
        includeDirs: undefined,
      }
      return compile(this.source, Object.assign({}, options, own))
    } catch (error) {
      if (error instanceof CompileError) {
        error.includes = [...this.includers.keys()]
        error.missing = [...this.missing]
      }
      throw error
    }
  }

  private findInclude(spelling: string, from: string, system: boolean): IncludedFile | undefined {
    const path = spelling.replace(/\\+/g, '/')
    const open: Open = (candidate) => this.openIfAllowed(candidate, spelling, from)
    const file =
      firstOf(this.includeDirs.pathsFor(path, from, system), open) ?? this.findElsewhere(path, from, system, open)
    if (file === undefined) return undefined
    if (this.isShaderItself(file)) return { fileName: this.fileName, source: this.source }
    if (!this.includers.has(file.fileName)) {
      this.includers.set(file.fileName, from)
      this.sources.push(file.source)
    }
    return file
  }

  private findElsewhere(path: string, from: string, system: boolean, open: Open): IncludedFile | undefined {
    const near = this.includeDirs.foldersFor(from, system)
    const isPackage = isPackagePath(path)
    const far = [...(isPackage ? packageFolders(from) : []), ...this.foldersOfIncluders(from)]
    return (
      firstOf(far, (folder) => open(pathIn(folder, path))) ??
      firstOf(isPackage ? this.pathsInPackage(path, from) : [], open) ??
      firstOf([...near, ...far], (folder) => open(findIgnoringCase(resolve(folder), resolve(folder, path)))) ??
      firstOf(/^\.\.?\//.test(path) ? [] : this.pathsInProject(path, from), open)
    )
  }

  private pathsInPackage(path: string, from: string): string[] {
    const paths = exportedPaths(path, from, (manifest) => {
      const file = this.open(manifest)
      if (file !== undefined) this.signposts.add(manifest)
      return file?.source
    })
    return paths.filter((each) => !isScript(each))
  }

  private pathsInProject(path: string, from: string): string[] {
    const { paths = [], settings = [] } = this.rules.paths?.(path, from) ?? {}
    for (const file of settings) this.signposts.add(file)
    return paths
  }

  /** DXC and glslang also look beside every file that is still being included. */
  private foldersOfIncluders(file: string): string[] {
    const folders: string[] = []
    for (let outer = this.includers.get(file); outer !== undefined; outer = this.includers.get(outer)) {
      folders.push(dirname(outer))
    }
    return folders
  }

  private openIfAllowed(path: string | undefined, spelling: string, from: string): IncludedFile | undefined {
    const { guard } = this.rules
    if (guard === undefined || path === undefined || !existsSync(path)) return this.open(path)
    const reason = guard(realpathSync.native(path), () => this.isNamedInSource(spelling))
    if (reason === undefined) return this.open(path)
    throw new CompileError([fileDiagnostic('error', 'unreadable-file', `cannot read '${spelling}': ${reason}`, from)])
  }

  private isNamedInSource(spelling: string): boolean {
    return this.sources.some((source) => source.includes(`"${spelling}"`) || source.includes(`<${spelling}>`))
  }

  private open(path: string | undefined): IncludedFile | undefined {
    if (path === undefined) return undefined
    let file = this.snapshot.get(path)
    if (file === undefined) {
      // Most paths that are tried lead nowhere, and a failed read costs an exception.
      const source = existsSync(path) ? readSourceIfPresent(path) : undefined
      // `#pragma once` needs one name for a file, however links and letter case led to it.
      file = source === undefined ? null : { fileName: realpathSync.native(path), source }
      this.snapshot.set(path, file)
    }
    if (file === null) this.missing.add(path)
    else if (file.fileName !== path) this.signposts.add(path)
    return file ?? undefined
  }

  /** The shader keeps the name that it was given, which need not be its real path. */
  private isShaderItself({ fileName, source }: IncludedFile): boolean {
    if (fileName === this.fileName) return true
    const isAlike = source === this.source && basename(fileName) === basename(this.fileName)
    return isAlike && this.open(this.fileName)?.fileName === fileName
  }
}

function firstOf(paths: readonly string[], open: (path: string) => IncludedFile | undefined): IncludedFile | undefined {
  for (const path of paths) {
    const file = open(path)
    if (file !== undefined) return file
  }
  return undefined
}
