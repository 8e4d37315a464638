import type { Reporter } from './reporter.ts'
import type { Where } from './span.ts'

/** V8 and JavaScriptCore throw a `RangeError`, and SpiderMonkey an error of its own. */
export function isStackOverflow(error: unknown): boolean {
  return error instanceof Error && /call stack|too much recursion/i.test(error.message)
}

/** Each limit keeps within the stack, but their product need not, and some hosts have less stack than others. */
export function withinStack<T>(reporter: Reporter, where: Where, work: () => T): T {
  try {
    return work()
  } catch (error) {
    if (!isStackOverflow(error)) throw error
    const message = 'the shader is nested too deeply for the stack of this JavaScript engine; split its longest chains'
    return reporter.fail('limit-exceeded', message, where)
  }
}
