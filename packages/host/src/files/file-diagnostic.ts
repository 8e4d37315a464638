import type { Diagnostic } from '@unplugin-hlsl/core/api'

/** A diagnostic about a file as a whole, which has no source line to show. */
export function fileDiagnostic(
  severity: Diagnostic['severity'],
  code: string,
  message: string,
  file: string,
): Diagnostic {
  return { severity, code, message, file, line: 1, column: 1, endLine: 1, endColumn: 1, frame: '', notes: [] }
}
