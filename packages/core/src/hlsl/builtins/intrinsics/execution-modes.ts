/** `vk::ext_execution_mode` and its kin, which give the entry point an execution mode by its number. */
import type { Position } from '../../../diagnostics/span.ts'
import { KnownOpcode } from '../../../ir/inline-spirv.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { findInCatalog } from '../../../ir/spirv-catalog.ts'
import * as ir from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { INLINE_SPIRV, inlineSpirvOf, useNumbered } from '../../emit/inline-spirv.ts'
import { concrete, type NumericType } from '../../types/numeric.ts'
import { VOID } from '../../types/types.ts'
import { input, mismatch, resolved, type Resolver, type Table } from '../rows.ts'

export function executionModeIntrinsics(): Table {
  return { 'vk::ext_execution_mode': executionMode(false), 'vk::ext_execution_mode_id': executionMode(true) }
}

function executionMode(takesIds: boolean): Resolver {
  return (name, request) => {
    const types = request.argumentTypes
    const areScalars = types.every((type) => type.kind === 'numeric' && type.size === 1)
    if (types.length === 0 || !areScalars) return mismatch(name, request, 'the number of a mode, then scalars')
    const parameters = types.map((type) => input(concrete(type as NumericType)))
    return resolved(name, VOID, parameters, (context, { values: [mode, ...operands], span }) => {
      const isConstant = ({ op }: Instruction): boolean => op === Op.Constant || (takesIds && op === Op.SpecConstant)
      if (mode.op !== Op.Constant || !operands.every(isConstant)) {
        context.reporter.fail('not-constant', `the arguments of '${name}' must be constants`, span)
      }
      addExecutionMode(context, Number(mode.data), operands, takesIds, span.start)
      return undefined
    })
  }
}

export function addExecutionMode(
  context: EmitContext,
  number: number,
  operands: Instruction[],
  takesIds: boolean,
  at: Position,
): void {
  context.requireSpirv(INLINE_SPIRV, at)
  const name = findInCatalog('mode', number)?.name
  if (name === 'LocalSize' || name === 'LocalSizeId') return setWorkgroupSize(context, operands, at)
  useNumbered(context, 'mode', number, at)
  if (takesIds) useNumbered(context, 'opcode', KnownOpcode.ExecutionModeId, at)
  const { modes } = inlineSpirvOf(context)
  const isRepeated = modes.some(
    (other) => other.number === number && other.operands.every((operand, i) => operand === operands[i]),
  )
  if (!isRepeated) modes.push({ number, operands, takesIds, at })
}

/** It takes the place of `numthreads`. */
function setWorkgroupSize({ module, reporter }: EmitContext, sizes: Instruction[], at: Position): void {
  const areSizes = sizes.length === 3 && sizes.every(({ type }) => type === ir.I32 || type === ir.U32)
  if (module.workgroupSize === undefined || !areSizes) {
    reporter.fail('bad-argument', "this mode takes three integers, and needs a stage that has 'numthreads'", at)
  }
  const [x, y, z] = sizes.map(({ op, data }) => (op === Op.Constant ? (data as number) : 0))
  module.workgroupSize = [x, y, z]
  module.specializedSize = x * y * z === 0 ? sizes : undefined
}
