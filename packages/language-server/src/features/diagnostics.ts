import { basename } from 'node:path'
import type { Diagnostic as BuildDiagnostic, SourceLocation } from '@unplugin-hlsl/core/api'
import { type Diagnostic, DiagnosticSeverity, DiagnosticTag, Range } from 'vscode-languageserver'
import type { OpenFile } from '../project/project.ts'

const SOURCE = 'hlsl'
/** Editors cut a range at the end of its line. */
const LINE_END = 2 ** 31 - 1

export function diagnosticsOf(file: OpenFile): Diagnostic[] {
  const { reading } = file
  const { faults } = reading.settings
  const ofShader = reading.diagnostics.filter((diagnostic) => !onlySaysItIsAHeader(diagnostic, file))
  return [...faults.map((fault) => convert(fault, file, lineOf(1))), ...ofShader.flatMap((each) => placed(each, file))]
}

/** Those whose range is the text at fault, and not an `#include` that leads to it. */
export function ownDiagnosticsOf(file: OpenFile): Diagnostic[] {
  return file.reading.diagnostics.filter((each) => each.file === file.path).flatMap((each) => placed(each, file))
}

function onlySaysItIsAHeader({ code, frame }: BuildDiagnostic, { reading }: OpenFile): boolean {
  const isOfWholeFile = frame === '' && (code === 'entry-point' || code === 'empty-file')
  return isOfWholeFile && !reading.unit.hasEntryPoint
}

/** One in an included file is shown at the `#include`. A header is not marked with the faults of its shader. */
function placed(diagnostic: BuildDiagnostic, file: OpenFile): Diagnostic[] {
  const { path, reading } = file
  const { line, column, endLine, endColumn, notes } = diagnostic
  if (diagnostic.file === path) {
    return [convert(diagnostic, file, Range.create(line - 1, column - 1, endLine - 1, endColumn - 1))]
  }
  const include = notes.find((note) => note.file === path && note.message === 'included from here')
  if (include === undefined && reading.fileName !== path) return []
  return [convert(diagnostic, file, lineOf(include?.line ?? 1))]
}

function convert(diagnostic: BuildDiagnostic, { project, path }: OpenFile, range: Range): Diagnostic {
  const { severity, code, message, notes, file, line } = diagnostic
  const isElsewhere = file !== path
  const related = [...(isElsewhere ? [diagnostic] : []), ...notes].filter((note) => !note.file.startsWith('<'))
  return {
    range,
    severity: severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: SOURCE,
    code,
    message: isElsewhere ? `${basename(file)}:${line}: ${message}` : message,
    relatedInformation: related.map((note) => ({
      location: project.locationOf({ file: note.file, range: pointOf(note) }),
      message: note.message,
    })),
  }
}

function lineOf(line: number): Range {
  return Range.create(line - 1, 0, line - 1, LINE_END)
}

function pointOf({ line, column }: SourceLocation): Range {
  return Range.create(line - 1, column - 1, line - 1, column - 1)
}

/** Where the text depends on the stage, a branch that one stage skips may be another's. */
export function inactiveLines({ reading, view }: OpenFile): [number, number][] {
  return view === undefined || reading.unit.dependsOnStage ? [] : view.inactiveLines()
}

/** Editors dim these, and leave them out of their lists of problems. */
export function inactiveHints(file: OpenFile): Diagnostic[] {
  if (!/#[ \t]*if/.test(file.document.getText())) return []
  return inactiveLines(file).map(([first, last]) => ({
    range: Range.create(first, 0, last, LINE_END),
    severity: DiagnosticSeverity.Hint,
    tags: [DiagnosticTag.Unnecessary],
    source: SOURCE,
    code: 'inactive',
    message: 'not compiled with these macros',
  }))
}
