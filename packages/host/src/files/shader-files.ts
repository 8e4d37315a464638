import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import {
  CompileError,
  type CompileOptions,
  type IncludedFile,
  type IncludeResolver,
  type SourceOptions,
} from '@unplugin-hlsl/core/api'
import type { IncludeDirs } from './include-dirs.ts'
import {
  exportedFile,
  findIgnoringCase,
  isPackagePath,
  isPlainAbsolute,
  packageFolders,
  pathIn,
} from './include-paths.ts'
import { readSource, readSourceIfPresent } from './read-source.ts'

/** What was found at each absolute path; null where there was no file. */
export type FileSnapshot = Map<string, IncludedFile | null>

/** The files of one shader. Each is read once, so a compilation sees one version of it. */
export class ShaderFiles {
  readonly fileName: string
  readonly source: string
  /** The paths that were tried in vain. A file that appears at one of them can change the result. */
  readonly missing = new Set<string>()
  /** The paths that led to a file through a symbolic link, which can be pointed elsewhere. */
  readonly links = new Set<string>()
  /** Each included file, in order of first use, with the file that first included it. */
  readonly includers = new Map<string, string>()
  private readonly includeDirs: IncludeDirs
  private readonly snapshot: FileSnapshot

  /** `source` stands in for the file's contents. The shaders of one build may share a `snapshot`. */
  constructor(path: string, includeDirs: IncludeDirs, source?: string, snapshot: FileSnapshot = new Map()) {
    this.fileName = isPlainAbsolute(path) ? path : resolve(path)
    this.source = source ?? readSource(this.fileName)
    this.includeDirs = includeDirs
    this.snapshot = snapshot
  }

  /** Calls `compile` or its like on these files, and tells a refusal which paths were missing. */
  run<Result>(compile: (source: string, options: SourceOptions) => Result, options: CompileOptions): Result {
    try {
      const own = { fileName: this.fileName, resolveInclude: this.resolveInclude, includeDirs: undefined }
      return compile(this.source, Object.assign({}, options, own))
    } catch (error) {
      if (error instanceof CompileError) {
        error.includes = [...this.includers.keys()]
        error.missing = [...this.missing]
      }
      throw error
    }
  }

  readonly resolveInclude: IncludeResolver = (spelling, from, system) => {
    const path = spelling.replace(/\\+/g, '/')
    const file = this.openFirst(this.includeDirs.pathsFor(path, from, system)) ?? this.findElsewhere(path, from, system)
    if (file === undefined) return undefined
    if (this.isShaderItself(file)) return { fileName: this.fileName, source: this.source }
    if (!this.includers.has(file.fileName)) this.includers.set(file.fileName, from)
    return file
  }

  private findElsewhere(path: string, from: string, system: boolean): IncludedFile | undefined {
    const near = this.includeDirs.foldersFor(from, system)
    const isPackage = isPackagePath(path)
    const far = [...(isPackage ? packageFolders(from) : []), ...this.foldersOfIncluders(from)]
    return (
      this.openFirst(far.map((folder) => pathIn(folder, path))) ??
      this.open(isPackage ? exportedFile(path, from) : undefined) ??
      this.openIgnoringCase([...near, ...far], path)
    )
  }

  /** DXC and glslang also look beside every file that is still being included. */
  private foldersOfIncluders(file: string): string[] {
    const folders: string[] = []
    for (let outer = this.includers.get(file); outer !== undefined; outer = this.includers.get(outer)) {
      folders.push(dirname(outer))
    }
    return folders
  }

  private openFirst(paths: readonly string[]): IncludedFile | undefined {
    for (let i = 0; i < paths.length; i++) {
      const file = this.open(paths[i])
      if (file !== undefined) return file
    }
    return undefined
  }

  private openIgnoringCase(folders: string[], path: string): IncludedFile | undefined {
    for (const folder of folders) {
      const file = this.open(findIgnoringCase(resolve(folder), resolve(folder, path)))
      if (file !== undefined) return file
    }
    return undefined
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
    else if (file.fileName !== path) this.links.add(path)
    return file ?? undefined
  }

  /** The shader keeps the name that it was given, which need not be its real path. */
  private isShaderItself({ fileName, source }: IncludedFile): boolean {
    if (fileName === this.fileName) return true
    const isAlike = source === this.source && basename(fileName) === basename(this.fileName)
    return isAlike && this.open(this.fileName)?.fileName === fileName
  }
}
