/**
 * WGSL's uniformity analysis, with two distinctions more. It rejects a barrier under any condition that was read from
 * writable memory, though all threads that read one address between barriers see one value. Those conditions are only
 * `Unproven`, and can be repaired; a condition that comes from a thread's own identity is `Divergent`, and cannot.
 * A value that is `Offset` has a thread's place in the group added to it, which may yet drop out.
 */
import {
  type Block,
  type Global,
  type Instruction,
  type IrFunction,
  type Module,
  type Resource,
  Space,
} from '../../../ir/module.ts'
import { isControlFlow, Op } from '../../../ir/ops.ts'
import type { SubgroupOperation } from '../../../ir/payloads.ts'
import { forEachInstruction, rootOf } from '../../../ir/walk.ts'
import { type BarrierControl, Holds } from './barrier-control.ts'
import { inputsNeedingCopies } from './stage-variables.ts'
import { THREAD_IDS, ThreadOffsets } from './thread-offsets.ts'

export enum Uniformity {
  Uniform,
  Unproven,
  Offset,
  Divergent,
}

const UNIFORM_BUILTINS = ['WorkgroupId', 'NumWorkgroups', 'SubgroupSize', 'NumSubgroups']
/** These give the lanes of a wave one result. The first give all waves one, where all threads give them one value. */
const WAVE_CHOICES = ['all', 'any', 'allEqual', 'first', 'min', 'max', 'and', 'or']
const WAVE_TOTALS = ['ballot', 'add', 'multiply', 'xor']

/** The uniformity of each local variable, or `undefined` where control cannot be. */
type State = Uint8Array | undefined

/** One function, called with one uniformity of each argument. */
interface Activation {
  round: number
  result: Uniformity
  exit: State
  readonly slots: Map<Instruction, number>
  /** What comes round to the top of each loop. */
  readonly backEdges: Map<Instruction, { state: State; control: Uniformity }>
}

interface Flow {
  readonly activation: Activation
  state: State
  control: Uniformity
  breaks: State
  continues: State
}

/** The uniformity of each condition that decides whether a barrier is reached, given that all the others are uniform. */
export function analyzeConditions(module: Module, barriers: BarrierControl): Map<Instruction, Uniformity> {
  const analysis = new Analysis(module, barriers)
  do {
    analysis.round++
    analysis.hasGrown = false
    analysis.activate(module.entry, [], Uniformity.Uniform)
  } while (analysis.hasGrown)
  return analysis.conditions
}

function join(first: State, second: State): State {
  if (first === undefined || second === undefined) return (first ?? second)?.slice()
  const joined = first.slice()
  for (let i = 0; i < joined.length; i++) if (second[i] > joined[i]) joined[i] = second[i]
  return joined
}

function numberVariables({ parameters, body }: IrFunction): Map<Instruction, number> {
  const slots = new Map(parameters.map((parameter, i) => [parameter, i]))
  forEachInstruction(body, (instruction) => {
    if (instruction.op === Op.Variable) slots.set(instruction, slots.size)
  })
  return slots
}

class Analysis {
  readonly conditions = new Map<Instruction, Uniformity>()
  round = 0
  hasGrown = false
  private readonly barriers: BarrierControl
  private readonly offsets: ThreadOffsets
  /** Under a condition which says that the group is one wave. */
  private isOneWave = false
  /** Of each value; for a pointer, of its indices. */
  private readonly levels: Uint8Array
  /** Of all that is stored to each private variable. */
  private readonly privateLevels = new Map<Instruction, Uniformity>()
  private readonly activations = new Map<IrFunction, Map<string, Activation>>()
  private readonly copiedInputs: Set<Instruction>

  constructor(module: Module, barriers: BarrierControl) {
    this.barriers = barriers
    this.offsets = new ThreadOffsets(module)
    this.levels = new Uint8Array(module.bound)
    this.copiedInputs = inputsNeedingCopies(module)
    for (const each of module.functions) this.activations.set(each, new Map())
  }

  activate(callee: IrFunction, inputs: Uniformity[], control: Uniformity): Activation {
    const known = this.activations.get(callee)!
    const key = `${this.isOneWave}${control}${inputs.join('')}`
    let activation = known.get(key)
    if (activation === undefined) {
      activation = { round: 0, result: control, exit: undefined, slots: numberVariables(callee), backEdges: new Map() }
      known.set(key, activation)
    }
    if (activation.round === this.round) return activation
    activation.round = this.round

    const state = new Uint8Array(activation.slots.size)
    state.set(inputs)
    callee.parameters.forEach(({ id, space }, i) => {
      this.levels[id] = space === Space.None ? inputs[i] : Uniformity.Uniform
    })
    const flow: Flow = { activation, state, control, breaks: undefined, continues: undefined }
    this.run(callee.body, flow)
    activation.exit = join(activation.exit, flow.state)
    return activation
  }

  private run(block: Block, flow: Flow): void {
    for (const instruction of block) {
      if (flow.state === undefined) return
      let level = Uniformity.Uniform
      for (const operand of instruction.operands) level = Math.max(level, this.levels[operand.id])
      if (isControlFlow(instruction.op)) this.steer(instruction, level, flow)
      else this.levels[instruction.id] = this.settle(instruction, this.evaluate(instruction, level, flow, flow.state))
    }
  }

  private settle(instruction: Instruction, level: Uniformity): Uniformity {
    if (level !== Uniformity.Offset) return level
    if (this.offsets.cancels(instruction)) return Uniformity.Unproven
    return this.offsets.carries(instruction) ? level : Uniformity.Divergent
  }

  private evaluate(instruction: Instruction, level: Uniformity, flow: Flow, state: Uint8Array): Uniformity {
    const { slots } = flow.activation
    switch (instruction.op) {
      case Op.Variable:
        state[slots.get(instruction)!] = flow.control
        return Uniformity.Uniform
      case Op.Load: {
        const root = rootOf(instruction.operands[0])
        return Math.max(level, root.space === Space.Function ? state[slots.get(root)!] : this.ofMemory(root))
      }
      case Op.Store:
        this.store(instruction.operands[0], Math.max(level, flow.control), slots, state)
        return level
      case Op.Call:
        return this.call(instruction, flow, state)
      case Op.ImageRead:
        return Math.max(level, Uniformity.Unproven)
      case Op.Atomic:
      case Op.ImageAtomic:
        return Uniformity.Divergent
      case Op.Subgroup:
        return this.ofWave(instruction.data as SubgroupOperation, level)
      default:
        return level
    }
  }

  private ofWave({ name, isPrefix }: SubgroupOperation, operands: Uniformity): Uniformity {
    if (isPrefix) return Uniformity.Divergent
    const isChoice = WAVE_CHOICES.includes(name)
    if (this.isOneWave && (isChoice || WAVE_TOTALS.includes(name))) return Uniformity.Unproven
    const followsOperand = isChoice || name === 'ballotCount'
    return followsOperand && operands <= Uniformity.Unproven ? Uniformity.Unproven : Uniformity.Divergent
  }

  private ofMemory(root: Instruction): Uniformity {
    if (root.op !== Op.Global) {
      return (root.operands[0].data as Resource).isWritable ? Uniformity.Unproven : Uniformity.Uniform
    }
    const { isConstant, binding } = root.data as Global
    if (root.space !== Space.Input) {
      return isConstant ? Uniformity.Uniform : (this.privateLevels.get(root) ?? Uniformity.Unproven)
    }
    if (THREAD_IDS.includes(binding?.builtin ?? '')) return Uniformity.Offset
    if (!UNIFORM_BUILTINS.includes(binding?.builtin ?? '')) return Uniformity.Divergent
    return this.copiedInputs.has(root) ? Uniformity.Unproven : Uniformity.Uniform
  }

  private store(pointer: Instruction, level: Uniformity, slots: Map<Instruction, number>, state: Uint8Array): void {
    const root = rootOf(pointer)
    if (root.space === Space.Function) {
      const slot = slots.get(root)!
      state[slot] = root === pointer ? level : Math.max(level, state[slot])
    } else if (root.space === Space.Private && level > this.ofMemory(root)) {
      this.privateLevels.set(root, level)
      this.hasGrown = true
    }
  }

  private call({ operands, data }: Instruction, flow: Flow, state: Uint8Array): Uniformity {
    const slots = operands.map((operand) => (operand.space === Space.None ? -1 : flow.activation.slots.get(operand)!))
    const inputs = operands.map(({ id }, i) => (slots[i] < 0 ? this.levels[id] : state[slots[i]]))
    const { result, exit } = this.activate(data as IrFunction, inputs, flow.control)
    slots.forEach((slot, i) => {
      if (slot >= 0) state[slot] = Math.max(flow.control, exit?.[i] ?? inputs[i])
    })
    return result
  }

  private steer(instruction: Instruction, level: Uniformity, flow: Flow): void {
    const { op } = instruction
    if (op === Op.Loop) return this.loop(instruction, flow)
    if (op === Op.If || op === Op.Switch) return this.branch(instruction, level, flow)
    if (op === Op.BreakUnless) {
      flow.breaks = join(flow.breaks, flow.state)
      flow.control = this.controlUnder(instruction, level, flow)
      return
    }
    const { activation } = flow
    if (op === Op.Break) flow.breaks = join(flow.breaks, flow.state)
    else if (op === Op.Continue) flow.continues = join(flow.continues, flow.state)
    else {
      activation.exit = join(activation.exit, flow.state)
      activation.result = Math.max(activation.result, level, flow.control)
    }
    flow.state = undefined
  }

  private controlUnder(branch: Instruction, level: Uniformity, flow: Flow): Uniformity {
    const condition = level === Uniformity.Offset ? Uniformity.Divergent : level
    if (!this.barriers.deciding.has(branch)) return Math.max(flow.control, condition)
    this.conditions.set(branch, Math.max(condition, this.conditions.get(branch) ?? condition))
    return flow.control
  }

  private branch(branch: Instruction, condition: Uniformity, flow: Flow): void {
    const { state, control, breaks } = flow
    const isSwitch = branch.op === Op.Switch
    const inner = this.controlUnder(branch, condition, flow)
    let after = isSwitch && (branch.data as { defaultIndex: number }).defaultIndex < 0 ? state : undefined
    let controlAfter = inner
    if (isSwitch) flow.breaks = undefined
    const { isOneWave } = this
    for (const block of branch.blocks) {
      this.isOneWave ||= block === branch.blocks[0] && !isSwitch && this.offsets.provesOneWave(branch.operands[0])
      flow.state = state!.slice()
      flow.control = inner
      this.run(block, flow)
      this.isOneWave = isOneWave
      after = join(after, flow.state)
      controlAfter = Math.max(controlAfter, flow.control)
    }
    flow.state = isSwitch ? join(after, flow.breaks) : after
    flow.control = this.barriers.holds(branch) & Holds.Jump ? controlAfter : control
    if (isSwitch) flow.breaks = breaks
  }

  private loop(loop: Instruction, flow: Flow): void {
    const { control, breaks, continues, activation } = flow
    const [condition, body, continuing] = loop.blocks
    const backEdge = activation.backEdges.get(loop)
    const top = join(flow.state, backEdge?.state)!
    const topControl = Math.max(control, backEdge?.control ?? control)
    flow.state = top.slice()
    flow.control = topControl
    flow.breaks = flow.continues = undefined
    this.run(condition, flow)
    this.run(body, flow)
    flow.state = join(flow.state, flow.continues)
    this.run(continuing, flow)
    if (flow.control > topControl || flow.state?.some((level, i) => level > top[i])) {
      activation.backEdges.set(loop, { state: join(top, flow.state), control: flow.control })
      this.hasGrown = true
    }
    // A loop with no way out is written with a `break` at its top, which is never taken.
    flow.state = flow.breaks ?? top
    if ((this.barriers.holds(loop) & Holds.Return) === 0) flow.control = control
    flow.breaks = breaks
    flow.continues = continues
  }
}
