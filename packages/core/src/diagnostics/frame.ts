import type { SourceRange } from './source-range.ts'

const MOST_LINES = 3
const MOST_COLUMNS = 160
const COLUMNS_BEFORE_SPAN = 40
const TAB = '    '
const ELLIPSIS = '...'

/** The lines of a range, with the range underlined. Its size is bounded, whatever the lines' length or number. */
export function renderFrame(place: SourceRange): string {
  const lastLine = Math.min(place.endLine, place.line + MOST_LINES - 1)
  const gutterWidth = String(lastLine + place.lineShift).length + 2
  const rows: string[] = []
  for (let line = place.line; line <= lastLine; line++) {
    const text = place.file.lineText(line)
    const from = line === place.line ? place.column : Math.max(0, text.slice(0, MOST_COLUMNS).search(/\S/))
    const to = line === place.endLine ? place.endColumn : text.length
    const { shown, underline } = excerpt(text, from, to)
    rows.push(`${String(line + place.lineShift).padStart(gutterWidth)} | ${shown}`.trimEnd())
    if (line === place.line || to > from) rows.push(`${' '.repeat(gutterWidth)} | ${underline}`)
  }
  return rows.join('\n')
}

function excerpt(text: string, from: number, to: number): { shown: string; underline: string } {
  const isStartCut = text.length > MOST_COLUMNS && from > MOST_COLUMNS - COLUMNS_BEFORE_SPAN
  const left = isStartCut ? from - COLUMNS_BEFORE_SPAN : 0
  const right = left + MOST_COLUMNS
  const spanEnd = Math.min(Math.max(from, to), right)
  const before = (isStartCut ? ELLIPSIS : '') + printable(text.slice(left, from))
  const span = printable(text.slice(from, spanEnd))
  const after = printable(text.slice(spanEnd, right)) + (text.length > right ? ELLIPSIS : '')
  return { shown: before + span + after, underline: ' '.repeat(before.length) + '^'.repeat(Math.max(1, span.length)) }
}

/** Control characters would reach the user's terminal. */
function printable(text: string): string {
  return text.replace(/[^ -~\u00a0-\uffff]/g, (character) => (character === '\t' ? TAB : '\ufffd'))
}
