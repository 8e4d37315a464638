/** An exported function may be called many times by one invocation, and its `static` variables last between the calls. */
import { type Instruction, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { BOOL } from '../../ir/types.ts'
import type { Lowering } from './lowering.ts'
import type { StaticVariable } from './variables.ts'

/**
 * Gives the variables that change. Where there are any, only the first call runs the initializers, since each may read or
 * change one of those.
 */
export function initializeOnce({ module, builder, statics }: Lowering): StaticVariable[] {
  const { entry } = module
  const changing = statics.filter(({ variable }) => variable.isWritten)
  if (changing.length === 0) return changing
  const setUpLength = statics.reduce((length, { setUp }) => length + setUp.length, 0)
  const start = builder.nested(() => {
    for (const { variable, global, setUp } of statics) {
      if (variable.isWritten && global.initializer !== undefined && !isFiniteConstant(global.initializer)) {
        // WGSL has no such constant, so its back end would store it in every call.
        setUp.push(...builder.nested(() => builder.store(global.pointer, global.initializer!)))
        global.initializer = undefined
      }
      if (setUp.length === 0) continue
      const flag = module.addGlobal(`${variable.name}_isSet`, BOOL, Space.Private, variable.start)
      flag.initializer = builder.constants.bool(false)
      const once = builder.nested(() => builder.store(flag.pointer, builder.constants.bool(true)))
      builder.branch(builder.unary(Op.Not, builder.load(flag.pointer)), setUp.concat(once))
    }
  })
  entry.body = start.concat(entry.body.slice(setUpLength))
  return changing
}

function isFiniteConstant({ op, data, operands }: Instruction): boolean {
  return op === Op.Constant ? Number.isFinite(Number(data)) : operands.every(isFiniteConstant)
}
