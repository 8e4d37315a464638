export interface Figure {
  label: string
  value: number
  unit: 'x' | 'ms' | 'KB' | 'MB' | 'MiB'
  /** A figure without a target is there for context. */
  atMost?: number
  atLeast?: number
  /** What the value was worked out from. */
  detail?: string
}

export function rounded(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 })
}

export function ratio(label: string, value: number, base: number, unit: string, atMost?: number): Figure {
  return { label, value: value / base, unit: 'x', atMost, detail: `${rounded(value)} / ${rounded(base)} ${unit}` }
}

export function medianOf(figures: Figure[]): Figure {
  return figures.toSorted((a, b) => a.value - b.value)[Math.floor(figures.length / 2)]
}

/** Stands in for the figures of a measurement that crashed, timed out or gave the wrong answer. */
export function orFailure(label: string, measure: () => Figure[]): Figure[] {
  try {
    return measure()
  } catch (error) {
    console.error((error as Error).message)
    return [{ label, value: NaN, unit: 'x' }]
  }
}

export function isMiss({ value, atMost = Infinity, atLeast = -Infinity }: Figure): boolean {
  return Number.isNaN(value) || value > atMost || value < atLeast
}

function cellsOf(figure: Figure): string[] {
  const { label, value, unit, atMost, atLeast, detail = '' } = figure
  const withUnit = (amount: string): string => (unit === 'x' ? `${amount}x` : `${amount} ${unit}`)
  if (Number.isNaN(value)) return [label, '', '', 'FAILED', '']
  const target = atMost ?? atLeast
  if (target === undefined) return [label, withUnit(rounded(value)), '', '', detail]
  const verdict = isMiss(figure) ? 'MISS' : 'ok'
  const bound = `${atMost === undefined ? 'at least' : 'at most'} ${withUnit(target.toLocaleString('en'))}`
  return [label, withUnit(rounded(value)), bound, verdict, detail]
}

/** As Markdown, ready for the docs. */
export function formatTable(figures: Figure[]): string {
  const heading = ['Figure', 'Measured', 'Target', 'Result', 'From']
  const rows = figures.map(cellsOf)
  const widths = heading.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column].length)))
  const rule = widths.map((width) => '-'.repeat(width))
  return [heading, rule, ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n')
}
