import { CompileError } from '../../api/diagnostic.ts'
import type { ErrorCode } from '../../diagnostics/codes.ts'
import { Reporter } from '../../diagnostics/reporter.ts'
import type { Note, Span, Where } from '../../diagnostics/span.ts'
import { isStackOverflow } from '../../diagnostics/stack.ts'

export type Step = 'preprocess' | 'parse' | 'check'

export interface Fault extends Span {
  readonly step: Step
  readonly code: ErrorCode
  readonly message: string
  readonly notes: Note[] | undefined
}

/** For each step. Text that has more is no shader, and reading on would only cost time. */
const MOST_FAULTS = 1_000

/** A reporter that lets a step go on after an error. Warnings are left to the build. */
export class FaultLog extends Reporter {
  readonly faults: Fault[] = []
  /** The step has met a limit, so going on could take any amount of time. */
  isExhausted = false
  private step: Step = 'preprocess'
  private faultsOfStep = 0

  begin(step: Step): void {
    this.step = step
    this.faultsOfStep = 0
    this.isExhausted = false
  }

  override error(code: ErrorCode, message: string, where: Where, notes?: Note[]): void {
    const { start, end } = typeof where === 'number' ? { start: where, end: where } : where
    this.faults.push({ step: this.step, code, message, start, end, notes })
    this.isExhausted ||= code === 'limit-exceeded'
    if (++this.faultsOfStep < MOST_FAULTS) return
    this.isExhausted = true
    this.failIfErrors()
  }

  override warn(): void {}

  override fail(code: ErrorCode, message: string, where: Where, notes?: Note[]): never {
    this.error(code, message, where, notes)
    throw new CompileError([])
  }

  override failIfErrors(): void {
    if (this.isExhausted) throw new CompileError([])
  }

  /** False where `work` gave up. */
  completes(work: () => void): boolean {
    try {
      work()
      return true
    } catch (error) {
      if (isStackOverflow(error)) this.isExhausted = true
      else if (!(error instanceof CompileError)) throw error
      return false
    }
  }
}
