import { readdirSync, writeFileSync } from 'node:fs'
import { join, parse } from 'node:path'
import { hashText } from '../cache/hash.ts'
import { readSourceIfPresent } from '../files/read-source.ts'
import { stringLiteral } from './literal.ts'
import type { ShaderRequest } from './query.ts'

const HEADER = '// Written by unplugin-hlsl, which overwrites any edit.\n/* eslint-disable */\n'

/** Writes a shader's types beside it, unless they are already there, since a write wakes every watcher. */
export function writeDeclarationFile({ file, query }: ShaderRequest, declarations: string): void {
  if (/[\\/]node_modules[\\/]/.test(file)) return
  const { dir, base, name, ext } = parse(file)
  if (query === '') return writeIfChanged(join(dir, `${name}.d${ext}.ts`), HEADER + declarations)

  // TypeScript finds no file for an import with a query, so that takes a pattern, which may have only one star.
  const specifier = `${base}?${query}`
  if (specifier.includes('*')) return
  const body = declarations.replace(/^(?:declare )?(?=.)/gm, '  ')
  const text = `${HEADER}declare module ${stringLiteral(`*/${specifier}`)} {\n${body}}\n`
  writeIfChanged(join(dir, `${base}.${hashText(query).slice(0, 8)}.d.ts`), text)
}

function writeIfChanged(path: string, text: string): void {
  if (readSourceIfPresent(path) !== text) writeFileSync(path, text)
}

/** Without this setting TypeScript passes over the files in silence, and takes the ambient types. */
export function lacksArbitraryExtensions(root: string): boolean {
  const names = readdirSync(root).filter((name) => /^tsconfig.*\.json$/.test(name))
  const mayHaveIt = (name: string): boolean =>
    /"(allowArbitraryExtensions|extends)"/.test(readSourceIfPresent(join(root, name)) ?? '')
  return names.length > 0 && !names.some(mayHaveIt)
}
