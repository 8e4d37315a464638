/** Derivatives, interpolation and the other intrinsics of pixels. */
import type { Stage } from '../../../api/options.ts'
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { Derivative } from '../../../ir/payloads.ts'
import { BOOL, F32, scalarOf, VOID } from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { mapRows } from '../../emit/values.ts'
import { BOOL as HLSL_BOOL, type NumericType } from '../../types/numeric.ts'
import type { BuiltinCall } from '../builtin.ts'
import { ANYTHING, NUMBERS, SHORT_FLOATS } from '../domains.ts'
import { compareWith, withNumber } from '../emit.ts'
import { byRow, type Form, type Table } from '../rows.ts'
import { quantify } from './logic.ts'

export const DERIVATIVE_STAGES: readonly Stage[] = ['fragment', 'compute', 'mesh', 'amplification']
const FRAGMENT: readonly Stage[] = ['fragment']

export function fragmentIntrinsics(): Table {
  return {
    ddx: derivative('x', 'any'),
    ddx_coarse: derivative('x', 'coarse'),
    ddx_fine: derivative('x', 'fine'),
    ddy: derivative('y', 'any'),
    ddy_coarse: derivative('y', 'coarse'),
    ddy_fine: derivative('y', 'fine'),
    fwidth: derivative('width', 'any'),

    EvaluateAttributeCentroid: interpolation('T(T)', 'centroid'),
    // glslang's spelling.
    EvaluateAttributeAtCentroid: interpolation('T(T)', 'centroid'),
    EvaluateAttributeAtSample: interpolation('T(T, uint)', 'sample'),
    EvaluateAttributeSnapped: interpolation('T(T, int2)', 'offset'),
    GetAttributeAtVertex: { signature: 'T(T, uint)', domain: ANYTHING, stages: FRAGMENT, expand: attributeAtVertex },

    clip: { signature: 'void(T)', domain: NUMBERS, stages: FRAGMENT, expand: clip },
    IsHelperLane: { signature: 'bool()', expand: isHelperLane },
  }
}

function derivative(axis: Derivative['axis'], precision: Derivative['precision']): Form {
  const data: Derivative = { axis, precision }
  const expand = byRow((builder, [x]) => {
    const wide = builder.convert(x, F32)
    return builder.convert(builder.emit(Op.Derivative, wide.type, [wide], data), scalarOf(x.type))
  })
  return { signature: 'T(T)', domain: SHORT_FLOATS, stages: DERIVATIVE_STAGES, expand }
}

function interpolation(signature: string, mode: 'centroid' | 'sample' | 'offset'): Form {
  function expand(context: EmitContext, { values, builtin }: BuiltinCall): Instruction {
    const { builder } = context
    const type = builtin.returnType as NumericType
    // An integer input is flat, so it has one value all over the primitive.
    if (type.class !== 'float') return values[0]
    const position = mode === 'offset' ? [snappedOffset(builder, values[1])] : values.slice(1)
    return mapRows(context, type, [values[0]], ([row]) =>
      builder.emit(Op.Interpolate, row.type, [row, ...position], mode),
    )
  }
  return { signature, domain: ANYTHING, stages: FRAGMENT, expand }
}

/** The low four bits of each component are a signed count of sixteenths of a pixel. */
function snappedOffset(builder: Builder, offset: Instruction): Instruction {
  const sixteenths = withNumber(builder, Op.ShiftRight, withNumber(builder, Op.ShiftLeft, offset, 28), 28)
  return withNumber(builder, Op.Multiply, builder.convert(sixteenths, F32), 1 / 16)
}

function attributeAtVertex({ builder }: EmitContext, { values }: BuiltinCall): Instruction {
  return builder.emit(Op.AttributeAtVertex, values[0].type, values)
}

function clip(context: EmitContext, { values, builtin }: BuiltinCall): undefined {
  const { builder } = context
  const bools = (builtin.parameters[0].type as NumericType).withScalar(HLSL_BOOL)
  const negatives = mapRows(context, bools, values, ([row]) => compareWith(builder, Op.Less, row, 0))
  builder.branch(
    quantify(context, Op.Any, negatives, bools),
    builder.nested(() => builder.append(Op.Discard, VOID, [])),
  )
}

function isHelperLane({ builder, module }: EmitContext): Instruction {
  return module.stage === 'fragment' ? builder.append(Op.IsHelperInvocation, BOOL, []) : builder.constants.bool(false)
}
