import { type Position, WHOLE_FILE } from '../diagnostics/span.ts'
import { emptyList } from '../lists.ts'
import type { ConstantTable } from './constants.ts'
import { fold } from './fold/index.ts'
import { type Block, type Instruction, type Module, NO_OPERANDS, Space } from './module.ts'
import { isPure, Op } from './ops.ts'
import type { ControlHint, Payload } from './payloads.ts'
import { BOOL, partType, scalarOf, type ScalarType, type Type, vectorOf, VOID, withScalar } from './types.ts'

/** Gives a value that is equal to the operation's, and appends the operation if there is none. */
type Reuse = (op: Op, type: Type, operands: Instruction[], data: Payload) => Instruction

/** Appends instructions to a block, folding those whose result is already known. */
export class Builder {
  readonly module: Module
  readonly constants: ConstantTable
  block: Block = emptyList()
  /** Given to each new instruction. */
  at: Position = WHOLE_FILE
  private readonly reuse: Reuse | undefined

  constructor(module: Module, reuse?: Reuse) {
    this.reuse = reuse
    this.module = module
    this.constants = module.constants
  }

  /** The builder takes `operands` for its own. */
  emit(op: Op, type: Type, operands: Instruction[], data?: Payload): Instruction {
    if (!isPure(op)) return this.append(op, type, operands, data)
    return fold(this, op, type, operands, data) ?? this.appendPure(op, type, operands, data)
  }

  /** Emits a pure operation without folding, unless an equal value can be reused. */
  appendPure(op: Op, type: Type, operands: Instruction[], data?: Payload): Instruction {
    const { reuse } = this
    return reuse === undefined ? this.append(op, type, operands, data) : reuse(op, type, operands, data)
  }

  /** Emits without folding. */
  append(op: Op, type: Type, operands: Instruction[], data?: Payload): Instruction {
    const instruction = this.module.create(op, type, operands, data, this.at)
    this.block.push(instruction)
    return instruction
  }

  /** For operations whose result has the type of their first operand. */
  unary(op: Op, operand: Instruction): Instruction {
    return this.emit(op, operand.type, [operand])
  }

  binary(op: Op, left: Instruction, right: Instruction): Instruction {
    return this.emit(op, left.type, [left, right])
  }

  compare(op: Op, left: Instruction, right: Instruction): Instruction {
    return this.emit(op, withScalar(left.type, BOOL), [left, right])
  }

  select(condition: Instruction, whenTrue: Instruction, whenFalse: Instruction): Instruction {
    return this.emit(Op.Select, whenTrue.type, [condition, whenTrue, whenFalse])
  }

  /** Converts each component of a scalar or vector, to and from `bool` too. */
  convert(value: Instruction, to: ScalarType): Instruction {
    const from = scalarOf(value.type)
    if (from === to) return value
    if (to === BOOL) return this.compare(Op.NotEqual, value, this.constants.splat(value.type, 0))
    const type = withScalar(value.type, to)
    if (from === BOOL) return this.select(value, this.constants.splat(type, 1), this.constants.splat(type, 0))
    return this.emit(Op.Convert, type, [value])
  }

  bitcast(value: Instruction, type: Type): Instruction {
    return value.type === type ? value : this.emit(Op.Bitcast, type, [value])
  }

  construct(type: Type, parts: Instruction[]): Instruction {
    return this.emit(Op.Construct, type, parts)
  }

  /** A vector of the scalars; one scalar gives itself. */
  vector(scalars: Instruction[]): Instruction {
    if (scalars.length === 1) return scalars[0]
    return this.construct(vectorOf(scalars[0].type as ScalarType, scalars.length), scalars)
  }

  splat(scalar: Instruction, length: number): Instruction {
    const scalars = [scalar]
    while (scalars.length < length) scalars.push(scalar)
    return this.vector(scalars)
  }

  /** A scalar counts as its own first component. */
  extract(composite: Instruction, index: number): Instruction {
    if (composite.type.kind === 'scalar') return composite
    return this.emit(Op.Extract, partType(composite.type, index), [composite], index)
  }

  insert(composite: Instruction, index: number, part: Instruction): Instruction {
    return this.emit(Op.Insert, composite.type, [composite, part], index)
  }

  /** Any components of a scalar or vector. */
  swizzle(value: Instruction, components: readonly number[]): Instruction {
    if (value.type.kind === 'scalar') return this.splat(value, components.length)
    if (components.length === 1) return this.extract(value, components[0])
    return this.emit(Op.Shuffle, vectorOf(scalarOf(value.type), components.length), [value, value], components)
  }

  variable(type: Type, name = ''): Instruction {
    const variable = this.append(Op.Variable, type, NO_OPERANDS)
    variable.space = Space.Function
    variable.name = name
    return variable
  }

  access(pointer: Instruction, index: Instruction): Instruction {
    const type = partType(pointer.type, index.op === Op.Constant ? (index.data as number) : 0)
    return this.pointer(Op.Access, type, [pointer, index], pointer.space)
  }

  pointer(op: Op, type: Type, operands: Instruction[], space: Space): Instruction {
    const pointer = this.append(op, type, operands)
    pointer.space = space
    return pointer
  }

  load(pointer: Instruction): Instruction {
    return this.append(Op.Load, pointer.type, [pointer])
  }

  store(pointer: Instruction, value: Instruction): void {
    this.append(Op.Store, VOID, [pointer, value])
  }

  /** Collects what `fill` emits in a new block. */
  nested(fill: () => void): Block {
    const outer = this.block
    const inner: Block = emptyList()
    this.block = inner
    fill()
    this.block = outer
    return inner
  }

  branch(condition: Instruction, whenTrue: Block, whenFalse: Block = emptyList(), hint: ControlHint = 'none'): void {
    this.append(Op.If, VOID, [condition], hint).blocks = [whenTrue, whenFalse]
  }

  loop(condition: Block, body: Block, continuing: Block, hint: ControlHint = 'none'): void {
    this.append(Op.Loop, VOID, NO_OPERANDS, hint).blocks = [condition, body, continuing]
  }

  /** Runs what `fill` emits once for each `uint` below `count`. */
  countedLoop(count: number, fill: (index: Instruction) => void): void {
    const { constants } = this
    const counter = this.variable(constants.uint(0).type, 'i')
    this.store(counter, constants.uint(0))
    this.loop(
      this.nested(() => {
        this.append(Op.BreakUnless, VOID, [this.compare(Op.Less, this.load(counter), constants.uint(count))])
      }),
      this.nested(() => fill(this.load(counter))),
      this.nested(() => this.store(counter, this.binary(Op.Add, this.load(counter), constants.uint(1)))),
    )
  }
}
