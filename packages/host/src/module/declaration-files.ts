import { existsSync, rmSync } from 'node:fs'
import { basename, join, parse, resolve } from 'node:path'
import { hashText } from '../cache/hash.ts'
import { readSourceIfPresent } from '../files/read-source.ts'
import { replaceFiles } from '../files/replace-files.ts'
import { isInPackage } from '../files/watch-paths.ts'
import { stringLiteral } from '../text/literal.ts'
import { projectFiles } from './project-files.ts'
import type { ShaderRequest } from './query.ts'

const HEADER = '// Written by unplugin-hlsl, which overwrites any edit.\n/* eslint-disable */\n'

/** The endings that the ambient types of `unplugin-hlsl/client` match. */
const ALSO_AMBIENT = /(\.hlsl|\.fx|&hlsl|[?&]functions)$/

/**
 * Writes shaders' types beside them.
 *
 * For an import with a query, TypeScript looks for a file with the query in its name, which Windows does not allow.
 * A pattern does without one, but knows no folder and has only one star. So the pattern is used wherever it can tell
 * the shader from the others, and the file elsewhere: TypeScript prefers a file to a pattern.
 */
export class DeclarationFiles {
  private readonly root: string
  private pathsByName: Map<string, Set<string>> | undefined

  constructor(root: string) {
    this.root = root
  }

  /** Returns the file's path. Shaders of packages get none. */
  write({ file, query }: ShaderRequest, declarations: string): string | undefined {
    if (isInPackage(file)) return undefined
    if (query === '') return writeIfChanged(pathThatTypeScriptTries(file), HEADER + declarations)

    const patternFileOf = (shader: string): string => `${shader}.${hashText(query).slice(0, 8)}.d.ts`
    const ownFile = pathThatTypeScriptTries(`${file}?${query}`)
    const rivals = this.namesakesOf(resolve(file)).map(patternFileOf).filter(existsSync)
    if (rivals.length === 0 && !query.includes('*')) {
      removeOwnFile(ownFile)
      return writeIfChanged(patternFileOf(file), HEADER + ambientModule(`${basename(file)}?${query}`, declarations))
    }
    rmSync(patternFileOf(file), { force: true })
    if (canName(ownFile)) return writeIfChanged(ownFile, HEADER + declarations)
    // No types are better than those of another shader.
    for (const rival of rivals) rmSync(rival, { force: true })
    throw new Error(rivals.length > 0 ? 'another shader has its name and its query; rename one' : "write '*' as %2A")
  }

  private namesakesOf(file: string): string[] {
    if (this.pathsByName === undefined) {
      this.pathsByName = new Map()
      for (const path of projectFiles(this.root)) addByName(this.pathsByName, path)
    }
    return [...addByName(this.pathsByName, file)].filter((path) => path !== file)
  }
}

function addByName(pathsByName: Map<string, Set<string>>, path: string): Set<string> {
  const paths = pathsByName.get(basename(path)) ?? new Set()
  pathsByName.set(basename(path), paths.add(path))
  return paths
}

function pathThatTypeScriptTries(specifier: string): string {
  const { dir, name, ext } = parse(specifier)
  return join(dir, `${name}.d${ext}.ts`)
}

/** A `../` in the query can cancel the part of the path that holds the `?`, which then names another shader's types. */
function canName(path: string): boolean {
  return process.platform !== 'win32' && path.includes('?')
}

/** It would take the place of the pattern, with the types of an older version. */
function removeOwnFile(path: string): void {
  if (canName(path) && readSourceIfPresent(path)?.startsWith(HEADER)) rmSync(path)
}

function ambientModule(specifier: string, declarations: string): string {
  const pattern = stringLiteral(`*/${specifier}`)
  const text = `declare module ${pattern} {\n${declarations.replace(/^(?:declare )?(?=.)/gm, '  ')}}\n`
  if (!ALSO_AMBIENT.test(specifier)) return text
  // Of two patterns that match, TypeScript takes the one with more before its star.
  const defaultExport = / as default\b/.test(declarations) ? `  export { default } from ${pattern}\n` : ''
  return `${text}declare module ${stringLiteral(`.*/${specifier}`)} {\n  export * from ${pattern}\n${defaultExport}}\n`
}

/** A write wakes every watcher. */
function writeIfChanged(path: string, contents: string): string {
  if (readSourceIfPresent(path) !== contents) replaceFiles([{ path, contents }])
  return path
}
