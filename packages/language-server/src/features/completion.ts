import { type Completion, completionsAt, describe, type Point, type Unit } from '@unplugin-hlsl/core/analysis'
import { type CompletionContext, type CompletionItem, MarkupKind } from 'vscode-languageserver'
import type { OpenFile } from '../project/project.ts'
import { documentationOf } from './explanations.ts'
import { completeIncludePath } from './include-paths.ts'
import { KINDS } from './kinds.ts'

/** These characters also stand in ordinary code, where a list of every name would only be in the way. */
const WANTED_AFTER: Record<string, ((completions: Completion[]) => boolean) | undefined> = {
  ':': (completions) => !completions.some(({ kind }) => kind === 'builtinType'),
  '[': (completions) => completions[0]?.kind === 'attribute',
  '#': (completions) => completions[0]?.kind === 'keyword',
  '"': () => false,
  '<': () => false,
  '/': () => false,
}

export class Completer {
  /** The last list, of which the editor asks for details one item at a time. */
  private last: { unit: Unit; completions: Completion[] } | undefined = undefined

  complete(file: OpenFile, point: Point, context: CompletionContext | undefined): CompletionItem[] {
    const paths = completeIncludePath(file, point)
    if (paths !== undefined || file.view === undefined) return paths ?? []
    const { unit } = file.reading
    const completions = completionsAt(unit, file.view, point)
    if (WANTED_AFTER[context?.triggerCharacter ?? '']?.(completions) === false) return []
    this.last = { unit, completions }
    return completions.map(({ name, kind, detail }) => ({ label: name, kind: KINDS[kind].item, detail }))
  }

  resolve(item: CompletionItem): CompletionItem {
    if (this.last === undefined) return item
    const { unit, completions } = this.last
    const target = completions.find(({ name, kind }) => name === item.label && KINDS[kind].item === item.kind)?.target
    if (target === undefined) return item
    const value = documentationOf(unit, target)
    const documentation = value ? { kind: MarkupKind.Markdown, value } : undefined
    return { ...item, detail: item.detail ?? describe(unit, target), documentation }
  }
}
