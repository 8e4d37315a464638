/** Rewrites the operations that WGSL lacks, or has in another form. */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { Derivative } from '../../../ir/payloads.ts'
import { isSplatOf, rewriteModule } from '../../../ir/rewrite.ts'
import { BOOL, F32, partType, plainMember, scalarOf, U32, vectorOf } from '../../../ir/types.ts'
import { HelperFunctions } from '../../../passes/helper-functions.ts'
import { classify, insert, selectByCall } from '../../text/expansions.ts'
import type { Target } from '../target.ts'
import { raiseBarrier } from './barriers.ts'
import { bitcastHalves } from './halves.ts'
import { raiseSubgroupOperation } from './subgroups.ts'
import { raiseImageOperation } from './texture-calls.ts'
import { type Handles, isImageOperation } from './textures.ts'

const DERIVATIVE_AXES = { x: 'dpdx', y: 'dpdy', width: 'fwidth' }
const DERIVATIVE_PRECISIONS = { any: '', coarse: 'Coarse', fine: 'Fine' }

export function raiseOperations(target: Target, handles: Handles): void {
  const functions = new HelperFunctions(target.builder)
  let hasBranches = false
  let hasDerivatives = false
  rewriteModule(target.builder, (instruction) => {
    const { op } = instruction
    hasBranches ||= instruction.blocks.length > 0
    hasDerivatives ||= op === Op.Derivative || op === Op.ImageSample
    return isImageOperation(op)
      ? raiseImageOperation(target, handles, instruction)
      : raise(target, functions, instruction)
  })
  // HLSL allows derivatives under any condition, and leaves it to the author that a quad agrees about it.
  if (hasBranches && hasDerivatives) target.silencedDiagnostics.add('derivative_uniformity')
}

function raise(target: Target, functions: HelperFunctions, instruction: Instruction): Instruction | null | undefined {
  const { builder } = target
  const { op, type, operands } = instruction
  switch (op) {
    case Op.Insert:
      return insert(builder, instruction)
    case Op.Select:
      return type.kind === 'scalar' || type.kind === 'vector' ? undefined : selectByCall(functions, instruction)
    case Op.Bitcast:
      return bitcastHalves(builder, instruction)
    case Op.NotEqual:
      // Browsers may make `!=` false for a NaN, as `==` is.
      return scalarOf(operands[0].type).class === 'float'
        ? builder.unary(Op.Not, builder.append(Op.Equal, type, operands))
        : undefined
    case Op.Negate:
      if (scalarOf(type) !== U32) return undefined
      return builder.append(Op.Subtract, type, [builder.constants.splat(type, 0), operands[0]])
    case Op.Sign:
      return scalarOf(type) === U32 ? builder.binary(Op.Min, operands[0], builder.constants.splat(type, 1)) : undefined
    case Op.Xor:
      return scalarOf(type) === BOOL ? builder.append(Op.NotEqual, type, operands) : undefined
    case Op.ShiftLeft:
    case Op.ShiftRight:
      operands[1] = builder.convert(unmasked(operands[1]), U32)
      return undefined
    case Op.Normalize:
    case Op.Reflect:
    case Op.Refract:
    case Op.FaceForward:
      return type.kind === 'scalar' ? throughVectors(builder, instruction) : undefined
    case Op.IsNan:
    case Op.IsInf:
      return classify(builder, instruction)
    case Op.Frexp:
      return frexp(target, instruction)
    case Op.Derivative: {
      const { axis, precision } = instruction.data as Derivative
      return target.call(op, DERIVATIVE_AXES[axis] + DERIVATIVE_PRECISIONS[precision], type, operands)
    }
    case Op.Subgroup:
      return raiseSubgroupOperation(target, instruction)
    case Op.Barrier:
      return raiseBarrier(target, instruction)
    default:
      return undefined
  }
}

/** WGSL masks a shift count itself. */
function unmasked(count: Instruction): Instruction {
  return count.op === Op.And && isSplatOf(count.operands[1], 31) ? count.operands[0] : count
}

/** WGSL's geometric functions take no scalars. */
function throughVectors(builder: Builder, { op, type, operands }: Instruction): Instruction {
  const zero = builder.constants.splat(type, 0)
  const vectors = operands.map((operand, i) =>
    op === Op.Refract && i === 2 ? operand : builder.vector([operand, zero]),
  )
  return builder.extract(builder.append(op, vectorOf(scalarOf(type), 2), vectors), 0)
}

/** Firefox has none for an `f16`. */
function frexp(target: Target, { type, operands }: Instruction): Instruction {
  const { builder } = target
  const value = builder.convert(operands[0], F32)
  const outcome = target.predeclare('', [plainMember('fract', value.type), plainMember('exp', partType(type, 1))])
  const result = target.call(Op.Frexp, 'frexp', outcome, [value])
  const fraction = builder.convert(builder.extract(result, 0), scalarOf(operands[0].type))
  return builder.construct(type, [fraction, builder.extract(result, 1)])
}
