import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import type { SubgroupOperation } from '../../ir/payloads.ts'
import { BOOL, scalarOf } from '../../ir/types.ts'
import { widenCondition } from './arithmetic.ts'
import type { Capability } from './features.ts'
import { GroupOperation, Opcode, Scope } from './numbers.generated.ts'
import { columnOf } from './operations.ts'
import type { Writer } from './writer.ts'

type Name = SubgroupOperation['name']

/** The last column is a constant operand that follows the others. */
const PLAIN: Partial<Record<Name, readonly [Opcode, Capability, number?]>> = {
  elect: [Opcode.GroupNonUniformElect, 'GroupNonUniform'],
  all: [Opcode.GroupNonUniformAll, 'GroupNonUniformVote'],
  any: [Opcode.GroupNonUniformAny, 'GroupNonUniformVote'],
  allEqual: [Opcode.GroupNonUniformAllEqual, 'GroupNonUniformVote'],
  ballot: [Opcode.GroupNonUniformBallot, 'GroupNonUniformBallot'],
  first: [Opcode.GroupNonUniformBroadcastFirst, 'GroupNonUniformBallot'],
  shuffle: [Opcode.GroupNonUniformShuffle, 'GroupNonUniformShuffle'],
  quadSwapX: [Opcode.GroupNonUniformQuadSwap, 'GroupNonUniformQuad', 0],
  quadSwapY: [Opcode.GroupNonUniformQuadSwap, 'GroupNonUniformQuad', 1],
  quadSwapDiagonal: [Opcode.GroupNonUniformQuadSwap, 'GroupNonUniformQuad', 2],
}

/** For floats, signed and unsigned integers, and bools. A missing column repeats the one before it. */
const REDUCTIONS: Partial<Record<Name, readonly Opcode[]>> = {
  ballotCount: [Opcode.GroupNonUniformBallotBitCount],
  add: [Opcode.GroupNonUniformFAdd, Opcode.GroupNonUniformIAdd],
  multiply: [Opcode.GroupNonUniformFMul, Opcode.GroupNonUniformIMul],
  min: [
    Opcode.GroupNonUniformFMin,
    Opcode.GroupNonUniformSMin,
    Opcode.GroupNonUniformUMin,
    Opcode.GroupNonUniformLogicalAnd,
  ],
  max: [
    Opcode.GroupNonUniformFMax,
    Opcode.GroupNonUniformSMax,
    Opcode.GroupNonUniformUMax,
    Opcode.GroupNonUniformLogicalOr,
  ],
  and: [
    Opcode.Nop,
    Opcode.GroupNonUniformBitwiseAnd,
    Opcode.GroupNonUniformBitwiseAnd,
    Opcode.GroupNonUniformLogicalAnd,
  ],
  or: [Opcode.Nop, Opcode.GroupNonUniformBitwiseOr, Opcode.GroupNonUniformBitwiseOr, Opcode.GroupNonUniformLogicalOr],
  xor: [
    Opcode.Nop,
    Opcode.GroupNonUniformBitwiseXor,
    Opcode.GroupNonUniformBitwiseXor,
    Opcode.GroupNonUniformLogicalXor,
  ],
}

export function writeSubgroup(writer: Writer, instruction: Instruction): void {
  const { features, constants } = writer
  const { name, isPrefix } = instruction.data as SubgroupOperation
  const scope = constants.uint(Scope.Subgroup)
  features.require('GroupNonUniform')
  if (name === 'quadBroadcast') return writeQuadBroadcast(writer, instruction, scope)

  const reductions = REDUCTIONS[name]
  if (reductions !== undefined) {
    features.require(name === 'ballotCount' ? 'GroupNonUniformBallot' : 'GroupNonUniformArithmetic')
    const opcode = reductions[Math.min(columnOf(scalarOf(instruction.type).class), reductions.length - 1)]
    const lanes = isPrefix ? GroupOperation.ExclusiveScan : GroupOperation.Reduce
    return writer.define(instruction, opcode, scope, lanes, writer.id(instruction.operands[0]))
  }

  const [opcode, capability, direction] = PLAIN[name]!
  features.require(capability)
  writer.define(instruction, opcode, scope)
  writer.addOperands(instruction.operands)
  if (direction !== undefined) writer.code.add(constants.uint(direction))
}

/** SPIR-V wants one lane for the whole quad, so for any other lane this reads all four and then chooses. */
function writeQuadBroadcast(writer: Writer, instruction: Instruction, scope: number): void {
  const { constants } = writer
  const { type, operands } = instruction
  const value = writer.id(operands[0])
  const lane = writer.id(operands[1])
  writer.features.require('GroupNonUniformQuad')
  if (writer.values.resolve(operands[1]).op === Op.Constant) {
    return writer.define(instruction, Opcode.GroupNonUniformQuadBroadcast, scope, value, lane)
  }
  let chosen = writer.temporary(Opcode.GroupNonUniformQuadBroadcast, type, scope, value, constants.uint(0))
  for (let other = 1; other < 4; other++) {
    const read = writer.temporary(Opcode.GroupNonUniformQuadBroadcast, type, scope, value, constants.uint(other))
    const isWanted = widenCondition(writer, writer.temporary(Opcode.IEqual, BOOL, lane, constants.uint(other)), type)
    if (other < 3) chosen = writer.temporary(Opcode.Select, type, isWanted, read, chosen)
    else writer.define(instruction, Opcode.Select, isWanted, read, chosen)
  }
}
