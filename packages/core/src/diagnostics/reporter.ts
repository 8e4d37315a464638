import { CompileError, type Diagnostic } from '../api/diagnostic.ts'
import type { WarningLevel } from '../api/options.ts'
import type { ErrorCode, WarningCode } from './codes.ts'
import { renderFrame } from './frame.ts'
import { LIMITS } from './limits.ts'
import { type Locator, noteAt } from './source-range.ts'
import { type Note, type Position, type Where, WHOLE_FILE } from './span.ts'

interface Report {
  severity: Diagnostic['severity']
  code: ErrorCode | WarningCode
  message: string
  start: Position
  end: Position
  notes: Note[] | undefined
}

export const DEFAULT_FILE_NAME = 'shader.hlsl'

/** Collects the errors and warnings of one compile. They get lines and frames only when they are read. */
export class Reporter {
  /** Set by the preprocessor. Without one, everything is a fault of the whole file. */
  locator: Locator | undefined = undefined
  /** The files included so far, which every `CompileError` carries. */
  includes: string[] = []
  errorCount = 0
  private warningCount = 0
  private readonly levels: Record<string, WarningLevel> | undefined
  private readonly reports: Report[] = []
  private readonly rendered: Diagnostic[] = []
  private seen: Set<string> | undefined = undefined

  constructor(warnings?: Record<string, WarningLevel>) {
    this.levels = warnings
  }

  get diagnostics(): Diagnostic[] {
    for (let i = this.rendered.length; i < this.reports.length; i++) this.rendered.push(this.render(this.reports[i]))
    return this.rendered
  }

  /** Records an error, unless its place has one already. Throws once there are too many. */
  error(code: ErrorCode, message: string, where: Where, notes?: Note[]): void {
    this.record('error', code, message, where, notes)
  }

  warn(code: WarningCode, message: string, where: Where, notes?: Note[]): void {
    const level = this.levels?.[code] ?? this.levels?.all ?? 'warning'
    if (level === 'off' || (level === 'warning' && this.warningCount >= LIMITS.warnings)) return
    this.record(level, code, message, where, notes)
  }

  fail(code: ErrorCode, message: string, where: Where, notes?: Note[]): never {
    this.record('error', code, message, where, notes)
    throw this.toError()
  }

  failIfErrors(): void {
    if (this.errorCount > 0) throw this.toError()
  }

  toError(): CompileError {
    const error = new CompileError(this.diagnostics.slice())
    error.includes = this.includes
    return error
  }

  private record(
    severity: Report['severity'],
    code: Report['code'],
    message: string,
    where: Where,
    notes?: Note[],
  ): void {
    const start = startOf(where)
    const end = endOf(where)
    // Faults of the whole file share a place without being the same fault.
    const subject = severity === 'warning' || start === WHOLE_FILE ? message : ''
    const key = `${severity} ${start} ${end} ${subject}`
    this.seen ??= new Set()
    if (this.seen.has(key)) return
    this.seen.add(key)
    this.reports.push({ severity, code, message, start, end, notes })
    if (severity === 'warning') this.warningCount++
    else if (++this.errorCount >= LIMITS.errors) throw this.toError()
  }

  private render({ severity, code, message, start, end, notes = [] }: Report): Diagnostic {
    const { locator } = this
    const file = locator?.mainFileName ?? DEFAULT_FILE_NAME
    const ownNotes = notes.map(({ message, where, locator: own = locator }) =>
      own === undefined || startOf(where) === WHOLE_FILE
        ? { file, line: 1, column: 1, message }
        : noteAt(own.place(startOf(where), endOf(where)), message),
    )
    if (locator === undefined || start === WHOLE_FILE) {
      return { severity, code, message, file, line: 1, column: 1, endLine: 1, endColumn: 1, frame: '', notes: ownNotes }
    }
    const place = locator.place(start, end)
    return {
      severity,
      code,
      ...noteAt(place, message),
      endLine: place.endLine + place.lineShift,
      endColumn: place.endColumn + 1,
      frame: renderFrame(place),
      notes: ownNotes.concat(locator.trail(start)),
    }
  }
}

function startOf(where: Where): Position {
  return typeof where === 'number' ? where : where.start
}

function endOf(where: Where): Position {
  return typeof where === 'number' ? where : where.end
}
