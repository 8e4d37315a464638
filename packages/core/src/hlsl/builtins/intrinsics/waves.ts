/** Wave and quad operations. */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { SubgroupOperation } from '../../../ir/payloads.ts'
import { BOOL, scalarOf, type Type, U16, U32, vectorOf, VOID } from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { componentsOf, mapRows } from '../../emit/values.ts'
import { type NumericType, UINT } from '../../types/numeric.ts'
import type { BuiltinCall } from '../builtin.ts'
import { ANYTHING, type Domain, INTEGERS, NUMBERS } from '../domains.ts'
import { anyOrAll, compareWith, like, mapComponents, vectorOfNumbers, withNumber } from '../emit.ts'
import { byRow, type Form, type Table } from '../rows.ts'

type Name = SubgroupOperation['name']

export function waveIntrinsics(): Table {
  return {
    WaveGetLaneIndex: builtinValue('SubgroupLocalInvocationId'),
    WaveGetLaneCount: builtinValue('SubgroupSize'),
    GetGroupWaveIndex: { ...builtinValue('SubgroupId'), stages: ['compute', 'mesh', 'amplification'] },
    GetGroupWaveCount: { ...builtinValue('NumSubgroups'), stages: ['compute', 'mesh', 'amplification'] },
    WaveIsFirstLane: vote('bool()', 'elect'),
    WaveActiveAnyTrue: vote('bool(bool)', 'any'),
    WaveActiveAllTrue: vote('bool(bool)', 'all'),
    WaveActiveBallot: vote('uint4(bool)', 'ballot'),
    WaveActiveAllEqual: { signature: 'bool*(T)', domain: ANYTHING, expand: byRow(allEqual) },
    // Only glslang has this one.
    WaveActiveAllEqualBool: vote('bool(bool)', 'allEqual'),
    WaveActiveCountBits: countLanes(false),
    WavePrefixCountBits: countLanes(true),

    WaveReadLaneFirst: across('first', ANYTHING),
    WaveReadLaneAt: readLane('shuffle'),
    WaveActiveSum: across('add', NUMBERS),
    WaveActiveProduct: across('multiply', NUMBERS),
    WaveActiveMin: across('min', NUMBERS),
    WaveActiveMax: across('max', NUMBERS),
    WaveActiveBitAnd: across('and', INTEGERS),
    WaveActiveBitOr: across('or', INTEGERS),
    WaveActiveBitXor: across('xor', INTEGERS),
    WavePrefixSum: across('add', NUMBERS, true),
    WavePrefixProduct: across('multiply', NUMBERS, true),

    WaveMatch: { signature: 'uint4(T)', domain: NUMBERS, expand: matchLanes },
    WaveMultiPrefixSum: multiPrefix(Op.Add, 0, NUMBERS),
    WaveMultiPrefixProduct: multiPrefix(Op.Multiply, 1, NUMBERS),
    WaveMultiPrefixBitAnd: multiPrefix(Op.And, -1, INTEGERS),
    WaveMultiPrefixBitOr: multiPrefix(Op.Or, 0, INTEGERS),
    WaveMultiPrefixBitXor: multiPrefix(Op.Xor, 0, INTEGERS),
    WaveMultiPrefixCountBits: { signature: 'uint(bool, uint4)', expand: countMaskedLanes },

    QuadReadLaneAt: readLane('quadBroadcast'),
    QuadReadAcrossX: across('quadSwapX', ANYTHING),
    QuadReadAcrossY: across('quadSwapY', ANYTHING),
    QuadReadAcrossDiagonal: across('quadSwapDiagonal', ANYTHING),
    QuadAny: quadVote(Op.Or),
    QuadAll: quadVote(Op.And),
  }
}

function subgroup(builder: Builder, name: Name, type: Type, operands: Instruction[], isPrefix = false): Instruction {
  return builder.append(Op.Subgroup, type, operands, { name, isPrefix })
}

function ballot(builder: Builder, condition: Instruction): Instruction {
  return subgroup(builder, 'ballot', vectorOf(U32, 4), [condition])
}

function builtinValue(builtin: string): Form {
  return { signature: 'uint()', expand: (context, call) => context.stageServices.loadBuiltin(builtin, UINT, call.span) }
}

function vote(signature: string, name: Name): Form {
  return {
    signature,
    expand: (context, call) => subgroup(context.builder, name, context.irType(call.builtin.returnType), call.values),
  }
}

function allEqual(builder: Builder, [value]: Instruction[]): Instruction {
  return mapComponents(builder, value, (component) => subgroup(builder, 'allEqual', BOOL, [component]))
}

function countLanes(isPrefix: boolean): Form {
  return {
    signature: 'uint(bool)',
    expand: ({ builder }, { values }) => subgroup(builder, 'ballotCount', U32, [ballot(builder, values[0])], isPrefix),
  }
}

function across(name: Name, domain: Domain, isPrefix = false): Form {
  const expand = byRow((builder, operands) => subgroup(builder, name, operands[0].type, operands, isPrefix))
  return { signature: 'T(T)', domain, expand }
}

function readLane(name: Name): Form {
  return {
    signature: 'T(T, uint)',
    domain: ANYTHING,
    expand: (context, { values: [value, lane], builtin }) =>
      mapRows(context, builtin.returnType as NumericType, [value], ([row]) =>
        subgroup(context.builder, name, row.type, [row, lane]),
      ),
  }
}

function quadVote(op: Op): Form {
  const expand = byRow((builder, [own]) => {
    const pair = builder.binary(op, own, subgroup(builder, 'quadSwapX', BOOL, [own]))
    return builder.binary(op, pair, subgroup(builder, 'quadSwapY', BOOL, [pair]))
  })
  return { signature: 'bool(bool)', expand }
}

/**
 * Folds a value over every lane of the wave. All lanes run the loop equally often, so it relies on no reconvergence.
 * `step` also gets a ballot that has only the lane's bit.
 */
function foldLanes(
  context: EmitContext,
  call: BuiltinCall,
  initial: Instruction,
  step: (total: Instruction, lane: Instruction, laneBit: Instruction) => Instruction,
): Instruction {
  const { builder } = context
  const count = context.stageServices.loadBuiltin('SubgroupSize', UINT, call.span)
  const total = builder.variable(initial.type, 'total')
  const counter = builder.variable(U32, 'lane')
  builder.store(total, initial)
  builder.store(counter, builder.constants.uint(0))
  builder.loop(
    builder.nested(() =>
      builder.append(Op.BreakUnless, VOID, [builder.compare(Op.Less, builder.load(counter), count)]),
    ),
    builder.nested(() => {
      const lane = builder.load(counter)
      builder.store(total, step(builder.load(total), lane, bitOfLane(builder, lane)))
    }),
    builder.nested(() => builder.store(counter, withNumber(builder, Op.Add, builder.load(counter), 1))),
  )
  return builder.load(total)
}

function bitOfLane(builder: Builder, lane: Instruction): Instruction {
  const word = builder.splat(withNumber(builder, Op.ShiftRight, lane, 5), 4)
  const isInWord = builder.compare(Op.Equal, word, vectorOfNumbers(builder, lane, [0, 1, 2, 3]))
  const position = builder.splat(withNumber(builder, Op.And, lane, 31), 4)
  return builder.binary(Op.ShiftLeft, builder.convert(isInWord, U32), position)
}

/** `WaveMatch` compares bits, so a NaN matches itself. */
function asWords(builder: Builder, scalar: Instruction): Instruction {
  const { bits } = scalarOf(scalar.type)
  return builder.bitcast(scalar, bits === 16 ? U16 : vectorOf(U32, bits / 32))
}

function matchLanes(context: EmitContext, call: BuiltinCall): Instruction {
  const { builder } = context
  const scalars = componentsOf(context, call.values[0], call.builtin.parameters[0].type as NumericType)
  const parts = scalars.map((scalar) => asWords(builder, scalar))
  const active = ballot(builder, builder.constants.bool(true))
  const matches = foldLanes(context, call, like(builder, active, 0), (total, lane, laneBit) => {
    const isSame = parts
      .map((part) => builder.compare(Op.Equal, part, subgroup(builder, 'shuffle', part.type, [part, lane])))
      .reduce((a, b) => builder.binary(Op.And, a, b))
    return builder.select(anyOrAll(builder, Op.All, isSame), builder.binary(Op.Or, total, laneBit), total)
  })
  return builder.binary(Op.And, matches, active)
}

function multiPrefix(op: Op, identity: number, domain: Domain): Form {
  function expand(context: EmitContext, call: BuiltinCall): Instruction {
    const { builder } = context
    const [value, mask] = call.values
    const ownLane = context.stageServices.loadBuiltin('SubgroupLocalInvocationId', UINT, call.span)
    const members = builder.binary(Op.And, mask, ballot(builder, builder.constants.bool(true)))
    return mapRows(context, call.builtin.returnType as NumericType, [value], ([row]) =>
      foldLanes(context, call, like(builder, row, identity), (total, lane, laneBit) => {
        const other = subgroup(builder, 'shuffle', row.type, [row, lane])
        const bit = builder.binary(Op.And, members, laneBit)
        const isMember = anyOrAll(builder, Op.Any, compareWith(builder, Op.NotEqual, bit, 0))
        const counts = builder.binary(Op.And, isMember, builder.compare(Op.Less, lane, ownLane))
        return builder.select(counts, builder.binary(op, total, other), total)
      }),
    )
  }
  return { signature: 'T(T, uint4)', domain, expand }
}

function countMaskedLanes({ builder }: EmitContext, { values: [condition, mask] }: BuiltinCall): Instruction {
  return subgroup(builder, 'ballotCount', U32, [builder.binary(Op.And, ballot(builder, condition), mask)], true)
}
