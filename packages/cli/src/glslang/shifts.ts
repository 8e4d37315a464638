import type { BindingRules, ResourceKind, ShiftedResource, Stage } from '@unplugin-hlsl/core/api'

export type ShiftClass = 'ubo' | 'texture' | 'sampler' | 'image' | 'ssbo' | 'uav' | 'combined-sampler' | 'as'

/** One `--shift-*-binding`. Without a stage it is for every stage, and likewise for a set. */
export interface Shift {
  of: ShiftClass
  amount: number
  stage?: Stage
  set?: number
}

const CLASS_BY_KIND: Record<ResourceKind, ShiftClass> = {
  uniformBuffer: 'ubo',
  storageBuffer: 'ssbo',
  sampledImage: 'texture',
  uniformTexelBuffer: 'texture',
  inputAttachment: 'texture',
  storageImage: 'image',
  storageTexelBuffer: 'image',
  sampler: 'sampler',
  combinedImageSampler: 'combined-sampler',
  accelerationStructure: 'as',
}

const CLASS_BY_REGISTER: Record<ShiftedResource['registerClass'], ShiftClass> = {
  b: 'ubo',
  t: 'texture',
  s: 'sampler',
  u: 'uav',
}

/** `byRegister` is `--hlsl-iomap`, under which a combined sampler has no class. */
function classOf({ kind, registerClass }: ShiftedResource, byRegister: boolean): ShiftClass | undefined {
  if (!byRegister) return CLASS_BY_KIND[kind]
  return kind === 'combinedImageSampler' ? undefined : CLASS_BY_REGISTER[registerClass]
}

/** As in glslang, the last flag wins, and a set's own shift replaces the general one unless it is 0. */
export function glslangBindingRules(shifts: Shift[], stage: Stage | undefined, byRegister: boolean): BindingRules {
  const ofStage = shifts.filter((shift) => shift.stage === undefined || shift.stage === stage)
  return {
    shift(resource) {
      const ofClass = ofStage.filter((shift) => shift.of === classOf(resource, byRegister))
      const amountFor = (set?: number): number => ofClass.findLast((shift) => shift.set === set)?.amount ?? 0
      return amountFor(resource.set) || amountFor(undefined)
    },
  }
}
