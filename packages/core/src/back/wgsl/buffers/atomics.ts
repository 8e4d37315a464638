import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { AtomicOperation } from '../../../ir/payloads.ts'
import { BOOL, plainMember, scalarOf, U32, VOID } from '../../../ir/types.ts'
import { atomicScalar, type BufferPlace } from '../../text/memory/places.ts'
import { RawPlace } from '../../text/memory/raw-place.ts'
import type { Target } from '../target.ts'

const ATOMIC_FUNCTIONS: Record<AtomicOperation, string> = {
  add: 'atomicAdd',
  min: 'atomicMin',
  max: 'atomicMax',
  and: 'atomicAnd',
  or: 'atomicOr',
  xor: 'atomicXor',
  exchange: 'atomicExchange',
  compareExchange: 'atomicCompareExchangeWeak',
}

export function raiseAtomic(target: Target, { operands, data, at }: Instruction, place: BufferPlace): Instruction {
  const { builder } = target
  const operation = data as AtomicOperation
  const scalar = scalarOf(place.type)
  const held = place instanceof RawPlace ? U32 : atomicScalar(scalar)
  const movesBits = operation === 'exchange' || operation === 'compareExchange'
  if (scalar.bits !== 32) target.refuse(`${scalar.bits}-bit atomic operations`, at)
  if (scalar.class === 'float' && !movesBits) target.refuse('atomic arithmetic on floats', at)
  if (held !== scalar && (operation === 'min' || operation === 'max')) {
    target.refuse('signed atomic minimum or maximum in a buffer of this layout', at)
  }

  const pointer = place.pointer()
  const value = builder.bitcast(operands[1], held)
  const old =
    operation === 'compareExchange'
      ? compareExchange(target, pointer, builder.bitcast(operands[2], held), value)
      : target.call(Op.Atomic, ATOMIC_FUNCTIONS[operation], held, [pointer, value])
  return builder.bitcast(old, scalar)
}

/** WGSL's exchange may fail though the values are equal, so it is tried until it succeeds or they differ. */
function compareExchange(target: Target, pointer: Instruction, expected: Instruction, value: Instruction): Instruction {
  const { builder } = target
  const outcome = target.predeclare('', [plainMember('old_value', value.type), plainMember('exchanged', BOOL)])
  const original = builder.variable(value.type, 'original')
  const attempt = builder.nested(() => {
    const result = target.call(Op.Atomic, ATOMIC_FUNCTIONS.compareExchange, outcome, [pointer, expected, value])
    const old = builder.extract(result, 0)
    builder.store(original, old)
    const isDone = builder.binary(Op.Or, builder.extract(result, 1), builder.compare(Op.NotEqual, old, expected))
    builder.branch(
      isDone,
      builder.nested(() => void builder.append(Op.Break, VOID, [])),
    )
  })
  builder.loop([], attempt, [])
  return builder.load(original)
}
