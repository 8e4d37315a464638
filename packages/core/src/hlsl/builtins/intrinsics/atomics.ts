/** The `Interlocked` intrinsics. */
import type { Instruction } from '../../../ir/module.ts'
import type { AtomicOperation } from '../../../ir/payloads.ts'
import type { NumericType } from '../../types/numeric.ts'
import { typeName, VOID } from '../../types/types.ts'
import type { BuiltinCall, BuiltinParameter, BuiltinRefusal, BuiltinRequest } from '../builtin.ts'
import { input, mismatch, output, resolved, type Resolver, type Table, unsupported } from '../rows.ts'

export interface Interlocked {
  readonly operation: AtomicOperation
  /** Whether a last parameter takes the old value. */
  readonly original: 'optional' | 'required' | 'absent'
}

/** By what follows `Interlocked`. */
export const INTERLOCKED: Record<string, Interlocked> = {
  Add: { operation: 'add', original: 'optional' },
  Min: { operation: 'min', original: 'optional' },
  Max: { operation: 'max', original: 'optional' },
  And: { operation: 'and', original: 'optional' },
  Or: { operation: 'or', original: 'optional' },
  Xor: { operation: 'xor', original: 'optional' },
  Exchange: { operation: 'exchange', original: 'optional' },
  CompareExchange: { operation: 'compareExchange', original: 'required' },
  CompareStore: { operation: 'compareExchange', original: 'absent' },
}

export function atomicIntrinsics(): Table {
  const onFloats = unsupported("Vulkan cannot compare floats atomically; use a 'uint' or a 'RWByteAddressBuffer'")
  const table: Table = {
    InterlockedCompareExchangeFloatBitwise: onFloats,
    InterlockedCompareStoreFloatBitwise: onFloats,
  }
  for (const suffix in INTERLOCKED) table[`Interlocked${suffix}`] = interlocked(INTERLOCKED[suffix])
  return table
}

/** The parameters of a call whose first is `destination`, or undefined where the count of arguments is wrong. */
export function interlockedParameters(
  { operation, original }: Interlocked,
  destination: BuiltinParameter,
  type: NumericType,
  argumentCount: number,
): BuiltinParameter[] | undefined {
  const parameters = [destination, input(type)]
  if (operation === 'compareExchange') parameters.push(input(type))
  if (original === 'required' || (original === 'optional' && argumentCount > parameters.length)) {
    parameters.push(output(type))
  }
  return parameters.length === argumentCount ? parameters : undefined
}

export function interlockedMismatch(
  name: string,
  request: BuiltinRequest,
  row: Interlocked,
  first: string,
): BuiltinRefusal {
  const values = row.operation === 'compareExchange' ? 'comparand, value' : 'value'
  const last = { optional: '[, out original]', required: ', out original', absent: '' }[row.original]
  return mismatch(name, request, `(${first}, ${values}${last})`)
}

/** Gives `perform` the operands of the call, and stores the old value that it returns. */
export function runInterlocked(
  { operation }: Interlocked,
  { values, places, builtin }: BuiltinCall,
  perform: (value: Instruction, comparand: Instruction | undefined) => Instruction,
): undefined {
  const old = operation === 'compareExchange' ? perform(values[2], values[1]) : perform(values[1], undefined)
  const last = builtin.parameters.length - 1
  if (builtin.parameters[last].direction === 'out') places[last].store(old)
}

function interlocked(row: Interlocked): Resolver {
  return (name, request) => {
    const { argumentTypes } = request
    const [type] = argumentTypes
    const isScalar = type?.kind === 'numeric' && type.size === 1
    const destination: BuiltinParameter = { type, direction: 'reference' }
    const parameters = isScalar && interlockedParameters(row, destination, type, argumentTypes.length)
    if (!parameters) return interlockedMismatch(name, request, row, 'integer destination')
    const takesFloats = row.operation === 'exchange' || row.operation === 'add'
    if (!type.isInteger && !(type.class === 'float' && takesFloats)) {
      return { code: 'bad-argument', message: `'${name}' needs an integer destination, not '${typeName(type)}'` }
    }
    return resolved(name, VOID, parameters, (context, call) =>
      runInterlocked(row, call, (value, comparand) => {
        const old = call.places[0].atomic(row.operation, value, comparand)
        if (old !== undefined) return old
        const message = `the destination of '${name}' must be 'groupshared', in a writable buffer, or a whole texel`
        return context.reporter.fail('bad-argument', message, call.span)
      }),
    )
  }
}
