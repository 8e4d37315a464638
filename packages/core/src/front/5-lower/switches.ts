/**
 * WGSL has no fall-through, and copying each case into those before it would be quadratic. So cases that run on into
 * each other become one case, in which each part runs if the selector is one of the labels up to there.
 */
import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { type ScalarType, VOID } from '../../ir/types.ts'
import { canRunOffEnd } from '../3-check/flow.ts'
import type { Statement, SwitchCase, SwitchStatement } from '../3-check/tree.ts'
import { lowerValue } from './expressions.ts'
import type { Lowering } from './lowering.ts'
import { lowerStatements } from './statements.ts'

export function lowerSwitch(context: Lowering, node: SwitchStatement): void {
  const { builder } = context
  const selector = lowerValue(context, node.selector)
  for (const { statements } of node.cases.slice(0, -1)) hoistDeclarations(context, statements)
  const chains = chainsOf(node.cases.filter(({ values, isDefault }) => isDefault || values.length > 0))
  if (chains.length === 0) return
  const blocks = chains.map((chain) => builder.nested(() => lowerChain(context, selector, chain)))
  const values = chains.map((chain) => chain.flatMap((part) => part.values))
  const defaultIndex = chains.findIndex((chain) => chain.some((part) => part.isDefault))
  builder.at = node.start
  builder.append(Op.Switch, VOID, [selector], { values, defaultIndex, hint: node.hint }).blocks = blocks
}

/** A variable that one case declares is visible in the later ones, so it must live outside the switch. */
function hoistDeclarations(context: Lowering, statements: readonly Statement[]): void {
  for (const statement of statements) {
    const declaration = statement.kind === 'loop' ? statement.initializer : statement
    if (declaration?.kind !== 'declaration') continue
    for (const variable of declaration.variables) {
      if (variable.storage !== 'local' || variable.isConstant || variable.type.kind === 'string') continue
      context.hoisted.add(variable)
      context.variablePlaces[variable.id] = context.places.temporary(variable.type, variable.name)
    }
  }
}

function chainsOf(cases: SwitchCase[]): SwitchCase[][] {
  const chains: SwitchCase[][] = []
  let runsOn = false
  for (const part of cases) {
    if (runsOn) chains[chains.length - 1].push(part)
    else chains.push([part])
    runsOn = canRunOffEnd(part.statements)
  }
  return chains
}

function lowerChain(context: Lowering, selector: Instruction, chain: SwitchCase[]): void {
  const { builder } = context
  const last = chain.length - 1
  const isAnyLabel = ({ values }: SwitchCase, start: Instruction): Instruction =>
    values.reduce((sum, value) => {
      const label = builder.constants.scalar(selector.type as ScalarType, value)
      return builder.binary(Op.Or, sum, builder.compare(Op.Equal, selector, label))
    }, start)

  // From the default on, a part runs unless the selector is a later part's label.
  const defaultAt = chain.findIndex((part) => part.isDefault)
  const conditions: Instruction[] = []
  let isLater = builder.constants.bool(false)
  for (let i = last - 1; defaultAt >= 0 && i >= defaultAt; i--) {
    isLater = isAnyLabel(chain[i + 1], isLater)
    conditions[i] = builder.unary(Op.Not, isLater)
  }
  let isEarlier = builder.constants.bool(false)
  for (let i = 0; i < last; i++) {
    if (conditions[i] === undefined) conditions[i] = isEarlier = isAnyLabel(chain[i], isEarlier)
    const body = builder.nested(() => lowerStatements(context, chain[i].statements))
    builder.branch(conditions[i], body)
  }
  lowerStatements(context, chain[last].statements)
}
