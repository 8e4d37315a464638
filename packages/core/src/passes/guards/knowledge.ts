/** What is certain about a function's numbers at each instruction, from how they are computed and what was tested. */
import type { Block, Instruction, IrFunction, Module } from '../../ir/module.ts'
import { isTerminator, Op } from '../../ir/ops.ts'
import { isSplatOf, walkModule } from '../../ir/rewrite.ts'
import { scalarOf, widthOf } from '../../ir/types.ts'
import { forEachInstruction } from '../../ir/walk.ts'
import { type Bounds, boundsOf, overlap } from './bounds.ts'
import { isWord, type Region, ValueNumbers, variablesWrittenBy } from './value-numbers.ts'

/** A comparison, as `left < right` or `left <= right`. Where it is false, the other of those holds the other way round. */
const ORDERINGS: Partial<Record<Op, { isSwapped: boolean; isStrict: boolean }>> = {
  [Op.Less]: { isSwapped: false, isStrict: true },
  [Op.LessEqual]: { isSwapped: false, isStrict: false },
  [Op.Greater]: { isSwapped: true, isStrict: true },
  [Op.GreaterEqual]: { isSwapped: true, isStrict: false },
}

/** Of one condition. */
const MOST_TERMS = 32

export class Knowledge {
  readonly values: ValueNumbers
  private readonly proven = new Map<Instruction, Bounds>()
  /** By the `uint`s of both sides, each left side that was tested to be less than a right side. */
  private readonly lessThan = new Map<string, Instruction>()
  /** Takes back what the open regions have assumed. */
  private readonly retractions: (() => void)[] = []

  constructor(module: Module) {
    this.values = new ValueNumbers(module)
  }

  /** Visits each instruction, while this object knows what holds just ahead of it. */
  walk(definition: IrFunction, visit: (instruction: Instruction) => void): void {
    const { module } = this.values.builder
    if (definition !== module.entry && definition.name === module.entry.name) this.learnInputs(module, definition)
    this.walkRegion([definition.body], visit)
  }

  /** The entry point passes the stage's inputs to the user's function of the same name. */
  private learnInputs(module: Module, callee: IrFunction): void {
    const calls: Instruction[] = []
    walkModule(module, (instruction) => void (instruction.data === callee && calls.push(instruction)))
    if (calls.length !== 1) return
    this.walkRegion([module.entry.body], (instruction) => {
      if (instruction === calls[0]) this.values.passArguments(instruction)
    })
  }

  /** These two take representatives. */
  bounds(value: Instruction): Bounds {
    return boundsOf(value, this.proven)
  }

  /** Whether a 32-bit index is at least 0, and less than a `uint`. */
  isBelow(index: Instruction, limit: Instruction): boolean {
    const unsigned = this.values.unsigned(index)
    if (this.bounds(unsigned).high < this.bounds(limit).low) return true
    const tested = this.lessThan.get(`${unsigned.id} ${limit.id}`)
    return tested !== undefined && this.bounds(tested).low >= 0
  }

  private walkRegion(blocks: Block[], visit: (instruction: Instruction) => void, assume?: () => void): void {
    const { retractions } = this
    const region: Region = { isOpen: true }
    const mark = retractions.length
    assume?.()
    for (const block of blocks) {
      for (const instruction of block) {
        visit(instruction)
        this.values.note(instruction, region)
        this.enter(instruction, region, visit)
      }
    }
    region.isOpen = false
    while (retractions.length > mark) retractions.pop()!()
  }

  private enter(instruction: Instruction, region: Region, visit: (instruction: Instruction) => void): void {
    const { op, operands, blocks } = instruction
    if (op === Op.BreakUnless) {
      this.assume(operands[0], true)
    } else if (op === Op.If) {
      this.walkRegion([blocks[0]], visit, () => this.assume(operands[0], true))
      this.walkRegion([blocks[1]], visit, () => this.assume(operands[0], false))
      if (leaves(blocks[0]) || leaves(blocks[1])) this.assume(operands[0], leaves(blocks[1]))
    } else if (op === Op.Loop) {
      this.forgetWhatChanges(instruction, region)
      this.walkRegion([blocks[0], blocks[1]], visit)
      this.walkRegion([blocks[2]], visit)
    } else {
      for (const block of blocks) this.walkRegion([block], visit)
    }
  }

  /** A counter that only ever rises by 1 stays at least what it was: no shader runs long enough for it to wrap. */
  private forgetWhatChanges(loop: Instruction, region: Region): void {
    const { values } = this
    const onlyRises = new Map<Instruction, boolean>()
    forEachInstruction([loop], (instruction) => {
      for (const variable of variablesWrittenBy(instruction)) {
        onlyRises.set(variable, onlyRises.get(variable) !== false && isIncrement(instruction))
      }
    })
    for (const [variable, isCounter] of onlyRises) {
      const start = isCounter ? this.bounds(values.of(values.heldBy(variable, region))) : undefined
      const current = values.forget(variable, region)
      if (start !== undefined && start.high < 2 ** 30) this.narrow(current, { low: start.low, high: Infinity })
    }
  }

  private assume(condition: Instruction, isTrue: boolean): void {
    const terms: [Instruction, boolean][] = [[this.values.of(condition), isTrue]]
    for (let i = 0; i < Math.min(terms.length, MOST_TERMS); i++) {
      const [term, holds] = terms[i]
      const { op, operands } = term
      if (op === Op.Not) terms.push([operands[0], !holds])
      else if (op === (holds ? Op.All : Op.Any)) terms.push([operands[0], holds])
      else if (op === (holds ? Op.And : Op.Or)) terms.push([operands[0], holds], [operands[1], holds])
      else this.assumeComparison(term, holds)
    }
  }

  private assumeComparison({ op, operands, type }: Instruction, holds: boolean): void {
    const ordering = ORDERINGS[op]
    const isNonZero = op === (holds ? Op.NotEqual : Op.Equal) && isSplatOf(operands[1], 0)
    if ((ordering === undefined && !isNonZero) || !isWord(scalarOf(operands[0].type))) return
    for (let i = 0; i < widthOf(type); i++) {
      const sides = operands.map((side) => this.values.component(side, i))
      if (ordering === undefined) {
        this.narrow(this.values.unsigned(sides[0]), { low: 1, high: Infinity })
      } else {
        const [left, right] = ordering.isSwapped === holds ? sides.reverse() : sides
        this.assumeOrder(left, right, ordering.isStrict === holds)
      }
    }
  }

  private assumeOrder(left: Instruction, right: Instruction, isStrict: boolean): void {
    const gap = Number(isStrict)
    this.narrow(left, { low: -Infinity, high: this.bounds(right).high - gap })
    this.narrow(right, { low: this.bounds(left).low + gap, high: Infinity })
    if (isStrict) this.set(this.lessThan, `${this.values.unsigned(left).id} ${this.values.unsigned(right).id}`, left)
  }

  private narrow(value: Instruction, bounds: Bounds): void {
    if (value.op !== Op.Constant) this.set(this.proven, value, overlap(bounds, this.proven.get(value) ?? bounds))
  }

  private set<Key, Fact>(facts: Map<Key, Fact>, key: Key, fact: Fact): void {
    const former = facts.get(key)
    this.retractions.push(() => (former === undefined ? facts.delete(key) : facts.set(key, former)))
    facts.set(key, fact)
  }
}

function leaves(block: Block): boolean {
  return block.length > 0 && isTerminator(block[block.length - 1].op)
}

function isIncrement({ op, operands: [variable, sum] }: Instruction): boolean {
  if (op !== Op.Store || variable.op === Op.Access || !isWord(variable.type) || sum.op !== Op.Add) return false
  const [old, step] = sum.operands
  return old.op === Op.Load && old.operands[0] === variable && isSplatOf(step, 1)
}
