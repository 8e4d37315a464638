import { type Block, type Instruction, NO_OPERANDS } from '../../ir/module.ts'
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

function lowerInNewBlock(context: Lowering, node: Statement): Block {
  return context.builder.nested(() => lowerStatement(context, node))
}

/** Each `else if` is a level of the IR, and every pass recurses over those. So a longer chain is cut into pieces. */
const LONGEST_CHAIN = 32

/** The end of a piece of a chain. */
interface Cut {
  readonly firstOfNext: IfStatement
  /** Set where no branch of the piece is taken. */
  readonly flag: Instruction
  /** Not so behind a condition that is constantly true. */
  isReached: boolean
}

function lowerIf(context: Lowering, node: IfStatement): void {
  const { builder } = context
  if (startOfNextPiece(node) === undefined) return lowerBranch(context, node, undefined)
  const flag = builder.variable(builder.constants.bool(false).type, 'noneTaken')
  let next = lowerPiece(context, node, flag)
  while (next !== undefined) {
    const first = next
    const noneTaken = builder.load(flag)
    const piece = builder.nested(() => (next = lowerPiece(context, first, flag)))
    builder.at = first.start
    builder.branch(noneTaken, piece, emptyList(), first.hint)
  }
}

function startOfNextPiece(first: IfStatement): IfStatement | undefined {
  let node = first
  for (let i = 0; i < LONGEST_CHAIN; i++) {
    if (node.whenFalse?.kind !== 'if') return undefined
    node = node.whenFalse
  }
  return node
}

/** Gives the start of the next piece, if one can be reached. */
function lowerPiece(context: Lowering, first: IfStatement, flag: Instruction): IfStatement | undefined {
  const firstOfNext = startOfNextPiece(first)
  const cut = firstOfNext && { firstOfNext, flag, isReached: false }
  context.builder.store(flag, context.builder.constants.bool(false))
  lowerBranch(context, first, cut)
  return cut?.isReached ? firstOfNext : undefined
}

function lowerBranch(context: Lowering, node: IfStatement, cut: Cut | undefined): void {
  const { builder } = context
  const condition = lowerValue(context, node.condition)
  if (condition.op === Op.Constant) {
    return condition.data === 1 ? lowerStatement(context, node.whenTrue) : lowerElse(context, node, cut)
  }
  const whenTrue = lowerInNewBlock(context, node.whenTrue)
  const whenFalse = builder.nested(() => lowerElse(context, node, cut))
  builder.at = node.start
  builder.branch(condition, whenTrue, whenFalse, node.hint)
}

function lowerElse(context: Lowering, { whenFalse }: IfStatement, cut: Cut | undefined): void {
  if (whenFalse === undefined) return
  if (cut === undefined || whenFalse.kind !== 'if') return lowerStatement(context, whenFalse)
  context.builder.at = whenFalse.start
  if (whenFalse !== cut.firstOfNext) return lowerBranch(context, whenFalse, cut)
  context.builder.store(cut.flag, context.builder.constants.bool(true))
  cut.isReached = true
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
