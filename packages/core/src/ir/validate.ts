/** Checks a module against the rules that module.ts and ops.ts state. For tests and debugging. */
import {
  type Block,
  type Global,
  type Instruction,
  type IrFunction,
  type Module,
  type Resource,
  Space,
} from './module.ts'
import { isConstant, isTerminator, Op, standsInNoBlock } from './ops.ts'
import type { SwitchCases } from './payloads.ts'
import { typeName } from './print.ts'
import { hasValidTypes } from './type-rules.ts'
import { holdsHandles, type Type, VOID } from './types.ts'

/** One line for each fault. */
export function validateModule(module: Module, { legalised }: { legalised: boolean }): string[] {
  const validator = new Validator(module, legalised)
  validator.checkModule()
  return validator.faults
}

/** Where a block stands. */
interface Surroundings {
  readonly canBreak: boolean
  readonly canContinue: boolean
  /** Within a loop's condition or continuing block, at any depth. */
  readonly isInLoopControl: boolean
  /** That very block. */
  readonly isLoopControl: boolean
}

const TOP: Surroundings = { canBreak: false, canContinue: false, isInLoopControl: false, isLoopControl: false }

const TAKES_POINTER_FIRST = [Op.Access, Op.Load, Op.Store, Op.Atomic, Op.Interpolate]
const MAY_TAKE_POINTERS = [Op.Call, Op.Ray, Op.Inline, Op.EmitMeshTasks]
const GIVES_POINTER = [Op.Access, Op.Contents, Op.Dereference, Op.Counter, Op.Variable]

function surroundingsWithin(outer: Surroundings, op: Op, index: number): Surroundings {
  if (op !== Op.Loop) return { ...outer, canBreak: outer.canBreak || op === Op.Switch, isLoopControl: false }
  if (index === 1) return { ...outer, canBreak: true, canContinue: true, isLoopControl: false }
  return { ...TOP, isInLoopControl: true, isLoopControl: true }
}

function hasLayout(type: Type): boolean {
  return type.kind === 'struct' ? type.hasLayout : type.kind === 'array' && type.stride > 0
}

/** Whether anything in the block leaves the loop or switch that the block belongs to. */
function breaksOut(block: Block): boolean {
  return block.some(
    ({ op, blocks }) => op === Op.Break || op === Op.BreakUnless || (op === Op.If && blocks.some(breaksOut)),
  )
}

function runsOffEnd(block: Block): boolean {
  return block.every(({ op, blocks, data }) => {
    if (op === Op.If) return blocks.some(runsOffEnd)
    if (op === Op.Loop) return blocks.some(breaksOut)
    if (op !== Op.Switch) return !isTerminator(op)
    return (data as SwitchCases).defaultIndex < 0 || blocks.some((each) => breaksOut(each) || runsOffEnd(each))
  })
}

class Validator {
  readonly faults: string[] = []
  private readonly module: Module
  private readonly legalised: boolean
  private readonly visible = new Set<Instruction>()
  private readonly byId = new Map<number, Instruction>()
  private readonly callable = new Set<IrFunction>()
  private readonly resources: Set<Resource>
  private current: IrFunction | undefined

  constructor(module: Module, legalised: boolean) {
    this.module = module
    this.legalised = legalised
    this.resources = new Set(module.resources)
  }

  checkModule(): void {
    const { entry, functions, globals, specConstants } = this.module
    if (functions.at(-1) !== entry) this.faults.push('the entry point is not the last function')
    if (entry.parameters.length > 0 || entry.returnType !== VOID) this.faults.push('the entry point has a signature')
    for (const constant of specConstants) this.define(constant)
    for (const global of globals) this.checkGlobal(global)
    for (const definition of functions) this.checkFunction(definition)
  }

  private checkGlobal({ pointer, initializer, binding }: Global): void {
    this.define(pointer)
    const isOfStage = pointer.space === Space.Input || pointer.space === Space.Output
    if (isOfStage !== (binding !== undefined)) this.fault(pointer, 'only inputs and outputs have a stage binding')
    if (initializer === undefined) return
    if (!isConstant(initializer.op) || initializer.type !== pointer.type) {
      this.fault(pointer, 'its initializer is not a constant of its type')
    }
  }

  private checkFunction(definition: IrFunction): void {
    this.current = definition
    for (const parameter of definition.parameters) this.define(parameter)
    this.checkBlock(definition.body, TOP)
    for (const parameter of definition.parameters) this.visible.delete(parameter)
    if (definition.returnType !== VOID && runsOffEnd(definition.body)) {
      this.faults.push(`${definition.name}: it runs off its end`)
    }
    this.callable.add(definition)
  }

  private checkBlock(block: Block, around: Surroundings): void {
    block.forEach((instruction, index) => {
      if (this.checkOperands(instruction)) this.checkMeaning(instruction)
      this.checkPosition(instruction, around, index === block.length - 1)
      instruction.blocks.forEach((inner, i) => this.checkBlock(inner, surroundingsWithin(around, instruction.op, i)))
      this.define(instruction)
    })
    for (const instruction of block) this.visible.delete(instruction)
  }

  private define(value: Instruction): void {
    if (value.id >= this.module.bound) this.fault(value, "its id is past the module's bound")
    if (this.byId.has(value.id)) this.fault(value, 'it is defined twice, or shares its id')
    this.byId.set(value.id, value)
    this.visible.add(value)
    if (!this.legalised || !holdsHandles(value.type)) return
    if (value.op !== Op.Resource || value.type.kind === 'array')
      this.fault(value, 'it holds a handle after legalisation')
  }

  /** Whether they are all there. */
  private checkOperands(instruction: Instruction): boolean {
    const { op, operands } = instruction
    if (operands.some((operand) => operand === undefined)) {
      this.fault(instruction, 'an operand is missing')
      return false
    }
    operands.forEach((operand, i) => {
      if (isConstant(operand.op)) this.checkConstant(operand)
      else if (!this.visible.has(operand)) this.fault(instruction, `operand ${i} is not visible here`)
      const wantsPointer = i === 0 && TAKES_POINTER_FIRST.includes(op)
      if (wantsPointer !== (operand.space !== Space.None) && !MAY_TAKE_POINTERS.includes(op)) {
        this.fault(instruction, `operand ${i} must ${wantsPointer ? '' : 'not '}be a pointer`)
      }
    })
    return true
  }

  private checkConstant(constant: Instruction): void {
    if (constant.op === Op.Constant || this.visible.has(constant)) return
    this.visible.add(constant)
    const hasConstantParts = constant.operands.every((part) => isConstant(part.op))
    if (!hasConstantParts || !hasValidTypes(constant)) this.fault(constant, 'its parts do not fit its type')
    else for (const part of constant.operands) this.checkConstant(part)
  }

  private checkMeaning(instruction: Instruction): void {
    const { op, operands, data, space } = instruction
    if (!hasValidTypes(instruction)) {
      const given = operands.map((operand) => typeName(operand.type)).join(', ')
      this.fault(instruction, `bad types (${given}) -> ${typeName(instruction.type)}`)
    }
    if (GIVES_POINTER.includes(op) !== (space !== Space.None)) this.fault(instruction, 'it has the wrong space')
    if (op === Op.Return && (operands[0]?.type ?? VOID) !== this.current!.returnType) {
      this.fault(instruction, "it does not give the function's type")
    }
    if (op === Op.Call && !this.callable.has(data as IrFunction)) this.fault(instruction, 'its callee is not before it')
    if (op === Op.Resource && !this.resources.has(data as Resource))
      this.fault(instruction, 'its resource is not listed')
    if (op === Op.Store && operands[0]?.space === Space.Input) this.fault(instruction, 'it writes to an input')
    if ((op === Op.Load || op === Op.Store) && operands.length > 0 && hasLayout(operands[0].type)) {
      this.fault(instruction, 'it moves a type with a layout whole')
    }
    if (this.legalised) this.checkLegalised(instruction)
  }

  private checkLegalised(instruction: Instruction): void {
    const { op, operands } = instruction
    if (op === Op.AttributeAtVertex) this.fault(instruction, 'it is left after legalisation')
    if (op === Op.Counter && (operands[0].data as Resource | undefined)?.counter === undefined) {
      this.fault(instruction, 'its buffer has no counter')
    }
  }

  private checkPosition(instruction: Instruction, around: Surroundings, isLast: boolean): void {
    const { op } = instruction
    if (standsInNoBlock(op)) this.fault(instruction, 'it stands in a block')
    if (op === Op.BreakUnless && !(around.isLoopControl && isLast)) {
      this.fault(instruction, "it does not end a loop's condition or continuing block")
    }
    if (!isTerminator(op)) return
    if (!isLast) this.fault(instruction, 'it does not end its block')
    if (op === Op.Break || op === Op.Continue) {
      if (!(op === Op.Break ? around.canBreak : around.canContinue)) this.fault(instruction, 'it has nowhere to go')
    } else if (around.isInLoopControl) {
      this.fault(instruction, "it is within a loop's condition or continuing block")
    }
  }

  private fault({ op, id, name }: Instruction, problem: string): void {
    this.faults.push(`${this.current?.name ?? 'module'}: ${Op[op]} #${id}${name && ` '${name}'`}: ${problem}`)
  }
}
