import { NO_OPERANDS, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { rewriteFunction, rewriteModule } from '../../../ir/rewrite.ts'
import { BOOL, VOID } from '../../../ir/types.ts'
import { derivesAfterDiscard } from '../../../passes/derivatives-after-discard.ts'
import type { Target } from '../target.ts'

/** Runs what `emit` emits wherever the entry point ends. */
export function atEachExit({ module, builder }: Target, emit: () => void): void {
  const { entry } = module
  const runsOffEnd = entry.returnType === VOID && entry.body.at(-1)?.op !== Op.Return
  if (runsOffEnd) entry.body.push(module.create(Op.Return, VOID, NO_OPERANDS, undefined))
  rewriteFunction(builder, entry, ({ op }) => {
    if (op === Op.Return) emit()
    return undefined
  })
}

/** GLSL's `discard` leaves the derivatives of the neighbours undefined, so where any follow, it waits for the end. */
export function deferDiscards(target: Target): void {
  const { module, builder } = target
  if (module.stage !== 'fragment' || !derivesAfterDiscard(module)) return
  const flag = module.addGlobal('isDiscarded', BOOL, Space.Private, module.entry.at)
  flag.initializer = module.constants.bool(false)
  rewriteModule(builder, ({ op }) => {
    if (op !== Op.Discard) return undefined
    builder.store(flag.pointer, module.constants.bool(true))
    return null
  })
  atEachExit(target, () => {
    const discard = builder.nested(() => builder.append(Op.Discard, VOID, NO_OPERANDS))
    builder.branch(builder.load(flag.pointer), discard)
  })
}
