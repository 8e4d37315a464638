/**
 * Gives equal values one representative, and sees through local variables to do so. The representatives are
 * instructions that stand in no block, so they are for comparing and inspecting, never for use as operands.
 */
import { Builder } from '../../ir/builder.ts'
import {
  type Global,
  type Instruction,
  type IrFunction,
  type Module,
  NO_OPERANDS,
  type Resource,
  Space,
} from '../../ir/module.ts'
import { isPure, Op, standsInNoBlock } from '../../ir/ops.ts'
import type { Payload } from '../../ir/payloads.ts'
import { I32, scalarOf, type Type, U32 } from '../../ir/types.ts'
import { rootOf } from '../../ir/walk.ts'
import { ValueTable } from '../value-table.ts'

/** A block that is being walked, or has been. */
export interface Region {
  isOpen: boolean
}

/** What a variable holds. That is certain only until the end of the region in which it was found out. */
interface Contents {
  value: Instruction
  readonly region: Region
}

/** A value that takes more steps than this to compute stands for itself. */
const DEEPEST_SEARCH = 24

const VOLATILE_BUILTINS = ['HelperInvocation', 'RayTmaxKHR']

export class ValueNumbers {
  readonly builder: Builder
  private readonly table = new ValueTable()
  private readonly representatives = new Map<Instruction, Instruction>()
  private readonly contents = new Map<Instruction, Contents>()
  /** For each load from a local variable, the whole variable's value at the time. */
  private readonly loaded = new Map<Instruction, Instruction>()

  constructor(module: Module) {
    this.builder = new Builder(module, this.intern.bind(this))
  }

  /** Must see each instruction of a function, in order. */
  note(instruction: Instruction, region: Region): void {
    const { op, operands } = instruction
    if (op === Op.Load && operands[0].space === Space.Function) {
      this.loaded.set(instruction, this.heldBy(rootOf(operands[0]), region))
    } else if (op === Op.Store && operands[0].space === Space.Function && operands[0].op !== Op.Access) {
      this.contents.set(operands[0], { value: operands[1], region })
    } else {
      for (const variable of variablesWrittenBy(instruction)) this.forget(variable, region)
    }
  }

  /** For a function that has one call, once that has been noted. */
  passArguments({ operands, data }: Instruction): void {
    const { parameters } = data as IrFunction
    parameters.forEach((parameter, i) => this.representatives.set(parameter, this.of(operands[i])))
  }

  heldBy(variable: Instruction, region: Region): Instruction {
    const known = this.contents.get(variable)
    return known?.region.isOpen ? known.value : this.forget(variable, region)
  }

  /** Gives the stand-in for the unknown value that the variable now holds. */
  forget(variable: Instruction, region: Region): Instruction {
    const value = this.builder.module.create(Op.Parameter, variable.type, NO_OPERANDS, undefined)
    this.contents.set(variable, { value, region })
    return value
  }

  of(value: Instruction, depth = 0): Instruction {
    if (standsInNoBlock(value.op)) return this.representatives.get(value) ?? value
    let representative = this.representatives.get(value)
    if (representative === undefined) {
      representative = depth < DEEPEST_SEARCH ? this.compute(value, depth + 1) : value
      this.representatives.set(value, representative)
    }
    return representative
  }

  /** A component of a representative. That of a conversion is the conversion of a component. */
  component(vector: Instruction, index: number): Instruction {
    const part = this.builder.extract(vector, index)
    const source = part.op === Op.Extract ? part.operands[0] : undefined
    if (source?.op !== Op.Convert) return part
    return this.builder.convert(this.builder.extract(source.operands[0], part.data as number), scalarOf(part.type))
  }

  /** The `uint` with the bits of a representative 32-bit integer, however often it has changed its sign. */
  unsigned(integer: Instruction): Instruction {
    let source = integer
    while ((source.op === Op.Convert || source.op === Op.Bitcast) && isWord(source.operands[0].type)) {
      source = source.operands[0]
    }
    return this.builder.convert(source, U32)
  }

  private compute(value: Instruction, depth: number): Instruction {
    const { op, type, operands, data } = value
    if (op === Op.Load) {
      const whole = this.loaded.get(value) ?? unchangingValueOf(rootOf(operands[0]))
      return whole === undefined ? value : this.partAt(operands[0], this.of(whole, depth), depth)
    }
    if (!isPure(op)) return value
    const parts = operands.map((operand) => this.of(operand, depth))
    if (op === Op.Extract) return this.component(parts[0], data as number)
    return this.builder.emit(op, type, parts, data)
  }

  private partAt(pointer: Instruction, whole: Instruction, depth: number): Instruction {
    if (pointer.op !== Op.Access) return whole
    const [outer, index] = pointer.operands
    return this.builder.emit(Op.ExtractDynamic, pointer.type, [this.partAt(outer, whole, depth), this.of(index, depth)])
  }

  private intern(op: Op, type: Type, operands: Instruction[], data: Payload): Instruction {
    let value = this.table.find(op, type, operands, data, 0)
    if (value === undefined) this.table.add((value = this.builder.module.create(op, type, operands, data)), 0)
    return value
  }
}

const NONE: readonly Instruction[] = []

/** Local variables and pointer parameters. */
export function variablesWrittenBy({ op, operands }: Instruction): readonly Instruction[] {
  if (op === Op.Call) return operands.filter(({ space }) => space === Space.Function)
  return op === Op.Store && operands[0].space === Space.Function ? [rootOf(operands[0])] : NONE
}

export function isWord(type: Type): boolean {
  return type === I32 || type === U32
}

/** Memory that never changes stands for its own value. */
function unchangingValueOf(root: Instruction): Instruction | undefined {
  if (root.op === Op.Contents) return (root.operands[0].data as Resource).isWritable ? undefined : root
  if (root.op !== Op.Global) return undefined
  const { isConstant, initializer, binding } = root.data as Global
  if (isConstant) return initializer
  return root.space === Space.Input && !VOLATILE_BUILTINS.includes(binding?.builtin ?? '') ? root : undefined
}
