/**
 * Decides which values are written where they are used, and which get a name. A value moves to its use only within
 * its block, and never past anything that could change it. The pass runs backwards, so that the statement which will
 * hold each user of a value is known when the value is reached.
 */
import { type Block, type Global, type Instruction, type IrFunction, Space } from '../../ir/module.ts'
import { hasEffect, isControlFlow, Op, standsInNoBlock } from '../../ir/ops.ts'
import { BOOL } from '../../ir/types.ts'
import { rootOf } from '../../ir/walk.ts'
import type { TextTarget } from './target.ts'
import { Effect, Effects, passesPointers } from './effects.ts'

/** Browsers limit the depth of an expression, and readers do too. */
const DEEPEST_EXPRESSION = 40
const NEVER = 0x7fffffff
const SEVERAL_BLOCKS = -1

export class Schedule {
  private readonly target: TextTarget
  private readonly effects: Effects
  private readonly inlined: Uint8Array

  // Of each variable.
  private readonly initializers = new Map<Instruction, Instruction | undefined>()
  private readonly writeCounts: Int32Array
  private readonly nextWrites: Int32Array

  // Of each value: how often it will be written out, and where.
  private readonly useCounts: Int32Array
  private readonly lastUses: Int32Array
  private readonly useBlocks: Int32Array
  private readonly depths: Uint8Array
  /** It is within the right side of `&&` or `||`, or an arm of `?:`. */
  private readonly conditional: Uint8Array

  private readonly positions: Int32Array
  /** The position of the last instruction within each statement. */
  private readonly ends: Int32Array
  private position = 0
  private blockCount = 0
  private nextSharedWrite = NEVER
  private nextControl = NEVER
  private nextOrdered = NEVER

  constructor(target: TextTarget) {
    const { module } = target
    const { bound } = module
    this.target = target
    this.effects = new Effects(module)
    this.inlined = new Uint8Array(bound)
    this.writeCounts = new Int32Array(bound)
    this.nextWrites = new Int32Array(bound).fill(NEVER)
    this.useCounts = new Int32Array(bound)
    this.lastUses = new Int32Array(bound)
    this.useBlocks = new Int32Array(bound)
    this.depths = new Uint8Array(bound)
    this.conditional = new Uint8Array(bound)
    this.positions = new Int32Array(bound)
    this.ends = new Int32Array(bound)
    for (const each of module.functions) this.schedule(each)
  }

  isInlined(value: Instruction): boolean {
    return this.inlined[value.id] === 1
  }

  isUsed(value: Instruction): boolean {
    return this.useCounts[value.id] > 0
  }

  /** The store that is the variable's first use, and can declare it. */
  initializerOf(variable: Instruction): Instruction | undefined {
    return this.initializers.get(variable)
  }

  isAssignedOnce(variable: Instruction): boolean {
    return this.writeCounts[variable.id] === 1 && this.initializerOf(variable) !== undefined
  }

  isUsedAfter(variable: Instruction, statement: Instruction): boolean {
    return this.lastUses[variable.id] > this.ends[statement.id]
  }

  private schedule({ body }: IrFunction): void {
    this.survey(body, new Map())
    this.nextSharedWrite = this.nextControl = this.nextOrdered = NEVER
    this.place(body)
  }

  /** `unused` has the block of each variable that nothing has used so far. */
  private survey(block: Block, unused: Map<Instruction, Block>): void {
    for (const instruction of block) {
      const { id, op, operands } = instruction
      this.positions[id] = ++this.position
      if (op === Op.Variable) unused.set(instruction, block)
      for (const operand of operands) {
        if (operand.space !== Space.Function) continue
        if (op === Op.Store && unused.get(operand) === block) this.initializers.set(operand, instruction)
        unused.delete(operand)
        if (op === Op.Store || op === Op.Call) this.writeCounts[rootOf(operand).id]++
      }
      for (const inner of instruction.blocks) this.survey(inner, unused)
      this.ends[id] = this.position
    }
  }

  private place(block: Block): void {
    const blockId = ++this.blockCount
    for (let i = block.length - 1; i >= 0; i--) {
      const instruction = block[i]
      for (let b = instruction.blocks.length - 1; b >= 0; b--) this.place(instruction.blocks[b])
      const isInlined = this.mayInline(instruction, blockId)
      this.inlined[instruction.id] = isInlined ? 1 : 0
      this.noteUses(instruction, isInlined, blockId)
      this.noteEffects(instruction)
    }
  }

  private mayInline(instruction: Instruction, blockId: number): boolean {
    const { id, op, operands } = instruction
    const uses = this.useCounts[id]
    if (op === Op.Access) return true
    if (uses === 0 || op === Op.Variable) return false
    if (this.depths[id] >= DEEPEST_EXPRESSION) return false
    if (op === Op.Extract || op === Op.Shuffle) return true

    const lastUse = this.lastUses[id]
    const isLocal = this.useBlocks[id] === blockId
    if (op === Op.Load) {
      const isRepeatable = !this.target.builtinCalls.has(instruction) && isFixedPath(operands[0])
      if (!isRepeatable && (uses > 1 || !isLocal)) return false
      const root = rootOf(operands[0])
      if (this.isImmutable(root)) return true
      return isLocal && (root.space === Space.Function ? this.nextWrites[root.id] : this.nextSharedWrite) >= lastUse
    }
    if (uses > 1 || !isLocal) return false

    const effects = this.effects.of(instruction)
    const writes = (effects & Effect.WritesShared) !== 0 || (op === Op.Call && passesPointers(instruction))
    if (writes) return this.conditional[id] === 0 && this.nextOrdered >= lastUse
    if (effects & Effect.Converges && (this.conditional[id] === 1 || this.nextControl < lastUse)) return false
    return (effects & (Effect.ReadsShared | Effect.Converges)) === 0 || this.nextSharedWrite >= lastUse
  }

  private isImmutable(root: Instruction): boolean {
    if (root.op !== Op.Global) return this.isAssignedOnce(root)
    return (root.data as Global).isConstant || this.target.readOnlyGlobals.has(root)
  }

  private noteUses(user: Instruction, isInlined: boolean, blockId: number): void {
    const { id, op, type, operands } = user
    const count = isInlined ? this.useCounts[id] : 1
    const position = isInlined ? this.lastUses[id] : this.positions[id]
    const block = isInlined ? this.useBlocks[id] : blockId
    const depth = isInlined ? this.depths[id] + 1 : 1
    const isConditional = isInlined && this.conditional[id] === 1
    const isLogical = (op === Op.And || op === Op.Or) && type === BOOL
    const shortCircuits = isLogical || (op === Op.Select && this.target.selectsLazily)
    for (let i = 0; i < operands.length; i++) {
      if (standsInNoBlock(operands[i].op)) continue
      const used = operands[i].id
      this.useBlocks[used] = this.useCounts[used] === 0 || this.useBlocks[used] === block ? block : SEVERAL_BLOCKS
      this.useCounts[used] += count
      this.lastUses[used] = Math.max(this.lastUses[used], position)
      this.depths[used] = Math.min(Math.max(this.depths[used], depth), DEEPEST_EXPRESSION)
      if (isConditional || (shortCircuits && i > 0)) this.conditional[used] = 1
    }
  }

  private noteEffects(instruction: Instruction): void {
    const { id, op, operands } = instruction
    const position = this.positions[id]
    const effects = this.effects.of(instruction)
    if (effects & Effect.WritesShared) this.nextSharedWrite = position
    if (isControlFlow(op)) this.nextControl = position
    const isOrdered = op === Op.Load ? !this.isImmutable(rootOf(operands[0])) : hasEffect(op) || effects !== Effect.None
    if (isOrdered) this.nextOrdered = position
    if (op !== Op.Store && op !== Op.Call) return
    for (const operand of operands) {
      if (operand.space === Space.Function) this.nextWrites[rootOf(operand).id] = position
    }
  }
}

/** A name followed by constant members and indices, which costs nothing to write twice. */
function isFixedPath(pointer: Instruction): boolean {
  if (pointer.op !== Op.Access) return true
  return pointer.operands[1].op === Op.Constant && isFixedPath(pointer.operands[0])
}
