import { type Instruction, type Module, NO_OPERANDS } from './module.ts'
import { Op } from './ops.ts'
import type { Scalar } from './payloads.ts'
import { toScalar } from './scalars.ts'
import { BOOL, F32, I32, partCount, partType, type ScalarType, type Type, U32 } from './types.ts'

/** A Map takes -0 for 0, so it needs a key of its own. */
const NEGATIVE_ZERO = '-0'

/** Interns a module's constants, so that equal ones are `===`. */
export class ConstantTable {
  private readonly module: Module
  private readonly scalars: (Map<Scalar | string, Instruction> | undefined)[] = []
  private readonly composites = new Map<number, Instruction[]>()

  constructor(module: Module) {
    this.module = module
  }

  /** The value is converted to the type first. */
  scalar(type: ScalarType, value: Scalar): Instruction {
    const exact = toScalar(type, value)
    const key = exact === 0 && Object.is(exact, -0) ? NEGATIVE_ZERO : exact
    const known = (this.scalars[type.id] ??= new Map<Scalar | string, Instruction>())
    let constant = known.get(key)
    if (constant === undefined) {
      constant = this.module.create(Op.Constant, type, NO_OPERANDS, exact)
      known.set(key, constant)
    }
    return constant
  }

  bool(value: boolean): Instruction {
    return this.scalar(BOOL, value ? 1 : 0)
  }

  int(value: number): Instruction {
    return this.scalar(I32, value)
  }

  uint(value: number): Instruction {
    return this.scalar(U32, value)
  }

  float(value: number): Instruction {
    return this.scalar(F32, value)
  }

  composite(type: Type, parts: Instruction[]): Instruction {
    let hash = type.id
    for (let i = 0; i < parts.length; i++) hash = (Math.imul(hash, 0x9e3779b1) + parts[i].id) & 0x3fffffff
    const bucket = this.composites.get(hash)
    const known = bucket?.find((other) => other.type === type && other.operands.every((part, i) => part === parts[i]))
    if (known !== undefined) return known
    const constant = this.module.create(Op.ConstantComposite, type, parts, undefined)
    if (bucket === undefined) this.composites.set(hash, [constant])
    else bucket.push(constant)
    return constant
  }

  /** A value of any type that holds no handle, with `value` in each of its scalars. */
  splat(type: Type, value: Scalar): Instruction {
    if (type.kind === 'scalar') return this.scalar(type, value)
    const parts: Instruction[] = []
    const count = partCount(type)
    for (let i = 0; i < count; i++) {
      const part = partType(type, i)
      parts.push(i > 0 && parts[i - 1].type === part ? parts[i - 1] : this.splat(part, value))
    }
    return this.composite(type, parts)
  }
}
