import { type Instruction, type IrFunction, NO_OPERANDS, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { Barrier } from '../../../ir/payloads.ts'
import { rewriteFunction } from '../../../ir/rewrite.ts'
import { type Type, U32, VOID } from '../../../ir/types.ts'
import type { Target } from '../target.ts'
import { BarrierControl } from './barrier-control.ts'
import { builtinInput } from './stage-variables.ts'
import { analyzeConditions, Uniformity } from './uniformity.ts'

const DIVERGENT_BARRIER =
  'WebGPU needs every thread of a group to reach each barrier, but this condition decides whether one is reached ' +
  'and may differ between threads; move the barrier out from under it, or guard the work instead of leaving early'

/** Makes each condition that decides whether a barrier is reached uniform in WGSL's eyes, or refuses it. */
export function makeBarriersUniform(target: Target): void {
  const { module, builder } = target
  if (module.stage !== 'compute') return
  const barriers = new BarrierControl(module)
  if (barriers.deciding.size === 0) return
  const conditions = analyzeConditions(module, barriers)
  const isSingleThread = module.workgroupSize?.every((size) => size === 1) ?? true
  const broadcasts = new Map<Type, IrFunction>()

  for (const [branch, uniformity] of conditions) {
    if (uniformity === Uniformity.Divergent && !isSingleThread) target.fail(DIVERGENT_BARRIER, branch.at)
    const { type } = branch.operands[0]
    if (uniformity !== Uniformity.Uniform && !broadcasts.has(type)) broadcasts.set(type, createBroadcast(target, type))
  }
  if (broadcasts.size === 0) return
  for (const each of module.functions) {
    rewriteFunction(builder, each, (instruction) => {
      if ((conditions.get(instruction) ?? Uniformity.Uniform) === Uniformity.Uniform) return undefined
      const [condition] = instruction.operands
      instruction.operands[0] = builder.append(Op.Call, condition.type, [condition], broadcasts.get(condition.type))
      return undefined
    })
  }
  module.functions.unshift(...broadcasts.values())
}

/** A function that gives every thread the first thread's value. */
function createBroadcast(target: Target, type: Type): IrFunction {
  const { module, builder } = target
  const { at } = module.entry
  const slot = module.addGlobal('uniform_slot', type, Space.Workgroup, at).pointer
  const value = module.create(Op.Parameter, type, NO_OPERANDS, undefined, at)
  value.name = 'value'
  builder.at = at
  const body = builder.nested(() => {
    const thread = builder.load(builtinInput(module, 'LocalInvocationIndex', U32))
    const isFirst = builder.compare(Op.Equal, thread, module.constants.uint(0))
    builder.branch(
      isFirst,
      builder.nested(() => builder.store(slot, value)),
    )
    builder.append(Op.Return, VOID, [target.call(Op.Barrier, 'workgroupUniformLoad', type, [slot])])
  })
  return { name: 'workgroup_uniform', parameters: [value], returnType: type, body, at }
}

/** Each of WGSL's barriers also waits for the other threads. */
export function raiseBarrier(target: Target, instruction: Instruction): null | undefined {
  if (target.builtinCalls.has(instruction)) return undefined
  const { workgroupMemory, deviceMemory } = instruction.data as Barrier
  if (workgroupMemory || !deviceMemory) target.call(Op.Barrier, 'workgroupBarrier', VOID, [])
  if (!deviceMemory) return null
  target.call(Op.Barrier, 'storageBarrier', VOID, [])
  if (target.languageFeatures.has('readonly_and_readwrite_storage_textures')) {
    target.call(Op.Barrier, 'textureBarrier', VOID, [])
  }
  return null
}
