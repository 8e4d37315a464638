/**
 * The reflection says which resources the SPIR-V uses, and layouts hold only those. Lowering for text folds less, to
 * keep the names of variables, so it may still mention others, in code that never runs or whose result is never read.
 */
import { Builder } from '../../ir/builder.ts'
import { type Instruction, type Module, type Resource, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { rewriteModule } from '../../ir/rewrite.ts'
import { VOID } from '../../ir/types.ts'
import { rootOf } from '../../ir/walk.ts'

/** Replaces each operation on one of these resources with zero. The handles and pointers are left as dead code. */
export function dropResources(module: Module, unused: ReadonlySet<Resource>): void {
  if (unused.size === 0) return
  const isUnused = (operand: Instruction): boolean => {
    const resource = resourceOf(operand)
    return resource !== undefined && unused.has(resource)
  }
  rewriteModule(new Builder(module), ({ type, operands, space }) => {
    if (space !== Space.None || !operands.some(isUnused)) return undefined
    return type === VOID ? null : module.constants.splat(type, 0)
  })
}

function resourceOf(operand: Instruction): Resource | undefined {
  if (operand.space !== Space.Buffer) return operand.op === Op.Resource ? (operand.data as Resource) : undefined
  const root = rootOf(operand)
  const resource = root.operands[0].data as Resource
  return root.op === Op.Counter ? resource.counter : resource
}
