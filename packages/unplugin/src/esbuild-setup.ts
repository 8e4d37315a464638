import { dirname } from 'node:path'
import type { Diagnostic, SourceLocation } from '@unplugin-hlsl/core/api'
import { parseRequest, type PluginOptions, readSourceIfPresent, type ShaderModules } from '@unplugin-hlsl/host'
import type { PartialMessage, PluginBuild } from 'esbuild'

export function setUpEsbuild(build: PluginBuild, options: PluginOptions, modules: ShaderModules): void {
  const filter = options.include === undefined ? /\.[hH][lL][sS][lL]$/ : /./
  build.onLoad({ filter, namespace: 'file' }, ({ path, suffix }) => {
    const request = parseRequest(path + suffix)
    if (!modules.handles(request)) return undefined
    const { code, errors = [], warnings, includes, missing } = modules.load(request)
    // Errors are returned, since esbuild watches nothing for a callback that throws.
    return {
      contents: code,
      loader: 'js',
      resolveDir: dirname(path),
      errors: errors.map(toMessage),
      warnings: warnings.map(toMessage),
      watchFiles: [path, ...includes, ...missing],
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
