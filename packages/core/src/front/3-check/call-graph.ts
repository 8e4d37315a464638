/** What is known only once every body is checked: recursion, and what callees do to their arguments. */
import { LIMITS } from '../../diagnostics/limits.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { leafCount } from '../../hlsl/types/types.ts'
import type { Checker } from './checker.ts'
import { rootVariable } from './expressions/assignable.ts'
import type { CallExpression, Expression, FunctionDefinition, Variable } from './tree.ts'

const BEING_VISITED = -1

export function analyzeCalls(checker: Checker): void {
  const depths = new Int32Array(checker.functionCount)
  for (const root of checker.program.functions) {
    if (depths[root.id] === 0) visitCalleesFirst(checker, root, depths)
  }
}

/** Keeps its own stack, since a chain of calls may be longer than JavaScript's. */
function visitCalleesFirst(checker: Checker, root: FunctionDefinition, depths: Int32Array): void {
  const path = [{ caller: root, next: 0 }]
  depths[root.id] = BEING_VISITED
  while (path.length > 0) {
    const top = path[path.length - 1]
    const call = top.caller.calls[top.next++] as CallExpression | undefined
    if (call === undefined) {
      depths[top.caller.id] = finish(checker, top.caller, depths)
      path.pop()
    } else if (depths[call.callee.id] === BEING_VISITED) {
      top.caller.recursiveCall ??= call
    } else if (depths[call.callee.id] === 0) {
      depths[call.callee.id] = BEING_VISITED
      path.push({ caller: call.callee, next: 0 })
    }
  }
}

/** Gives the depth of the calls that start here. */
function finish(checker: Checker, caller: FunctionDefinition, depths: Int32Array): number {
  let depth = 1
  for (const call of caller.calls) {
    const { callee, object } = call
    depth = Math.max(depth, depths[callee.id] + 1)
    if (depth > LIMITS.callDepth) {
      checker.reporter.fail('limit-exceeded', `calls are nested more than ${LIMITS.callDepth} deep`, call)
    }
    if (object !== undefined && callee.self !== undefined) inheritUse(object, callee.self)
    for (let i = 0; i < call.arguments.length; i++) {
      if (callee.parameters[i].needsReference) inheritUse(call.arguments[i], callee.parameters[i])
    }
  }
  if (caller.body !== undefined) warnOfUnwrittenOutputs(checker, caller)
  return depth
}

function inheritUse(argument: Expression, parameter: Variable): void {
  const root = rootVariable(argument)
  if (root === undefined) return
  root.isWritten ||= parameter.isWritten
  root.needsReference ||= parameter.needsReference
}

function warnOfUnwrittenOutputs(checker: Checker, { parameters }: FunctionDefinition): void {
  for (const parameter of parameters) {
    const { modifiers, isWritten, type, name } = parameter
    if ((modifiers & Modifier.InOut) === Modifier.Out && !isWritten && type.kind !== 'object' && leafCount(type) > 0) {
      checker.warn('unwritten-output', `the 'out' parameter '${name}' is never written`, parameter)
    }
  }
}
