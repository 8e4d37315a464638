import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { SubgroupOperation } from '../../../ir/payloads.ts'
import { BOOL, scalarOf, U32, vectorOf } from '../../../ir/types.ts'
import type { Target } from '../target.ts'
import { builtinInput } from './stage-variables.ts'

type Name = SubgroupOperation['name']

const FUNCTIONS: Partial<Record<Name, string>> = {
  elect: 'subgroupElect',
  all: 'subgroupAll',
  any: 'subgroupAny',
  ballot: 'subgroupBallot',
  first: 'subgroupBroadcastFirst',
  shuffle: 'subgroupShuffle',
  quadBroadcast: 'quadBroadcast',
  quadSwapX: 'quadSwapX',
  quadSwapY: 'quadSwapY',
  quadSwapDiagonal: 'quadSwapDiagonal',
  add: 'subgroupAdd',
  multiply: 'subgroupMul',
  min: 'subgroupMin',
  max: 'subgroupMax',
  and: 'subgroupAnd',
  or: 'subgroupOr',
  xor: 'subgroupXor',
}

const PREFIX_FUNCTIONS: Partial<Record<Name, string>> = {
  add: 'subgroupExclusiveAdd',
  multiply: 'subgroupExclusiveMul',
}

export function raiseSubgroupOperation(target: Target, { type, operands, data, at }: Instruction): Instruction {
  const { builder } = target
  const { name, isPrefix } = data as SubgroupOperation
  target.enable('subgroups')
  // HLSL's wave operations are defined over the active lanes, whichever those are.
  target.silencedDiagnostics.add('subgroup_uniformity')

  const [value, lane] = operands
  switch (name) {
    case 'elect':
    case 'all':
    case 'any':
    case 'ballot':
      return target.call(Op.Subgroup, FUNCTIONS[name]!, type, operands)
    case 'allEqual': {
      const isSame = builder.compare(Op.Equal, value, exchange(target, FUNCTIONS.first!, value, []))
      return target.call(Op.Subgroup, FUNCTIONS.all!, BOOL, [isSame])
    }
    case 'ballotCount':
      return countBits(target, isPrefix ? builder.binary(Op.And, value, lowerLanes(target)) : value)
    case 'quadBroadcast':
      if (lane.op === Op.Constant) return exchange(target, name, value, [builder.constants.uint(Number(lane.data) & 3)])
      return exchange(target, FUNCTIONS.shuffle!, value, [laneInQuad(target, lane)])
    default: {
      const callee = (isPrefix ? PREFIX_FUNCTIONS : FUNCTIONS)[name]
      if (callee === undefined) target.refuse(`prefix '${name}' over a wave`, at)
      return exchange(target, callee, value, operands.slice(1))
    }
  }
}

/** WGSL's subgroup functions take numbers only. */
function exchange(target: Target, callee: string, value: Instruction, rest: Instruction[]): Instruction {
  const { builder } = target
  const scalar = scalarOf(value.type)
  const number = scalar === BOOL ? builder.convert(value, U32) : value
  return builder.convert(target.call(Op.Subgroup, callee, number.type, [number, ...rest]), scalar)
}

function ownLane({ module, builder }: Target): Instruction {
  return builder.load(builtinInput(module, 'SubgroupLocalInvocationId', U32))
}

function laneInQuad(target: Target, lane: Instruction): Instruction {
  const { builder } = target
  const { constants } = builder
  const first = builder.binary(Op.And, ownLane(target), constants.uint(~3))
  return builder.binary(Op.Or, first, builder.binary(Op.And, lane, constants.uint(3)))
}

/** A ballot of the lanes below this one. */
function lowerLanes(target: Target): Instruction {
  const { builder } = target
  const { constants } = builder
  const words = vectorOf(U32, 4)
  const starts = builder.vector([0, 32, 64, 96].map((start) => constants.uint(start)))
  const lanes = builder.binary(Op.Max, builder.splat(ownLane(target), 4), starts)
  const counts = builder.binary(Op.Subtract, lanes, starts)
  const one = constants.splat(words, 1)
  const partial = builder.binary(Op.Subtract, builder.binary(Op.ShiftLeft, one, counts), one)
  const isFull = builder.compare(Op.GreaterEqual, counts, constants.splat(words, 32))
  return builder.select(isFull, constants.splat(words, ~0), partial)
}

function countBits(target: Target, ballot: Instruction): Instruction {
  const { builder } = target
  return target.call(Op.Dot, 'dot', U32, [builder.unary(Op.BitCount, ballot), builder.constants.splat(ballot.type, 1)])
}
