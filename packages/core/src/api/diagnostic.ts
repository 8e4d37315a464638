import type { KeywordSet } from './result.ts'

/** Line and column count from 1. A fault of the whole file is at 1:1. */
export interface SourceLocation {
  file: string
  line: number
  column: number
}

/** A second place that explains a diagnostic: an overload, a macro's definition, an `#include`. */
export interface DiagnosticNote extends SourceLocation {
  message: string
}

export interface Diagnostic extends SourceLocation {
  severity: 'error' | 'warning'
  /** Stable between releases, such as `undeclared-name`. */
  code: string
  message: string
  /** Just past the span. */
  endLine: number
  endColumn: number
  /** The source lines with the span underlined, as plain text that names no file. */
  frame: string
  notes: DiagnosticNote[]
}

export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { severity, code, message, frame, notes } = diagnostic
  const lines = [`${formatLocation(diagnostic)}: ${severity}: ${message} [${code}]`]
  if (frame !== '') lines.push(frame)
  for (const note of notes) lines.push(`${formatLocation(note)}: note: ${note.message}`)
  return lines.join('\n')
}

function formatLocation({ file, line, column }: SourceLocation): string {
  return `${file}:${line}:${column}`
}

const COMPILE_ERROR: unique symbol = Symbol.for('unplugin-hlsl.CompileError')

/** Every refusal of a shader. A mistake in the options is a `TypeError` instead. */
export class CompileError extends Error {
  override name = 'CompileError'
  readonly [COMPILE_ERROR] = true
  /** Errors and warnings, in the order found. */
  diagnostics: Diagnostic[]
  /** The included files that were read, for watchers. */
  includes: string[] = []
  /** The include paths that were tried and did not exist, for watchers. */
  missing: string[] = []
  /** From `compileAll`, where the file declares variants: it may compile only as one of those. */
  keywordSets?: KeywordSet[]

  constructor(diagnostics: Diagnostic[]) {
    const errors = diagnostics.filter((diagnostic) => diagnostic.severity === 'error')
    super(errors.map(formatDiagnostic).join('\n\n'))
    this.diagnostics = diagnostics
  }

  /** Each subpath of the package is bundled apart, and their errors must pass for one class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === 'object' && value !== null && COMPILE_ERROR in value
  }
}
