/**
 * When the body of a function is checked. One in the shader's own file is checked where it stands. One in an included
 * file waits until something calls it, and is then checked with the names that were declared before it.
 */
import type { Position } from '../../../diagnostics/span.ts'
import { findAttribute } from '../../../hlsl/types/types.ts'
import type { FunctionSyntax, UnmentionedSyntax, UnparsedBody } from '../../2-parse/syntax.ts'
import type { Checker, Instantiation } from '../checker.ts'
import { findValue, type FunctionEntry, mergeOverloads, Scope } from '../scope.ts'
import type { FunctionDefinition } from '../tree.ts'
import { addFunction, checkBody } from './functions.ts'

export interface PendingBody {
  readonly entry: FunctionEntry
  readonly instantiation: Instantiation | undefined
  /** It sees what is declared up to here, or up to its own place if that is later. */
  readonly time: Position
}

/** Thrown where code that nothing mentions may bear on the shader's meaning. The file must then be read with it. */
export const NEEDS_UNMENTIONED: unique symbol = Symbol('needs unmentioned')

export function noteUnmentioned(checker: Checker, syntax: UnmentionedSyntax): void {
  const { scope } = checker
  if (checker.undecidedConstants.length > 0) throw NEEDS_UNMENTIONED
  if (!scope.isInTemplate) checker.unmentioned.push(syntax)
  scope.unmentionedNames ??= []
  scope.unmentionedNames.push(syntax.name)
}

/** Takes the definition of a function that is no template's. */
export function scheduleBody(checker: Checker, entry: FunctionEntry): void {
  // While `const` globals are undecided, any body may be the one that makes constants of them.
  const mayWait = entry.syntax.body!.kind === 'unparsed' && !entry.isCalled && checker.undecidedConstants.length === 0
  if (mayWait) {
    entry.isWaiting = true
    checker.waitingBodies.push(entry)
  } else if (entry.scope.owner !== undefined) {
    // A method may name members that are declared after it.
    checker.pendingBodies.push({ entry, instantiation: checker.instantiation, time: checker.clock.now })
  } else {
    parseAndCheck(checker, entry)
  }
}

/** Notes that something calls a function of a template, so that its body is now needed. */
export function requireInstance(
  checker: Checker,
  entry: FunctionEntry,
  instantiation: Instantiation | undefined,
): void {
  entry.isLazy = false
  checker.pendingBodies.push({ entry, instantiation, time: checker.clock.now })
}

/** The same for any other function. */
export function requireBody(checker: Checker, entry: FunctionEntry): void {
  entry.isCalled = true
  if (!entry.isWaiting) return
  entry.isWaiting = false
  checker.pendingBodies.push({ entry, instantiation: undefined, time: 0 })
}

/** Checks the bodies that were put off. One whose definition has not been met yet waits on. */
export function checkPendingBodies(checker: Checker): void {
  const { pendingBodies, instantiation: outer, clock } = checker
  const present = clock.now
  let waiting = 0
  checker.isCheckingPending = true
  for (let i = 0; i < pendingBodies.length; i++) {
    const pending = pendingBodies[i]
    const { entry } = pending
    if (entry.syntax.body === undefined) {
      pendingBodies[waiting++] = pending
    } else if (entry.definition.body === undefined) {
      checker.instantiation = pending.instantiation
      clock.now = Math.max(pending.time, entry.syntax.start)
      parseAndCheck(checker, entry)
    }
  }
  pendingBodies.length = waiting
  checker.instantiation = outer
  checker.isCheckingPending = false
  clock.now = present
}

function parseAndCheck(checker: Checker, entry: FunctionEntry): void {
  const body = entry.syntax.body!
  if (body.kind === 'block') return checkBody(checker, entry, body, entry.scope)
  const parsed = body.parse()
  if (parsed === undefined) return
  const scope = parsed.prototypes.length === 0 ? entry.scope : withPrototypes(checker, entry.scope, parsed.prototypes)
  checkBody(checker, entry, parsed.block, scope)
}

/** A function that a body declares belongs to the namespace around it, where it may have been defined since. */
function withPrototypes(checker: Checker, outer: Scope, prototypes: FunctionSyntax[]): Scope {
  let home = outer
  while (!home.isNamespace && home.parent !== undefined) home = home.parent
  const scope = new Scope(outer)
  for (const syntax of prototypes) {
    const entry = checker.clock.at(checker.reached, () => addFunction(checker, syntax, home, home))
    const { text } = syntax.name
    if (entry !== undefined)
      scope.setValue(text, mergeOverloads({ kind: 'functions', overloads: [entry] }, findValue(scope, text))!)
  }
  return scope
}

/**
 * For a declaration that changes something declared at `since`, in a way that no dated table hides from earlier code.
 * The bodies in between cannot wait any longer.
 */
export function checkBodiesSince(checker: Checker, since: Position): void {
  const { waitingBodies } = checker
  const isBetweenDeclarations = checker.function === undefined && checker.scope.owner === undefined
  if (!isBetweenDeclarations || checker.isCheckingPending || checker.instantiation !== undefined) return
  if ((checker.unmentioned.at(-1)?.start ?? -1) > since) throw NEEDS_UNMENTIONED
  const first = waitingBodies.findLastIndex(({ syntax }) => syntax.start < since) + 1
  for (const entry of waitingBodies.splice(first)) {
    requireBody(checker, entry)
    checkPendingBodies(checker)
  }
}

/** At the end of the file: checks the bodies that nothing calls, but that choosing an entry point may need. */
export function checkEntryBodies(checker: Checker, couldBeEntry: (definition: FunctionDefinition) => boolean): void {
  const { functions } = checker.program
  const { unmentioned } = checker
  if (checker.waitingBodies.length + unmentioned.length === 0) return
  const require = (isNeeded: (entry: FunctionEntry) => boolean): void => {
    for (const entry of checker.waitingBodies) if (entry.isWaiting && isNeeded(entry)) requireBody(checker, entry)
    checkPendingBodies(checker)
  }
  require(({ definition }) => couldBeEntry(definition))
  const candidates = functions.filter(couldBeEntry)
  // With no candidate, the entry point is the one function that no other calls.
  if (candidates.length === 0 && unmentioned.length > 0) throw NEEDS_UNMENTIONED
  if (candidates.length === 0) require(() => true)

  const patchFunctions = new Set(candidates.map((each) => findAttribute(each, 'patchconstantfunc')?.arguments[0]))
  require(({ definition }) => patchFunctions.has(definition.name) || patchFunctions.has(definition.qualifiedName))

  // A function with semantics is only a helper if another calls it, even one that is not reached.
  const called = new Set(functions.flatMap(({ calls }) => calls.map(({ callee }) => callee)))
  const uncalled = candidates.filter((each) => !called.has(each))
  const names = new Set(uncalled.map(({ name }) => name))
  const earliest = uncalled.reduce((least, { start }) => Math.min(least, start), Infinity)
  const mayCallUncalled = (code: UnparsedBody | UnmentionedSyntax): boolean =>
    code.end > earliest && code.calledNames().some((name) => names.has(name))
  if (unmentioned.some((each) => patchFunctions.has(each.name) || mayCallUncalled(each))) throw NEEDS_UNMENTIONED
  require(({ syntax }) => mayCallUncalled(syntax.body as UnparsedBody))
  functions.sort((a, b) => (a.body?.start ?? 0) - (b.body?.start ?? 0))
}
