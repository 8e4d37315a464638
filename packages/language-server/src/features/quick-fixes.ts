/** Turns the suggestion at the end of a message into an edit. */
import { comparePoints } from '@unplugin-hlsl/core/analysis'
import { type CodeAction, CodeActionKind, type Diagnostic, type Range, TextEdit } from 'vscode-languageserver'
import type { TextDocument } from 'vscode-languageserver-textdocument'
import type { OpenFile } from '../project/project.ts'
import { ownDiagnosticsOf } from './diagnostics.ts'

/** Each gives the name at fault, without any qualifier, and what to write for it. */
const REPLACEMENTS = [
  /(\w+)'[^']*; did you mean '(?:\w+::)*(\w+)'\?/,
  /(\w+)'; in HLSL, write '(\w+)'$/,
  /(\w+)'; it comes from Unity's headers, so write '(\w+)'/,
]

export function quickFixes(file: OpenFile, range: Range): CodeAction[] {
  const { document } = file
  const touches = ({ range: { start, end } }: Diagnostic): boolean =>
    comparePoints(start, range.end) <= 0 && comparePoints(range.start, end) <= 0
  return ownDiagnosticsOf(file)
    .filter(touches)
    .flatMap((diagnostic) => {
      const fix = fixOf(diagnostic, document)
      if (fix === undefined) return []
      const edit = { changes: { [document.uri]: [fix.edit] } }
      return { title: fix.title, kind: CodeActionKind.QuickFix, diagnostics: [diagnostic], isPreferred: true, edit }
    })
}

function fixOf({ message, range }: Diagnostic, document: TextDocument): { title: string; edit: TextEdit } | undefined {
  if (typeof message !== 'string') return undefined
  if (message.startsWith("expected ';' after")) return { title: "Insert ';'", edit: TextEdit.insert(range.end, ';') }
  const [, wrong, right] = REPLACEMENTS.map((pattern) => pattern.exec(message)).find(Boolean) ?? []
  if (wrong === undefined) return undefined
  // The range may be a whole call. It lacks the name where a macro wrote that, and attributes come in lower case.
  const text = document.getText(range)
  const spellings = [`\\.\\s*\\b(${wrong})\\b`, `\\b(${wrong})\\b`]
  const found = ['d', 'di']
    .flatMap((flags) => spellings.map((each) => new RegExp(each, flags).exec(text)))
    .find(Boolean)
  if (!found) return undefined
  const [start, end] = found.indices![1]!.map((offset) => document.positionAt(document.offsetAt(range.start) + offset))
  return { title: `Change to '${right}'`, edit: TextEdit.replace({ start, end }, right) }
}
