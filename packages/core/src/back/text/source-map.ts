/**
 * Source maps for WGSL and GLSL. The printers end each line with a mark of its position, which survives however the
 * pieces are joined. The marks are taken out of the finished text, and become its map.
 */
import type { HostOptions } from '../../api/host-options.ts'
import type { SourceMap, SourceMaps } from '../../api/source-map.ts'
import { folderOf, relativeName } from '../../diagnostics/relative-name.ts'
import type { Locator } from '../../diagnostics/source-range.ts'
import { type Position, WHOLE_FILE } from '../../diagnostics/span.ts'

/** No shader's text has this character. */
const MARK = '\0'
const MARKS = /\0.*/g
const BASE_64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'
const DIGIT_BITS = 5
const MORE_DIGITS = 1 << DIGIT_BITS

export function withMarks(lines: string, at: Position): string {
  return at === WHOLE_FILE || lines === '' ? lines : lines.replace(/$/gm, MARK + at)
}

export function withoutMarks(text: string): string {
  return text.replace(MARKS, '')
}

export interface MappedTexts {
  wgsl?: string
  glsl?: string
  sourceMaps?: SourceMaps
}

/** Gives the texts without their marks, and their maps. `name` is the entry point's, or the function's. */
export function mapTexts<T extends MappedTexts>(
  marked: T,
  name: string,
  locator: Locator,
  { sourceRoot = folderOf(locator.mainFileName) }: HostOptions,
): T {
  const sourceMaps: SourceMaps = { label: `${relativeName(locator.mainFileName, sourceRoot)}:${name}` }
  const texts: MappedTexts = {}
  for (const language of ['wgsl', 'glsl'] as const) {
    const text = marked[language]
    if (text === undefined) continue
    texts[language] = withoutMarks(text)
    sourceMaps[language] = mapOf(text, locator, sourceRoot)
  }
  return Object.keys(texts).length === 0 ? marked : { ...marked, ...texts, sourceMaps }
}

/** Lines count in the text that the map holds, whatever `#line` says. A macro's code is at its use. */
function mapOf(marked: string, locator: Locator, sourceRoot: string): SourceMap {
  const map: SourceMap = { version: 3, sources: [], sourcesContent: [], names: [], mappings: '', x_places: [] }
  const sourceIndices = new Map<string, number>()
  let previous = [0, 0, 0]

  const segments = marked.split('\n').map((markedLine) => {
    const [, mark] = markedLine.split(MARK)
    if (mark === undefined) {
      map.x_places.push('')
      // A segment with no source, or some readers would take the line for a part of the one before it.
      return markedLine === '' ? '' : vlq(0)
    }
    const { file, line, column } = locator.place(Number(mark), Number(mark))
    if (!sourceIndices.has(file.name)) {
      sourceIndices.set(file.name, map.sources.length)
      map.sources.push(relativeName(file.name, sourceRoot))
      map.sourcesContent.push(file.written)
    }
    const source = sourceIndices.get(file.name)!
    map.x_places.push(`${map.sources[source]}:${line + 1}:${column + 1}`)
    const current = [source, line, column]
    const steps = current.map((value, i) => value - previous[i])
    previous = current
    return [0, ...steps].map(vlq).join('')
  })
  map.mappings = segments.join(';')
  return map
}

function vlq(value: number): string {
  let rest = Math.abs(value) * 2 + (value < 0 ? 1 : 0)
  let digits = ''
  for (; rest >= MORE_DIGITS; rest >>>= DIGIT_BITS) digits += BASE_64[MORE_DIGITS + (rest % MORE_DIGITS)]
  return digits + BASE_64[rest]
}
