import { isDefinition, type Target, targetsOf } from '@unplugin-hlsl/core/analysis'
import { type SemanticTokens, SemanticTokensBuilder, SemanticTokenTypes } from 'vscode-languageserver'
import type { OpenFile } from '../project/project.ts'
import { inactiveLines } from './diagnostics.ts'
import { KINDS } from './kinds.ts'

const COLOURS = [...new Set(Object.values(KINDS).flatMap(({ colour }) => colour ?? [])), SemanticTokenTypes.comment]

const MODIFIERS: Record<string, (target: Target, positions: number[]) => boolean> = {
  declaration: (target, positions) => isDefinition(target) && positions.includes(target.at),
  readonly: (target) => isDefinition(target) && target.isConstant === true,
  defaultLibrary: ({ kind }) => kind === 'intrinsic' || kind.startsWith('builtin'),
}

export const LEGEND = { tokenTypes: COLOURS, tokenModifiers: Object.keys(MODIFIERS) }

/** With `dimsInactive`, the text of a branch that is not compiled has the colour of a comment. */
export function semanticTokensOf(file: OpenFile, dimsInactive: boolean): SemanticTokens {
  const { reading, view } = file
  const builder = new SemanticTokensBuilder()
  if (view === undefined) return builder.build()
  const inactive = dimsInactive ? inactiveLines(file).reverse() : []
  const tests = Object.values(MODIFIERS)
  for (let index = 0; index < view.scanned.tokenCount; index++) {
    const { start, end } = view.rangeOf(index)
    while (inactive.length > 0 && inactive.at(-1)![1] < start.line) inactive.pop()
    const length = end.character - start.character
    if (start.line !== end.line || length === 0) continue
    if (inactive.length > 0 && inactive.at(-1)![0] <= start.line) {
      builder.push(start.line, start.character, length, COLOURS.indexOf(SemanticTokenTypes.comment), 0)
      continue
    }
    const [target] = view.isWord(index) ? targetsOf(reading.unit, view, index) : []
    if (target === undefined) continue
    const positions = view.positionsOf(index)
    const modifiers = tests.reduce((bits, holds, bit) => bits | (Number(holds(target, positions)) << bit), 0)
    builder.push(start.line, start.character, length, COLOURS.indexOf(KINDS[target.kind].colour!), modifiers)
  }
  return builder.build()
}
