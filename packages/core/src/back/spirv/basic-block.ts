import type { Instruction } from '../../ir/module.ts'
import { emptyList } from '../../lists.ts'

export enum Exit {
  Unreachable,
  Branch,
  /** `targets` are those for true and for false. */
  Conditional,
  /** `targets` has one for each of the switch's blocks, and then the default. */
  Switch,
  /** Leaves the function or the shader, as `source` says. With no source it is a plain return. */
  Leave,
}

export class BasicBlock {
  /** SPIR-V's id, or 0 until the first mention. */
  label = 0
  /** Set once this block is merged into another, whose label then stands for it. */
  host: BasicBlock | undefined = undefined
  phis = emptyList<Instruction>()
  instructions = emptyList<Instruction>()
  readonly predecessors = emptyList<BasicBlock>()

  exit = Exit.Unreachable
  /** The instruction whose operands the exit uses. */
  source: Instruction | undefined = undefined
  targets: BasicBlock[] = []

  /** For a header: its `If`, `Switch` or `Loop`, and the block where that ends. */
  construct: Instruction | undefined = undefined
  merge: BasicBlock | undefined = undefined
  /** For a loop's header. */
  continueTarget: BasicBlock | undefined = undefined
  /** For a loop's header: the block that runs off the end of the body, if any does. */
  endOfBody: BasicBlock | undefined = undefined
  /** Some header names it as its `merge`. */
  isMerge = false
}

export interface FlowGraph {
  /** Each comes after the blocks that dominate it. */
  readonly blocks: BasicBlock[]
  /** Those that stay in memory. */
  readonly variables: Instruction[]
}

export function hostOf(block: BasicBlock): BasicBlock {
  let host = block
  while (host.host !== undefined) host = host.host
  return host
}
