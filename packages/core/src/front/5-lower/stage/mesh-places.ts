/** A mesh shader's outputs, which all of its threads share: each store goes straight to the part that it names. */
import { Place } from '../../../hlsl/emit/place.ts'
import type { NumericType } from '../../../hlsl/types/numeric.ts'
import {
  arrayOf,
  type ArrayType,
  type Field,
  innermost,
  leafCount,
  numericOf,
  type Type,
} from '../../../hlsl/types/types.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { U32 } from '../../../ir/types.ts'
import type { Split, StageVariable } from '../../4-interface/stage/plan.ts'
import { adapt, type Transfer } from './transfer.ts'

abstract class WriteOnlyPlace extends Place {
  protected readonly transfer: Transfer

  constructor(transfer: Transfer, type: Type) {
    super(transfer.context, type)
    this.transfer = transfer
  }

  override get storesByPart(): boolean {
    return true
  }

  load(): Instruction {
    const message = "a mesh shader's outputs cannot be read; keep the value in a local variable"
    return this.context.reporter.fail('bad-operand', message, this.context.builder.at)
  }
}

/** The whole array of vertices, primitives or indices. */
export class MeshOutputPlace extends WriteOnlyPlace {
  private readonly split: Split

  constructor(transfer: Transfer, type: Type, split: Split) {
    super(transfer, type)
    this.split = split
  }

  override get isGlobal(): boolean {
    return true
  }

  store(value: Instruction): void {
    const { builder } = this.context
    this.context.requireFlattenable(leafCount(this.type))
    for (let i = 0; i < (this.type as ArrayType).length; i++) {
      this.transfer.write(this.split, builder.extract(value, i), builder.constants.uint(i))
    }
  }

  protected override elementPlace(index: Instruction): Place {
    return new SplitPlace(this.transfer, this.split, index)
  }
}

/** One vertex or primitive, or a part of it that is made of whole stage variables. */
class SplitPlace extends WriteOnlyPlace {
  private readonly split: Split
  private readonly vertex: Instruction

  constructor(transfer: Transfer, split: Split, vertex: Instruction) {
    super(transfer, split.type)
    this.split = split
    this.vertex = vertex
  }

  store(value: Instruction): void {
    this.transfer.write(this.split, value, this.vertex)
  }

  protected override slotPlace(field: Field): Place {
    const { split } = this
    const part: Split = split.kind === 'struct' ? split.parts[field.slot] : { kind: 'empty', type: field.type }
    return new SplitPlace(this.transfer, part, this.vertex)
  }

  protected override elementPlace(index: Instruction, type: Type): Place {
    const { split, transfer, vertex } = this
    if (split.kind === 'variable') return new PartPlace(transfer, split.variable, vertex, [{ index, type }])
    if (split.kind !== 'array') return new SplitPlace(transfer, { kind: 'empty', type }, vertex)
    const part = index.op === Op.Constant ? split.parts[index.data as number] : undefined
    if (part !== undefined) return new SplitPlace(transfer, part, vertex)
    const message = "an array of structs within a mesh shader's output needs a constant index"
    return this.context.reporter.fail('unsupported', message, this.context.builder.at)
  }
}

interface Step {
  readonly index: Instruction
  /** Of the part that it leads to. */
  readonly type: Type
}

/** An element, row or component of one stage variable. */
class PartPlace extends WriteOnlyPlace {
  private readonly variable: StageVariable
  private readonly vertex: Instruction
  private readonly steps: readonly Step[]

  constructor(transfer: Transfer, variable: StageVariable, vertex: Instruction, steps: readonly Step[]) {
    super(transfer, steps[steps.length - 1].type)
    this.variable = variable
    this.vertex = vertex
    this.steps = steps
  }

  store(value: Instruction): void {
    const { context, transfer, variable } = this
    const { builder } = context
    let pointer = transfer.pointerTo(variable, this.vertex)
    if (variable.distances !== undefined) {
      return transfer.writeDistances(pointer, this.firstScalar(variable.distances.offset), value, this.type)
    }
    const storedType = transfer.globals.of(variable).type
    if (variable.builtin !== undefined) return this.storeInBuiltin(pointer, numericOf(storedType)!, value)

    let whole = variable.type
    for (const { index, type } of this.steps) {
      // The IR has no level for the only row of a matrix, or the only component of a vector.
      if (whole.kind === 'array' || leafCount(type) < leafCount(whole)) pointer = builder.access(pointer, index)
      whole = type
    }
    builder.store(pointer, adapt(context, value, this.type, withScalar(this.type, numericOf(innermost(storedType))!)))
  }

  protected override elementPlace(index: Instruction, type: Type): Place {
    return new PartPlace(this.transfer, this.variable, this.vertex, [...this.steps, { index, type }])
  }

  private storeInBuiltin(pointer: Instruction, storedType: NumericType, value: Instruction): void {
    const { context, transfer, variable } = this
    const { builder } = context
    if (leafCount(this.type) === leafCount(variable.type)) {
      return transfer.write({ kind: 'variable', type: variable.type, variable }, this.asWhole(value), this.vertex)
    }
    if (leafCount(this.type) > 1 || leafCount(variable.type) > storedType.size) {
      context.reporter.fail('unsupported', `'${variable.name}' must be written whole`, builder.at)
    }
    const index = this.firstScalar(0)
    let scalar = adapt(context, value, this.type, storedType.scalar)
    if (transfer.invertsY(variable)) {
      const isY = builder.compare(Op.Equal, index, builder.constants.uint(1))
      scalar = builder.select(isY, builder.unary(Op.Negate, scalar), scalar)
    }
    builder.store(builder.access(pointer, index), scalar)
  }

  private asWhole(value: Instruction): Instruction {
    return adapt(this.context, value, this.type, this.variable.type)
  }

  /** Its place among the scalars of the variable, counted from `offset`. */
  private firstScalar(offset: number): Instruction {
    const { builder } = this.context
    let sum = builder.constants.uint(offset)
    for (const { index, type } of this.steps) {
      const scaled = builder.binary(Op.Multiply, builder.convert(index, U32), builder.constants.uint(leafCount(type)))
      sum = builder.binary(Op.Add, sum, scaled)
    }
    return sum
  }
}

function withScalar(type: Type, scalar: NumericType): Type {
  if (numericOf(innermost(type))!.scalar === scalar.scalar) return type
  if (type.kind === 'array') return arrayOf(withScalar(type.element, scalar), type.length)
  return numericOf(type)!.withScalar(scalar)
}
