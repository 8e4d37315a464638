/** Intrinsics that speak to the driver or the debugger. */
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import * as ir from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { STRING, VOID } from '../../types/types.ts'
import type { BuiltinCall, BuiltinRequest, BuiltinResolution } from '../builtin.ts'
import { ClockScope } from '../constants.ts'
import { ANYTHING, NUMBERS } from '../domains.ts'
import { input, mismatch, resolved, type Table } from '../rows.ts'

export function systemIntrinsics(): Table {
  return {
    NonUniformResourceIndex: { signature: 'T(T)', domain: ANYTHING, expand: markNonUniform },
    printf: resolvePrintf,
    // These two are hints to a debugger, which an implementation may ignore.
    DebugBreak: { signature: 'void()', expand: () => undefined },
    source_mark: { signature: 'void()', expand: () => undefined },
    'vk::ReadClock': { signature: 'uint64_t(uint)', expand: readClock },
  }
}

function markNonUniform({ module }: EmitContext, { values }: BuiltinCall): Instruction {
  module.hasNonUniformIndices = true
  return values[0]
}

function resolvePrintf(name: string, request: BuiltinRequest): BuiltinResolution {
  const [format, ...rest] = request.argumentTypes
  const form = 'a string, then scalars and vectors'
  if (format !== STRING) return mismatch(name, request, form)
  const parameters = [input(STRING)]
  for (const type of rest) {
    if (type.kind !== 'numeric' || (type.rows > 1 && type.columns > 1)) return mismatch(name, request, form)
    parameters.push(input(type.withScalar(NUMBERS.choose(type.scalar)!)))
  }
  return resolved(name, VOID, parameters, print)
}

function print({ builder }: EmitContext, { values, strings }: BuiltinCall): undefined {
  builder.append(Op.Printf, ir.VOID, values.slice(1), strings[0])
}

function readClock(context: EmitContext, { values: [scope], span }: BuiltinCall): Instruction {
  if (scope.op !== Op.Constant || (scope.data !== ClockScope.Device && scope.data !== ClockScope.Subgroup)) {
    context.reporter.fail('bad-argument', "'vk::ReadClock' takes 'vk::DeviceScope' or 'vk::SubgroupScope'", span)
  }
  return context.builder.append(Op.ReadClock, ir.U64, [], scope.data === ClockScope.Device ? 'device' : 'subgroup')
}
