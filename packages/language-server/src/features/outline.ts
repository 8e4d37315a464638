import { comparePoints, type Definition, describe, placeOfSpan } from '@unplugin-hlsl/core/analysis'
import { type DocumentSymbol, SymbolKind } from 'vscode-languageserver'
import type { OpenFile } from '../project/project.ts'
import { KINDS } from './kinds.ts'

export function outlineOf(file: OpenFile): DocumentSymbol[] {
  const symbols = [...macrosOf(file), ...symbolsOf(file.reading.unit.definitions.outline, file)]
  return symbols.sort((a, b) => comparePoints(a.range.start, b.range.start))
}

function symbolsOf(definitions: Definition[], file: OpenFile): DocumentSymbol[] {
  const { unit } = file.reading
  return definitions.flatMap((definition) => {
    const { name, at, extent, children } = definition
    const own = placeOfSpan(unit, { start: at, end: at })
    // A namespace that the shader opens may hold the declarations of a header.
    if (own.file !== file.path) return symbolsOf(children, file)
    const whole = placeOfSpan(unit, extent)
    const { start, end } = whole.range
    const holdsName =
      whole.file === own.file && comparePoints(start, own.range.start) <= 0 && comparePoints(own.range.end, end) <= 0
    return {
      name,
      detail: describe(unit, definition),
      kind: KINDS[definition.kind].outline ?? SymbolKind.Variable,
      range: holdsName ? whole.range : own.range,
      selectionRange: own.range,
      children: symbolsOf(children, file),
    }
  })
}

function macrosOf({ reading, view }: OpenFile): DocumentSymbol[] {
  return [...reading.unit.macros].flatMap(([name, definitions]) => {
    const own = definitions.filter(({ macro }) => macro.reader?.scanned === view?.scanned)
    // A file that is included twice defines its macros twice.
    return [...new Set(own.map(({ macro }) => macro.nameAt))].map((index) => {
      const range = view!.rangeOf(index)
      return { name, kind: SymbolKind.Constant, range, selectionRange: range }
    })
  })
}
