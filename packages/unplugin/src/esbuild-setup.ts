import { dirname } from 'node:path'
import type { Diagnostic, SourceLocation } from '@unplugin-hlsl/core/api'
import {
  aliasedPath,
  BundlerAliases,
  type BundlerResolver,
  parseRequest,
  type PluginOptions,
  readSourceIfPresent,
  type ShaderModules,
} from '@unplugin-hlsl/host'
import type { PartialMessage, PluginBuild } from 'esbuild'
import { nativeFilter } from './id-filter.ts'

export function setUpEsbuild(build: PluginBuild, options: PluginOptions, modules: ShaderModules): void {
  const resolver: BundlerResolver = async (path, from) => {
    const resolved = await build.resolve(path, { importer: from, resolveDir: dirname(from), kind: 'import-statement' })
    if (resolved.errors.length === 0) return !resolved.external && resolved.path
    const { alias, absWorkingDir = '' } = build.initialOptions
    return aliasedPath(alias, path, absWorkingDir)
  }
  build.onLoad({ filter: nativeFilter(options), namespace: 'file' }, async ({ path, suffix, with: attributes }) => {
    const request = parseRequest(path + suffix)
    if (!modules.handles(request) || attributes?.type !== undefined) return undefined
    const {
      code,
      errors = [],
      warnings,
      includes,
      signposts,
      missing,
    } = await new BundlerAliases().run(resolver, (findAlias) => modules.load(request, { findAlias }))
    // Errors are returned, since esbuild watches nothing for a callback that throws.
    return {
      contents: code,
      loader: 'js',
      resolveDir: dirname(path),
      errors: errors.map(toMessage),
      warnings: warnings.map(toMessage),
      watchFiles: [path, ...includes, ...signposts, ...missing],
    }
  })
}

function toMessage(diagnostic: Diagnostic): PartialMessage {
  const { code, message, line, column, endLine, endColumn, notes } = diagnostic
  return {
    id: code,
    text: message,
    location: toLocation(diagnostic, endLine === line ? endColumn : column),
    notes: notes.map((note) => ({ text: note.message, location: toLocation(note, note.column) })),
  }
}

/** esbuild draws its own frame from the line's text, and counts columns in bytes from 0. */
function toLocation({ file, line, column }: SourceLocation, endColumn: number): PartialMessage['location'] {
  const lineText = lineOf(file, line)
  if (lineText === undefined) return { file, line, column: column - 1 }
  const before = lineText.slice(0, column - 1)
  const span = lineText.slice(column - 1, endColumn - 1)
  return { file, line, column: Buffer.byteLength(before), length: Buffer.byteLength(span), lineText }
}

function lineOf(file: string, line: number): string | undefined {
  try {
    return readSourceIfPresent(file)?.split(/\r\n?|\n/)[line - 1]
  } catch {
    // The diagnostic may be about just that: a file that cannot be read.
    return undefined
  }
}
