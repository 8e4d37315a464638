/** An exported function may be called many times by one invocation, and its `static` variables last between the calls. */
import { type Instruction, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { BOOL } from '../../ir/types.ts'
import type { Lowering } from './lowering.ts'
import type { StaticVariable } from './variables.ts'

/** Leaves the first value of each variable that changes to the first call, and gives those variables. */
export function initializeOnce({ module, builder, statics }: Lowering): StaticVariable[] {
  const { entry } = module
  const setUpLength = statics.reduce((length, { setUp }) => length + setUp.length, 0)
  const start = builder.nested(() => {
    for (const { variable, global, setUp } of statics) {
      if (variable.isWritten && global.initializer !== undefined && !isFiniteConstant(global.initializer)) {
        // WGSL has no such constant, so its back end would store it in every call.
        setUp.push(...builder.nested(() => builder.store(global.pointer, global.initializer!)))
        global.initializer = undefined
      }
      if (!variable.isWritten || setUp.length === 0) {
        for (const instruction of setUp) builder.block.push(instruction)
        continue
      }
      const flag = module.addGlobal(`${variable.name}_isSet`, BOOL, Space.Private, variable.start)
      flag.initializer = builder.constants.bool(false)
      const once = builder.nested(() => builder.store(flag.pointer, builder.constants.bool(true)))
      builder.branch(builder.unary(Op.Not, builder.load(flag.pointer)), setUp.concat(once))
    }
  })
  entry.body = start.concat(entry.body.slice(setUpLength))
  return statics.filter(({ variable }) => variable.isWritten)
}

function isFiniteConstant({ op, data, operands }: Instruction): boolean {
  return op === Op.Constant ? Number.isFinite(Number(data)) : operands.every(isFiniteConstant)
}
