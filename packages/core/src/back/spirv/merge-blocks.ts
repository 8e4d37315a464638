/** Removes the basic blocks that SPIR-V's rules of structure do not call for. A removed block gets a `host`. */
import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { appendAll } from '../../lists.ts'
import { type BasicBlock, Exit, type FlowGraph, hostOf } from './basic-block.ts'

/** More selects than this cost more than the branch that they replace. */
const MOST_SELECTS = 6

export function mergeBlocks({ blocks }: FlowGraph): void {
  if (blocks.length === 1) return
  for (const block of blocks) {
    if (block.host !== undefined) continue
    while (block.construct?.op === Op.If && canBecomeSelects(block)) replaceWithSelects(block)
    if (block.construct?.op === Op.If) skipEmptyArm(block)
    else if (block.construct?.op === Op.Switch) skipEmptyCases(block)
  }
  for (const block of blocks) {
    if (block.continueTarget === undefined) continue
    mergeContinuingIntoBody(block, block.continueTarget)
    mergeFirstIntoHeader(block, block.continueTarget)
  }
}

function onlyBranches(block: BasicBlock): boolean {
  return block.exit === Exit.Branch && block.instructions.length === 0 && !block.isMerge
}

function onlyBranchesTo(block: BasicBlock, target: BasicBlock | undefined): boolean {
  return onlyBranches(block) && block.targets[0] === target
}

/** Appends a block to its only predecessor. */
function absorb(host: BasicBlock, block: BasicBlock): void {
  appendAll(host.instructions, block.instructions)
  host.exit = block.exit
  host.source = block.source
  host.targets = block.targets
  block.host = host
}

function absorbWithConstruct(host: BasicBlock, block: BasicBlock): void {
  absorb(host, block)
  host.construct = block.construct
  host.merge = block.merge
}

function isSelectable({ type }: Instruction): boolean {
  return type.kind === 'scalar' || type.kind === 'vector'
}

function canBecomeSelects({ targets, merge, construct }: BasicBlock): boolean {
  if (!onlyBranchesTo(targets[0], merge) || !onlyBranchesTo(targets[1], merge)) return false
  const { phis } = merge!
  return phis.length === 0 || (construct!.data !== 'branch' && phis.length <= MOST_SELECTS && phis.every(isSelectable))
}

function replaceWithSelects(header: BasicBlock): void {
  const merge = header.merge!
  const [whenTrue, whenFalse] = header.targets
  const condition = header.source!.operands[0]
  const trueEdge = merge.predecessors.indexOf(whenTrue)
  for (const phi of merge.phis) {
    phi.op = Op.Select
    phi.operands = [condition, phi.operands[trueEdge], phi.operands[1 - trueEdge]]
    header.instructions.push(phi)
  }
  whenTrue.host = whenFalse.host = header
  absorbWithConstruct(header, merge)
}

/** At most one arm goes, since a phi could not tell two edges from one block apart. */
function skipEmptyArm(header: BasicBlock): void {
  const { targets } = header
  const merge = header.merge!
  for (let i = 1; i >= 0; i--) {
    const arm = targets[i]
    // A loop's header takes just one edge from outside, from a block that does nothing else.
    if (!onlyBranches(arm) || arm.targets[0].continueTarget !== undefined) continue
    arm.host = header
    targets[i] = arm.targets[0]
    // What is left is a conditional break or continue, which needs no selection round it.
    if (targets[1 - i] === merge) {
      header.construct = header.merge = undefined
      merge.isMerge = false
    }
    return
  }
}

function skipEmptyCases(header: BasicBlock): void {
  const { targets } = header
  const merge = header.merge!
  if (merge.phis.length > 0) return
  for (let i = 0; i < targets.length; i++) {
    if (targets[i] === merge || !onlyBranchesTo(targets[i], merge)) continue
    targets[i].host = header
    targets[i] = merge
  }
}

function mergeContinuingIntoBody(header: BasicBlock, continuing: BasicBlock): void {
  if (header.endOfBody === undefined || continuing.predecessors.length !== 1) return
  const last = hostOf(header.endOfBody)
  if (last.exit === Exit.Branch && !last.isMerge) absorbWithConstruct(last, continuing)
}

function mergeFirstIntoHeader(header: BasicBlock, continuing: BasicBlock): void {
  const first = header.targets[0]
  if (first.merge !== undefined || (first.exit !== Exit.Branch && first.exit !== Exit.Conditional)) return
  // A header can be its own continue target only in a loop of one block.
  if (hostOf(continuing) === first && !first.targets.includes(header)) return
  absorb(header, first)
}
