/**
 * Inlines small functions where a bundled script calls them often. A cold build is over before V8 has done so itself,
 * and V8's optimiser would compete with the build to compile each of them alone.
 */
import { runInNewContext } from 'node:vm'
import ts from 'typescript'
import { Bindings, nodesIn } from './bindings.ts'
import { type Callee, Callees } from './callees.ts'
import { Expansion, TEMPORARY_PREFIX } from './expansion.ts'
import { canInline } from './fitness.ts'

export interface Profile<Value> {
  /** Uses the script's value as it is usually used. */
  exercise(value: Value): void
  /** A call is inlined if the exercise makes it this many times. */
  readonly leastCalls: number
}

/** `script` is in strict mode. Its last statement is an expression, whose value it gives. */
export function inlineFrequentCalls<Value>(script: string, profile: Profile<Value>): string {
  if (script.includes(TEMPORARY_PREFIX)) throw new Error(`the script uses the name ${TEMPORARY_PREFIX}`)
  const bindings = new Bindings(script)
  const callees = new Callees(bindings)
  const candidates: [ts.CallExpression, Callee][] = []
  for (const call of nodesIn(bindings.file).filter(ts.isCallExpression)) {
    const callee = callees.of(call)
    if (callee !== undefined && canInline(call, callee)) candidates.push([call, callee])
  }
  const calls = candidates.map(([call]) => call)
  const counts = countCalls(script, calls, profile)
  const chosen = new Map(candidates.filter((_, i) => counts[i] >= profile.leastCalls))
  return ts.createPrinter().printFile(new Expansion(chosen, bindings).rewrite(bindings.file))
}

/** Runs the script with a counter before each call's arguments: `f(...$inlined(7), a)`, which spreads nothing. */
function countCalls<Value>(script: string, calls: ts.CallExpression[], profile: Profile<Value>): number[] {
  const probes = calls.map((call, index) => ({ index, at: call.arguments.pos })).sort((a, b) => a.at - b.at)
  let counting = ''
  let copied = 0
  for (const { index, at } of probes) {
    counting += `${script.slice(copied, at)}...${TEMPORARY_PREFIX}(${index}), `
    copied = at
  }
  const counts = calls.map(() => 0)
  const count = (index: number): [] => {
    counts[index]++
    return []
  }
  profile.exercise(runInNewContext(counting + script.slice(copied), { [TEMPORARY_PREFIX]: count, TextEncoder }))
  return counts
}
