import type { Diagnostic } from '@unplugin-hlsl/core/api'
import type { IncludeRequest } from './include-trace.ts'

/** All that a bundler needs of a compiled shader. */
export interface ShaderOutput {
  code: string
  /** With `dts` on. */
  declarations?: string
  warnings: Diagnostic[]
}

export interface CacheEntry extends ShaderOutput {
  requests: IncludeRequest[]
  answers: string
}

/** The code stays out of the JSON, since a hit would otherwise spend most of its time unescaping it. */
export function serializeEntry({ code, ...header }: CacheEntry): string {
  return `${JSON.stringify(header)}\n${code}`
}

export function parseEntry(text: string): CacheEntry {
  const headerEnd = text.indexOf('\n')
  const entry: CacheEntry = JSON.parse(text.slice(0, headerEnd))
  entry.code = text.slice(headerEnd + 1)
  return entry
}

/** An entry holds no absolute path: it names a file by its number in `fileNames`. */
export function numberFiles(warnings: Diagnostic[], fileNames: string[]): Diagnostic[] {
  return renameFiles(warnings, (file) => (fileNames.includes(file) ? `\0${fileNames.indexOf(file)}` : file))
}

export function nameFiles(warnings: Diagnostic[], fileNames: string[]): Diagnostic[] {
  return renameFiles(warnings, (file) => (file.startsWith('\0') ? fileNames[Number(file.slice(1))] : file))
}

function renameFiles(warnings: Diagnostic[], rename: (file: string) => string): Diagnostic[] {
  return warnings.map((warning) => ({
    ...warning,
    file: rename(warning.file),
    notes: warning.notes.map((note) => ({ ...note, file: rename(note.file) })),
  }))
}
