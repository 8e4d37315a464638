/** The path of an `#include`: completing it, and following it. */
import { dirname, join, resolve } from 'node:path'
import type { Point } from '@unplugin-hlsl/core/analysis'
import { packageFolders } from '@unplugin-hlsl/host'
import { type CompletionItem, CompletionItemKind, Range, TextEdit } from 'vscode-languageserver'
import { entriesOf } from '../project/folders.ts'
import { isSourceName } from '../project/include-graph.ts'
import type { OpenFile } from '../project/project.ts'

const OPEN_PATH = /^\s*#\s*include\s*["<]([^">]*[\\/])?([^">\\/]*)$/
const WHOLE_PATH = /^(\s*#\s*include\s*)(["<])([^">]*)[">]/

/** Undefined where the point is in no such path. */
export function completeIncludePath({ document, path, reading }: OpenFile, point: Point): CompletionItem[] | undefined {
  const match = OPEN_PATH.exec(document.getText(Range.create(point.line, 0, point.line, point.character)))
  if (match === null) return undefined
  const [, typedFolder = '', typedName] = match
  const range = Range.create(point.line, point.character - typedName.length, point.line, point.character)
  // A package's name is left to be typed, since hardly any of those that are installed holds shaders.
  const packages = /^[\w@]/.test(typedFolder) ? packageFolders(path) : []
  const items = new Map<string, CompletionItem>()
  for (const base of [dirname(path), ...reading.settings.includeDirs, ...packages]) {
    const folder = resolve(base, typedFolder.replaceAll('\\', '/'))
    for (const { name, isFolder } of entriesOf(folder)) {
      const isOffered = isFolder ? name !== 'node_modules' : isSourceName(name) && join(folder, name) !== path
      if (!isOffered || name.startsWith('.')) continue
      const label = isFolder ? `${name}/` : name
      const kind = isFolder ? CompletionItemKind.Folder : CompletionItemKind.File
      items.set(label, { label, kind, textEdit: TextEdit.replace(range, label) })
    }
  }
  return [...items.values()]
}

export function includedFileAt({ document, path, reading }: OpenFile, { line, character }: Point): string | undefined {
  const match = WHOLE_PATH.exec(document.getText(Range.create(line, 0, line + 1, 0)))
  if (match === null || character < match[1].length || character > match[0].length) return undefined
  return reading.resolveInclude(match[3], path, match[2] === '<')?.fileName
}
