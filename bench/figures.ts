export interface Figure {
  label: string
  value: number
  unit: 'x' | 'ms' | 'KB' | 'MB' | 'MiB'
  /** A figure without a target is there for context. */
  atMost?: number
  /** What the value was worked out from. */
  detail?: string
}

export function rounded(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 })
}

export function ratio(label: string, value: number, base: number, unit: string, atMost?: number): Figure {
  return { label, value: value / base, unit: 'x', atMost, detail: `${rounded(value)} / ${rounded(base)} ${unit}` }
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

export function isMiss({ value, atMost = Infinity }: Figure): boolean {
  return Number.isNaN(value) || value > atMost
}

function cellsOf(figure: Figure): string[] {
  const { label, value, unit, atMost, detail = '' } = figure
  const withUnit = (amount: string): string => (unit === 'x' ? `${amount}x` : `${amount} ${unit}`)
  if (Number.isNaN(value)) return [label, '', '', 'FAILED', '']
  if (atMost === undefined) return [label, withUnit(rounded(value)), '', '', detail]
  const verdict = isMiss(figure) ? 'MISS' : 'ok'
  return [label, withUnit(rounded(value)), withUnit(atMost.toLocaleString('en')), verdict, detail]
}

/** As Markdown, ready for the docs. */
export function formatTable(figures: Figure[]): string {
  const heading = ['Figure', 'Measured', 'At most', 'Result', 'From']
  const rows = figures.map(cellsOf)
  const widths = heading.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column].length)))
  const rule = widths.map((width) => '-'.repeat(width))
  return [heading, rule, ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n')
}
