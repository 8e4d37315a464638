/** A build stops at the first step that has an error. These are the errors that it would go on to. */
import type { Diagnostic } from '../../api/diagnostic.ts'
import type { ErrorCode } from '../../diagnostics/codes.ts'
import { LIMITS } from '../../diagnostics/limits.ts'
import { Reporter } from '../../diagnostics/reporter.ts'
import type { Position } from '../../diagnostics/span.ts'
import type { TokenStream } from '../../front/1-preprocess/token-stream.ts'
import type { Fault } from './fault-log.ts'
import { statementEnd, statementStart } from './parse.ts'

/** These may only mean that a declaration could not be read. */
const OF_MISSING_NAMES: readonly ErrorCode[] = [
  'undeclared-name',
  'unknown-function',
  'unknown-type',
  'unknown-member',
  'no-matching-overload',
]

/** Of the preprocessor's errors, those after which the text is still what its author means, but for some names. */
const CONTAINED: readonly ErrorCode[] = ['missing-include', 'error-directive']

/** Without those that may follow from an earlier one. */
export function hiddenErrors(stream: TokenStream, faults: Fault[], strayBrace: Position = Infinity): Diagnostic[] {
  const [ofDirectives, ofSyntax, ofMeaning] = ['preprocess', 'parse', 'check'].map((wanted) =>
    faults.filter(({ step }) => step === wanted),
  )
  if (ofDirectives.some(({ code }) => !CONTAINED.includes(code))) return []
  if (ofDirectives.length + ofSyntax.length === 0 && strayBrace === Infinity) return []
  const { kinds, runs } = stream
  const broken = new Uint8Array(kinds.length)
  const brokenWords = new Set<string>()
  const firstOfStatements = ofSyntax.filter(({ start }) => {
    if (start < 0 || broken[start] === 1) return false
    const [first, last] = [statementStart(kinds, start), statementEnd(kinds, start)]
    broken.fill(1, first, last + 1)
    for (const word of stream.textsBetween(first, last)) brokenWords.add(word)
    return true
  })
  const lacksFile = ofDirectives.some(({ code }) => code === 'missing-include')
  const isIndependent = ({ code, start, end }: Fault): boolean => {
    if (start < 0 || broken.subarray(start, Math.max(start, end) + 1).includes(1)) return false
    return !OF_MISSING_NAMES.includes(code) || !(lacksFile || brokenWords.has(runs.textAt(start)))
  }
  // With a `{` missing, the statements of a function were read as declarations.
  const trustedUpTo = strayBrace === Infinity ? Infinity : Math.min(strayBrace, ofSyntax[0]?.start ?? Infinity)
  const hidden = [
    ...ofDirectives,
    ...(ofDirectives.length > 0 ? firstOfStatements : []),
    ...ofMeaning.filter(isIndependent),
  ].filter(({ start }) => start <= trustedUpTo)

  const reporter = new Reporter()
  reporter.locator = stream
  for (const fault of hidden.slice(0, LIMITS.errors - 1)) reporter.error(fault.code, fault.message, fault, fault.notes)
  return reporter.diagnostics
}
