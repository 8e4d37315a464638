/**
 * Follows a thread's place in its group through sums, products, variables and calls, to where it drops out again. With
 * 64 threads, `id.x` is a multiple of 64 plus less than 64, so `id.x / 64` and `id.x < 128` are the same in all of them.
 */
import { type Global, type Instruction, type IrFunction, type Module, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { scalarOf, U32, widthOf } from '../../../ir/types.ts'
import { forEachInstruction, rootOf } from '../../../ir/walk.ts'
import { isWord } from '../../../passes/guards/value-numbers.ts'

/** An integer, as a base plus an offset. Whether the threads share the base is for the uniformity analysis to say. */
interface Form {
  /** The base is a multiple of this. */
  readonly step: number
  /** The highest offset. */
  readonly spread: number
  /** The highest value, or infinity where it may be negative or have wrapped. */
  readonly top: number
}

/** Leads to a scalar within a value. */
type Path = readonly number[]

const SIGN_BIT = 2 ** 31
const ZERO: Form = { step: 0, spread: 0, top: 0 }
const NO_OFFSET: Form = { step: 1, spread: 0, top: Infinity }
const UNKNOWN: Form = { step: 1, spread: Infinity, top: Infinity }
const MOST_GROUPS = 65_536
/** Of a loop, to judge whether its counter may wrap. */
const MOST_ROUNDS = 65_536
const DEEPEST_SEARCH = 64

export const THREAD_IDS = ['GlobalInvocationId', 'LocalInvocationId', 'LocalInvocationIndex']

const MOVES = [Op.Load, Op.Store, Op.Call, Op.Construct, Op.Extract, Op.Insert, Op.Shuffle]
const SUMS_AND_PRODUCTS = [Op.Add, Op.Subtract, Op.Multiply, Op.ShiftLeft, Op.Convert, Op.Bitcast]
/** The operand that has the offset, where the other's being a multiple of more than it keeps it from mattering. */
const ABSORBED: Partial<Record<Op, number>> = {
  [Op.Divide]: 0,
  [Op.ShiftRight]: 0,
  [Op.And]: 0,
  [Op.Less]: 0,
  [Op.GreaterEqual]: 0,
  [Op.Greater]: 1,
  [Op.LessEqual]: 1,
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b)
}

/** Only a power of two still divides a number that has wrapped. */
function form(step: number, spread: number, top: number): Form {
  return top < SIGN_BIT ? { step, spread, top } : { step: gcd(step, SIGN_BIT), spread, top: Infinity }
}

function either(a: Form, b: Form): Form {
  return form(gcd(a.step, b.step), Math.max(a.spread, b.spread), Math.max(a.top, b.top))
}

function product(a: Form, b: Form): Form {
  if (b.spread > 0) return a.spread > 0 ? UNKNOWN : product(b, a)
  if (a.top === 0 || b.top === 0) return ZERO
  // Only a constant scales an offset by a known amount.
  if (a.spread > 0 && b.step !== b.top) return UNKNOWN
  const step = a.step * b.step
  return form(Number.isSafeInteger(step) ? step : 1, a.spread && a.spread * b.top, a.top * b.top)
}

function isOnWords({ type, operands }: Instruction): boolean {
  return isWord(scalarOf(operands[0].type)) && (isWord(scalarOf(type)) || scalarOf(type).class === 'bool')
}

function builtinOf({ op, data }: Instruction): string | undefined {
  return op === Op.Global ? (data as Global).binding?.builtin : undefined
}

/** `undefined` where an index is no constant. */
function pathTo(pointer: Instruction): Path | undefined {
  if (pointer.op !== Op.Access) return []
  const [whole, index] = pointer.operands
  return index.op === Op.Constant ? pathTo(whole)?.concat(index.data as number) : undefined
}

export class ThreadOffsets {
  private readonly groupSize: readonly number[]
  /** For a variable, the stores to it and the calls that take it. For a parameter or a function, its values. */
  private readonly sources = new Map<Instruction | IrFunction, Instruction[]>()
  private readonly forms = new Map<string, Form>()
  private depth = 0

  constructor(module: Module) {
    this.groupSize = module.workgroupSize ?? [1, 1, 1]
    for (const each of module.functions) forEachInstruction(each.body, (instruction) => this.note(instruction, each))
  }

  /** Its result is still a base plus an offset. */
  carries(instruction: Instruction): boolean {
    return MOVES.includes(instruction.op) || (SUMS_AND_PRODUCTS.includes(instruction.op) && isOnWords(instruction))
  }

  /** Whether the offsets of its operands make no difference to its result. */
  cancels(instruction: Instruction): boolean {
    const { op, type, operands } = instruction
    if (op === Op.Store || (type.kind !== 'scalar' && type.kind !== 'vector')) return false
    const paths = Array.from({ length: widthOf(type) }, (_, i) => (type.kind === 'scalar' ? [] : [i]))
    if (this.carries(instruction)) return paths.every((path) => this.of(instruction, path).spread === 0)
    const side = ABSORBED[op]
    if (side === undefined || !isOnWords(instruction)) return false
    return paths.every((path) => {
      const { step, spread, top } = this.of(operands[side], path)
      const other = op === Op.ShiftRight ? this.powerOfTwo(operands[1], path) : this.of(operands[1 - side], path)
      // Division rounds a negative number up.
      if (op === Op.Divide && scalarOf(type) !== U32 && top === Infinity) return false
      const unit = gcd(step, op === Op.And ? gcd(other.step, SIGN_BIT) : other.step)
      return other.spread === 0 && spread < unit
    })
  }

  /** Whether a condition says that the whole group is one wave. */
  provesOneWave(condition: Instruction): boolean {
    const { op, operands } = this.origin(condition)
    if (op !== Op.Equal && op !== Op.GreaterEqual) return false
    const sides = operands.map((operand) => this.origin(operand))
    const [lanes, limit] = op === Op.Equal && sides[0].op === Op.Constant ? sides.reverse() : sides
    if (lanes.op !== Op.Load || builtinOf(lanes.operands[0]) !== 'SubgroupSize') return false
    return limit.op === Op.Constant && this.threadCount() > 0 && (limit.data as number) >= this.threadCount()
  }

  private threadCount(): number {
    return this.groupSize.reduce((count, size) => count * size)
  }

  private note(instruction: Instruction, owner: IrFunction): void {
    const { op, operands, data } = instruction
    const add = (key: Instruction | IrFunction, source: Instruction): void => {
      if (!this.sources.get(key)?.push(source)) this.sources.set(key, [source])
    }
    if (op === Op.Store) add(rootOf(operands[0]), instruction)
    if (op === Op.Return && operands.length > 0) add(owner, operands[0])
    if (op !== Op.Call) return
    operands.forEach((argument, i) => {
      if (argument.space === Space.None) add((data as IrFunction).parameters[i], argument)
      else add(argument, instruction)
    })
  }

  /** Looks through the variables that only ever hold one value. */
  private origin(value: Instruction, depth = 0): Instruction {
    const variable = value.op === Op.Load && depth < DEEPEST_SEARCH ? value.operands[0] : undefined
    if (variable?.op === Op.Global && (variable.data as Global).isConstant) {
      return (variable.data as Global).initializer ?? value
    }
    const [store, other] = (variable?.op === Op.Variable && this.sources.get(variable)) || []
    const isOnlyStore = store?.op === Op.Store && store.operands[0] === variable && other === undefined
    return isOnlyStore ? this.origin(store.operands[1], depth + 1) : value
  }

  /** What a shift multiplies or divides by. */
  private powerOfTwo(count: Instruction, path: Path): Form {
    const constant = this.origin(count)
    if (constant.op !== Op.Constant && constant.op !== Op.ConstantComposite) return UNKNOWN
    const power = 2 ** this.of(constant, path).top
    return power <= SIGN_BIT ? form(power, 0, power) : UNKNOWN
  }

  private of(value: Instruction, path: Path): Form {
    const key = `${value.id} ${path.join()}`
    let known = this.forms.get(key)
    if (known === undefined) {
      // What depends on itself finds this.
      this.forms.set(key, UNKNOWN)
      known = this.depth++ < DEEPEST_SEARCH ? this.compute(value, path) : UNKNOWN
      this.depth--
      this.forms.set(key, known)
    }
    return known
  }

  private compute(value: Instruction, path: Path): Form {
    const { op, type, operands, data } = value
    const [first, second] = operands
    const [index, ...rest] = path
    if (value.space !== Space.None) return this.ofVariable(value, path)
    switch (op) {
      case Op.Constant: {
        const bits = isWord(type) ? (data as number) >>> 0 : undefined
        return bits === undefined ? NO_OFFSET : form(bits, 0, bits)
      }
      case Op.Parameter:
      case Op.Call: {
        const values = this.sources.get(op === Op.Call ? (data as IrFunction) : value) ?? []
        return values.map((each) => this.of(each, path)).reduce(either, ZERO)
      }
      case Op.Load: {
        const root = rootOf(first)
        if (root.space === Space.Buffer || root.space === Space.Workgroup) return NO_OFFSET
        const start = pathTo(first)
        return start === undefined ? UNKNOWN : this.of(root, [...start, ...path])
      }
      case Op.Extract:
        return this.of(first, [data as number, ...path])
      case Op.Insert:
        return index === data ? this.of(second, rest) : this.of(first, path)
      case Op.Shuffle:
        return this.ofComponent(operands, (data as number[])[index])
      case Op.Construct:
      case Op.ConstantComposite:
        return type.kind === 'vector' ? this.ofComponent(operands, index) : this.of(operands[index], rest)
      default:
        return this.carries(value) || op === Op.And ? this.ofArithmetic(value, path) : NO_OFFSET
    }
  }

  private ofComponent([part, ...others]: Instruction[], index: number): Form {
    const width = widthOf(part.type)
    return index < width ? this.of(part, width > 1 ? [index] : []) : this.ofComponent(others, index - width)
  }

  private ofArithmetic({ op, operands }: Instruction, path: Path): Form {
    const a = this.of(operands[0], path)
    if (operands.length === 1) return a
    if (op === Op.ShiftLeft) return product(a, this.powerOfTwo(operands[1], path))
    const b = this.of(operands[1], path)
    if (op === Op.Multiply) return product(a, b)
    if (op === Op.And) return form(b.spread === 0 ? gcd(b.step, SIGN_BIT) : 1, 0, Infinity)
    if (op === Op.Add) return form(gcd(a.step, b.step), a.spread + b.spread, a.top + b.top)
    return b.spread === 0 ? form(gcd(a.step, b.step), a.spread, Infinity) : UNKNOWN
  }

  private ofVariable(variable: Instruction, path: Path): Form {
    if (variable.op === Op.Parameter) return UNKNOWN
    if (variable.space === Space.Input) return this.ofBuiltin(builtinOf(variable) ?? '', path[0])
    const initializer = variable.op === Op.Global ? (variable.data as Global).initializer : undefined
    let held = initializer === undefined ? ZERO : this.of(initializer, path)
    for (const { op, operands } of this.sources.get(variable) ?? []) {
      const start = op === Op.Store ? pathTo(operands[0]) : undefined
      if (start === undefined) return UNKNOWN
      if (start.some((index, i) => index !== path[i])) continue
      const value = operands[1]
      const added = value.op === Op.Add ? value.operands[0] : undefined
      const isRise = added?.op === Op.Load && added.operands[0] === operands[0]
      const stored = this.of(isRise ? value.operands[1] : value, path.slice(start.length))
      if (isRise && stored.spread > 0) return UNKNOWN
      held = either(held, isRise ? form(stored.step, 0, stored.top * MOST_ROUNDS) : stored)
    }
    return held
  }

  private ofBuiltin(builtin: string, axis: number): Form {
    if (builtin === 'WorkgroupId') return form(1, 0, MOST_GROUPS)
    if (!THREAD_IDS.includes(builtin)) return NO_OFFSET
    const size = builtin === 'LocalInvocationIndex' ? this.threadCount() : this.groupSize[axis]
    if (size === 0) return UNKNOWN
    return builtin === 'GlobalInvocationId' ? form(size, size - 1, size * MOST_GROUPS) : form(0, size - 1, size - 1)
  }
}
