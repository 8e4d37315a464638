/**
 * Turns a function's nested blocks into basic blocks, and its promoted variables into SSA values, in one walk.
 * Each edge records what the variables that its construct assigns to hold; where the edges of a join disagree, there
 * is a phi. A loop's header gets its phis before the back edge is known, and loses the needless ones afterwards.
 */
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Block, Instruction } from '../../ir/module.ts'
import { isControlFlow, isTerminator, Op } from '../../ir/ops.ts'
import type { SwitchCases } from '../../ir/payloads.ts'
import { emptyList, mapList } from '../../lists.ts'
import { BasicBlock, Exit, type FlowGraph } from './basic-block.ts'
import { checkLimit } from './limits.ts'
import type { Promotion } from './promotion.ts'
import type { ValueTable } from './values.ts'

/** A block where paths meet. */
interface Join {
  readonly block: BasicBlock
  readonly variables: Instruction[]
  /** For each edge, what the variables hold. */
  readonly incoming: Instruction[][]
}

export interface FlowContext {
  readonly values: ValueTable
  readonly promotion: Promotion
  readonly reporter: Reporter
  /** A `discard` goes on as a helper, so it does not end its block. */
  readonly demotes: boolean
}

export function buildFlowGraph(body: Block, context: FlowContext): FlowGraph {
  const builder = new FlowBuilder(context)
  builder.start(new BasicBlock())
  builder.walk(body)
  if (builder.isReachable) builder.leave(undefined)
  return builder
}

function joinOf(variables: Instruction[]): Join {
  return { block: new BasicBlock(), variables, incoming: [] }
}

function setMerge(header: BasicBlock, construct: Instruction, merge: BasicBlock): void {
  header.construct = construct
  header.merge = merge
  merge.isMerge = true
}

class FlowBuilder implements FlowGraph {
  readonly blocks = emptyList<BasicBlock>()
  readonly variables = emptyList<Instruction>()
  isReachable = true
  private current!: BasicBlock
  private breakJoin: Join | undefined = undefined
  private continueJoin: Join | undefined = undefined
  private depth = 0
  private readonly context: FlowContext

  constructor(context: FlowContext) {
    this.context = context
  }

  start(block: BasicBlock): void {
    this.blocks.push(block)
    this.current = block
    this.isReachable = true
  }

  leave(source: Instruction | undefined): void {
    this.finish(Exit.Leave, source, [])
  }

  walk(block: Block): void {
    for (let next = 0; next < block.length && this.isReachable; next++) {
      next = this.walkStraight(block, next)
      if (next === block.length) return
      const instruction = block[next]
      switch (instruction.op) {
        case Op.If:
          this.walkIf(instruction)
          break
        case Op.Switch:
          this.walkSwitch(instruction)
          break
        case Op.Loop:
          this.walkLoop(instruction)
          break
        case Op.BreakUnless:
          this.breakUnless(instruction, new BasicBlock())
          break
        case Op.Break:
          this.branchTo(this.breakJoin!)
          break
        case Op.Continue:
          this.branchTo(this.continueJoin!)
          break
        default:
          this.leave(instruction)
      }
    }
  }

  /** Takes instructions into the current basic block, and gives the index of the first that ends it. */
  private walkStraight(block: Block, first: number): number {
    const { values, promotion, demotes } = this.context
    const { instructions } = this.current
    for (let i = first; i < block.length; i++) {
      const instruction = block[i]
      const { op, operands } = instruction
      if (isControlFlow(op) || (!demotes && op === Op.Discard)) return i
      if (op === Op.Load && promotion.isPromoted(operands[0])) {
        values.replacements[instruction.id] = values.contents[operands[0].id]
      } else if (op === Op.Store && promotion.isPromoted(operands[0])) {
        values.contents[operands[0].id] = values.resolve(operands[1])
      } else if (op === Op.Variable) {
        if (promotion.isPromoted(instruction)) values.contents[instruction.id] = values.zero(instruction.type)
        else this.variables.push(instruction)
      } else {
        instructions.push(instruction)
      }
    }
    return block.length
  }

  private walkIf(construct: Instruction): void {
    const { blocks } = construct
    const header = this.current
    const join = joinOf(this.context.promotion.assignedWithin(construct))
    const before = this.snapshot(join.variables)
    const arms = [new BasicBlock(), new BasicBlock()]
    this.finish(Exit.Conditional, construct, arms)

    const lastOfElse = blocks[1].at(-1)
    const first = lastOfElse !== undefined && isTerminator(lastOfElse.op) ? 1 : 0
    const second = 1 - first
    this.deepen(construct)
    this.start(arms[first])
    this.walk(blocks[first])
    const firstGoesOn = this.isReachable
    if (firstGoesOn) this.branchTo(join)
    this.restore(join.variables, before)
    this.start(arms[second])

    if (firstGoesOn) {
      this.walk(blocks[second])
      if (this.isReachable) this.branchTo(join)
      this.depth--
      setMerge(header, construct, join.block)
      this.enter(join)
    } else {
      // Only the second arm reaches what follows, so it can stand after the selection instead of in it.
      this.depth--
      setMerge(header, construct, arms[second])
      this.walk(blocks[second])
    }
  }

  private walkSwitch(construct: Instruction): void {
    const { values, defaultIndex } = construct.data as SwitchCases
    const header = this.current
    const join = joinOf(this.context.promotion.assignedWithin(construct))
    const before = this.snapshot(join.variables)
    const targets = construct.blocks.map(() => new BasicBlock())
    targets.push(defaultIndex < 0 ? join.block : targets[defaultIndex])
    if (defaultIndex < 0) this.addEdge(join)
    this.finish(Exit.Switch, construct, targets)
    setMerge(header, construct, join.block)

    const outerBreak = this.breakJoin
    this.breakJoin = join
    this.deepen(construct)
    for (let i = 0; i < construct.blocks.length; i++) {
      if (values[i].length === 0 && i !== defaultIndex) continue
      this.restore(join.variables, before)
      this.start(targets[i])
      this.walk(construct.blocks[i])
      if (this.isReachable) this.branchTo(join)
    }
    this.depth--
    this.breakJoin = outerBreak
    this.enter(join)
  }

  private walkLoop(construct: Instruction): void {
    const [condition, body, continuing] = construct.blocks
    const variables = this.context.promotion.assignedWithin(construct)
    const exit = joinOf(variables)
    const next = joinOf(variables)
    const header = this.startLoop(variables)
    setMerge(header, construct, exit.block)
    header.continueTarget = next.block

    const { breakJoin, continueJoin } = this
    this.breakJoin = exit
    this.continueJoin = next
    this.deepen(construct)
    this.walk(condition)
    this.walk(body)
    if (this.isReachable) {
      header.endOfBody = this.current
      this.branchTo(next)
    }
    this.enter(next)
    this.closeLoop(header, variables, continuing)
    this.depth--
    this.breakJoin = breakJoin
    this.continueJoin = continueJoin
    this.enter(exit)
  }

  /** Writes the header, and starts the block after it. */
  private startLoop(variables: Instruction[]): BasicBlock {
    const { values } = this.context
    const header = new BasicBlock()
    header.predecessors.push(this.current)
    this.finish(Exit.Branch, undefined, [header])
    this.start(header)
    header.phis = mapList(variables, (variable) => values.phi(variable.type, [values.contents[variable.id]]))
    this.restore(variables, header.phis)
    const first = new BasicBlock()
    this.finish(Exit.Branch, undefined, [first])
    this.start(first)
    return header
  }

  /** SPIR-V wants the back edge even where nothing reaches it. */
  private closeLoop(header: BasicBlock, variables: Instruction[], continuing: Block): void {
    const { values } = this.context
    const repeats = this.isReachable
    const last = continuing.at(-1)
    const test = repeats && last?.op === Op.BreakUnless ? last : undefined
    this.walk(test === undefined ? continuing : continuing.slice(0, -1))
    header.predecessors.push(this.current)
    if (test === undefined) this.finish(Exit.Branch, undefined, [header])
    else this.finishWithTest(test, header)

    header.phis.forEach((phi, i) => {
      const initial = values.resolve(phi.operands[0])
      const repeated = repeats ? values.resolve(values.contents[variables[i].id]) : phi
      if (repeated === phi || repeated === initial) values.replacements[phi.id] = initial
      else phi.operands.push(repeated)
    })
  }

  private breakUnless(test: Instruction, next: BasicBlock): void {
    this.finishWithTest(test, next)
    this.start(next)
  }

  private finishWithTest(test: Instruction, whenTrue: BasicBlock): void {
    const exit = this.breakJoin!
    this.addEdge(exit)
    this.finish(Exit.Conditional, test, [whenTrue, exit.block])
  }

  private finish(exit: Exit, source: Instruction | undefined, targets: BasicBlock[]): void {
    const { current } = this
    current.exit = exit
    current.source = source
    current.targets = targets
    this.isReachable = false
  }

  private branchTo(join: Join): void {
    this.addEdge(join)
    this.finish(Exit.Branch, undefined, [join.block])
  }

  private addEdge(join: Join): void {
    join.block.predecessors.push(this.current)
    join.incoming.push(this.snapshot(join.variables))
  }

  private enter({ block, variables, incoming }: Join): void {
    const { values } = this.context
    this.start(block)
    this.isReachable = incoming.length > 0
    if (!this.isReachable) return
    for (let i = 0; i < variables.length; i++) {
      const operands = mapList(incoming, (edge) => values.resolve(edge[i]))
      let value = operands[0]
      if (operands.some((operand) => operand !== operands[0])) {
        value = values.phi(variables[i].type, operands)
        block.phis.push(value)
      }
      values.contents[variables[i].id] = value
    }
  }

  private snapshot(variables: Instruction[]): Instruction[] {
    const { contents } = this.context.values
    return variables.length === 0 ? variables : mapList(variables, (variable) => contents[variable.id])
  }

  private restore(variables: Instruction[], snapshot: Instruction[]): void {
    const { contents } = this.context.values
    for (let i = 0; i < variables.length; i++) contents[variables[i].id] = snapshot[i]
  }

  private deepen(construct: Instruction): void {
    checkLimit(this.context.reporter, ++this.depth, 'levels of nested control flow', construct.at)
  }
}
