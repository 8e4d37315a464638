/** The methods of byte-address buffers. */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { AtomicOperation } from '../../../ir/payloads.ts'
import * as ir from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { layoutOf, type MemoryLayout } from '../../types/layout.ts'
import { concrete, FLOAT, INT, INT64, LITERAL_INT, type NumericType, UINT } from '../../types/numeric.ts'
import type { ObjectTraits } from '../../types/objects.ts'
import { dimensionsOf, holdsObjects, holdsSpirvTypes, leafCount, type Type, typeName, VOID } from '../../types/types.ts'
import type { BuiltinCall, BuiltinRefusal, BuiltinRequest } from '../builtin.ts'
import { withNumber } from '../emit.ts'
import {
  INTERLOCKED,
  type Interlocked,
  interlockedMismatch,
  interlockedParameters,
  runInterlocked,
} from '../intrinsics/atomics.ts'
import { input, mismatch, resolved, unsupported } from '../rows.ts'
import { always, type Method, type MethodTable, plainMethod } from './index.ts'
import { RawBytes } from './raw-bytes.ts'
import { refuseStatus } from './structured-buffers.ts'

export function byteBufferMethods(): MethodTable {
  const table: MethodTable = {
    GetDimensions: plainMethod(always, { signature: 'void(out uint)', expand: getDimensions }),
    Load: load(undefined),
    Load2: load(UINT.vector(2)),
    Load3: load(UINT.vector(3)),
    Load4: load(UINT.vector(4)),
    Store: store(undefined),
    Store2: store(UINT.vector(2)),
    Store3: store(UINT.vector(3)),
    Store4: store(UINT.vector(4)),
    InterlockedExchangeFloat: interlocked(INTERLOCKED.Exchange, FLOAT),
    InterlockedCompareExchangeFloatBitwise: interlocked(INTERLOCKED.CompareExchange, FLOAT),
    InterlockedCompareStoreFloatBitwise: interlocked(INTERLOCKED.CompareStore, FLOAT),
  }
  const wide = plainMethod(isWritable, unsupported("use a 'RWStructuredBuffer<uint64_t>' for 64-bit atomic operations"))
  for (const suffix in INTERLOCKED) {
    table[`Interlocked${suffix}`] = interlocked(INTERLOCKED[suffix], UINT)
    table[`Interlocked${suffix}64`] = wide
  }
  return table
}

function isWritable(traits: ObjectTraits): boolean {
  return traits.isWritable
}

function getDimensions({ builder }: EmitContext, { object, places }: BuiltinCall): undefined {
  places[0].store(withNumber(builder, Op.Multiply, builder.emit(Op.ArrayLength, ir.U32, [object!.load()]), 4))
}

function bytesOf(context: EmitContext, call: BuiltinCall): RawBytes {
  return new RawBytes(context, call.object!.load(), call.values[0])
}

function refuseType(name: string, type: Type): BuiltinRefusal | undefined {
  const isData =
    type.kind !== 'void' && type.kind !== 'string' && !holdsObjects(type) && !dimensionsOf(type).includes(0)
  if (isData && !holdsSpirvTypes(type)) return undefined
  return { code: 'bad-type', message: `'${name}' needs a type of known size, made of numbers, not '${typeName(type)}'` }
}

const RAW_PACKINGS = { row: 'packedRows', column: 'packedColumns', asDeclared: 'packed' } as const

function rawLayoutOf(type: Type, { templateArgument, options }: BuiltinRequest): MemoryLayout {
  const rowMajor = templateArgument?.rowMajor ?? options.matrixPacking === 'row'
  return layoutOf(type, RAW_PACKINGS[options.rawMatrixPacking ?? 'asDeclared'], rowMajor)
}

/** With no `fixedType`, it is the template. */
function load(fixedType: NumericType | undefined): Method {
  return {
    isOn: always,
    resolve(name, request) {
      if (request.argumentTypes.length === 2) return refuseStatus(name)
      if (request.argumentTypes.length !== 1) return mismatch(name, request, 'a byte offset')
      const type = fixedType ?? request.templateArgument?.type ?? UINT
      return (
        refuseType(name, type) ??
        resolved(name, type, [input(UINT)], (context, call) => {
          context.requireFlattenable(leafCount(type))
          return bytesOf(context, call).load(rawLayoutOf(type, request), 0)
        })
      )
    },
  }
}

function store(fixedType: NumericType | undefined): Method {
  return {
    isOn: isWritable,
    resolve(name, request) {
      if (request.argumentTypes.length !== 2) return mismatch(name, request, '(byte offset, value)')
      const given = request.argumentTypes[1]
      const type = fixedType ?? request.templateArgument?.type ?? (given.kind === 'numeric' ? concrete(given) : given)
      return (
        refuseType(name, type) ??
        resolved(name, VOID, [input(UINT), input(type)], (context, call) => {
          context.requireFlattenable(leafCount(type))
          bytesOf(context, call).store(rawLayoutOf(type, request), 0, call.values[1])
          return undefined
        })
      )
    },
  }
}

function interlocked(row: Interlocked, usualType: NumericType): Method {
  const { operation } = row
  const orders = operation === 'min' || operation === 'max'
  return {
    isOn: isWritable,
    resolve(name, request) {
      const types = request.argumentTypes
      // The words have no type of their own, so the value says how they are ordered. A literal does so by its sign.
      const given = types[1]?.kind === 'numeric' ? types[1] : UINT
      const type = orders && given.class === 'int' && !given.isLiteral ? INT : usualType
      const parameters = interlockedParameters(row, input(UINT), type, types.length)
      if (parameters === undefined) return interlockedMismatch(name, request, row, 'byte offset')
      if (orders && given === LITERAL_INT) parameters[1] = input(INT64)
      return resolved(name, VOID, parameters, (context, call) =>
        runInterlocked(row, call, (value, comparand) => {
          const { builder } = context
          const word = bytesOf(context, call).word(0)
          const operand = value.type === ir.I64 ? narrowLiteral(builder, value) : value
          const old = atomicOnWord(builder, operation, word, operand, comparand)
          return builder.bitcast(old, context.irType(type))
        }),
      )
    },
  }
}

function narrowLiteral(builder: Builder, value: Instruction): Instruction {
  return builder.convert(value, value.op === Op.Constant && (value.data as bigint) < 0n ? ir.I32 : ir.U32)
}

/** Gives the old word. */
function atomicOnWord(
  builder: Builder,
  operation: AtomicOperation,
  word: Instruction,
  value: Instruction,
  comparand: Instruction | undefined,
): Instruction {
  if (value.type === ir.I32) return signedExtreme(builder, operation === 'min' ? Op.Min : Op.Max, word, value)
  const operands = [word, builder.bitcast(value, ir.U32)]
  if (comparand !== undefined) operands.push(builder.bitcast(comparand, ir.U32))
  return builder.append(Op.Atomic, ir.U32, operands, operation)
}

/** An atomic operation has the type of its memory, so a signed one on a `uint` retries until no other thread cuts in. */
function signedExtreme(builder: Builder, op: Op, word: Instruction, value: Instruction): Instruction {
  const seen = builder.variable(ir.U32, 'seen')
  builder.store(seen, builder.constants.uint(0))
  const attempt = builder.nested(() => {
    const expected = builder.load(seen)
    const wanted = builder.bitcast(builder.binary(op, builder.bitcast(expected, ir.I32), value), ir.U32)
    const found = builder.append(Op.Atomic, ir.U32, [word, wanted, expected], 'compareExchange')
    builder.store(seen, found)
    builder.branch(
      builder.compare(Op.Equal, found, expected),
      builder.nested(() => builder.append(Op.Break, ir.VOID, [])),
    )
  })
  builder.loop([], attempt, [])
  return builder.load(seen)
}
