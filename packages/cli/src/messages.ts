import { isAbsolute, relative } from 'node:path'
import { type Diagnostic, formatDiagnostic } from '@unplugin-hlsl/core/api'

/** Relative to the current folder, if it lies within. */
export function shortPath(path: string): string {
  const inside = relative('', path)
  return isAbsolute(path) && !inside.startsWith('..') ? inside : path
}

export function diagnosticsText(diagnostics: readonly Diagnostic[]): string {
  const texts = diagnostics.map((diagnostic) => {
    const notes = diagnostic.notes.map((note) => ({ ...note, file: shortPath(note.file) }))
    return `${formatDiagnostic({ ...diagnostic, file: shortPath(diagnostic.file), notes })}\n`
  })
  return texts.join('')
}
