import { type Block, NO_OPERANDS } from '../../ir/module.ts'
import { isTerminator, Op } from '../../ir/ops.ts'
import { VOID } from '../../ir/types.ts'
import { emptyList } from '../../lists.ts'
import type {
  DeclarationStatement,
  Expression,
  IfStatement,
  JumpStatement,
  LoopStatement,
  ReturnStatement,
  Statement,
} from '../3-check/tree.ts'
import { lowerEffects, lowerValue } from './expressions.ts'
import type { Lowering } from './lowering.ts'
import { lowerSwitch } from './switches.ts'
import { declareLocal } from './variables.ts'

/** Whether control cannot run off the end of a block. */
export function isEnded(block: Block): boolean {
  if (block.length === 0) return false
  const last = block[block.length - 1]
  return last.op === Op.If ? isEnded(last.blocks[0]) && isEnded(last.blocks[1]) : isTerminator(last.op)
}

/** What follows a jump is never run, so it is not lowered. */
export function lowerStatements(context: Lowering, statements: readonly Statement[]): void {
  for (let i = 0; i < statements.length && !isEnded(context.builder.block); i++) lowerStatement(context, statements[i])
}

type StatementRules = { [Node in Statement as Node['kind']]: (context: Lowering, node: Node) => void }

const RULES: StatementRules = {
  expression: (context, { expression }) => lowerEffects(context, expression),
  declaration: lowerDeclaration,
  block: (context, { statements }) => lowerStatements(context, statements),
  if: lowerIf,
  loop: lowerLoop,
  switch: lowerSwitch,
  return: lowerReturn,
  break: ({ builder }) => builder.append(Op.Break, VOID, NO_OPERANDS),
  continue: ({ builder }) => builder.append(Op.Continue, VOID, NO_OPERANDS),
  discard: lowerDiscard,
}

export function lowerStatement(context: Lowering, node: Statement): void {
  context.builder.at = node.start
  context.requireRoom()
  RULES[node.kind](context, node as never)
}

function lowerDeclaration(context: Lowering, { variables }: DeclarationStatement): void {
  for (let i = 0; i < variables.length; i++) declareLocal(context, variables[i])
}

function lowerReturn(context: Lowering, { value }: ReturnStatement): void {
  context.builder.append(Op.Return, VOID, value === undefined ? NO_OPERANDS : [lowerValue(context, value)])
}

function lowerDiscard(context: Lowering, node: JumpStatement): void {
  context.requireStage(['fragment'], 'discard', node)
  context.builder.append(Op.Discard, VOID, NO_OPERANDS)
}

/** Takes no closure, since a chain of `else if` recurses through here a thousand times. */
function lowerInNewBlock(context: Lowering, node: Statement | undefined): Block {
  const { builder } = context
  const outer = builder.block
  const block: Block = emptyList()
  builder.block = block
  if (node !== undefined) lowerStatement(context, node)
  builder.block = outer
  return block
}

function lowerIf(context: Lowering, node: IfStatement): void {
  const condition = lowerValue(context, node.condition)
  if (condition.op === Op.Constant) {
    const taken = condition.data === 1 ? node.whenTrue : node.whenFalse
    if (taken !== undefined) lowerStatement(context, taken)
    return
  }
  const whenTrue = lowerInNewBlock(context, node.whenTrue)
  const whenFalse = lowerInNewBlock(context, node.whenFalse)
  context.builder.at = node.start
  context.builder.branch(condition, whenTrue, whenFalse, node.hint)
}

function lowerLoop(context: Lowering, node: LoopStatement): void {
  const { builder } = context
  const { initializer, condition, testsFirst, step } = node
  if (initializer !== undefined) lowerStatement(context, initializer)
  const head = builder.nested(() => testsFirst && breakUnless(context, condition))
  const body = lowerInNewBlock(context, node.body)
  const continuing = builder.nested(() => {
    if (step !== undefined) lowerEffects(context, step)
    if (!testsFirst) breakUnless(context, condition)
  })
  builder.at = node.start
  builder.loop(head, body, continuing, node.mostRounds ?? node.hint)
}

function breakUnless(context: Lowering, condition: Expression | undefined): void {
  const value = condition && lowerValue(context, condition)
  const alwaysHolds = value === undefined || (value.op === Op.Constant && value.data === 1)
  if (!alwaysHolds) context.builder.append(Op.BreakUnless, VOID, [value])
}
