import type { ResourceKind } from './reflection.ts'

export interface ShiftedResource {
  /** The class that its type belongs to, whether or not it names a register. */
  registerClass: 'b' | 't' | 's' | 'u'
  kind: ResourceKind
  /** As in the reflection, such as `RWTexture2D<float4>`. */
  type: string
  set: number
}

/**
 * How `hlslc` numbers bindings as glslang does, which is finer than `bindingShift` can say. It is not a public option.
 * Where given, it replaces `bindingShift` for SPIR-V.
 */
export interface BindingRules {
  /**
   * Added to the resource's number, from `register` or `vk::binding` alike. A resource with neither takes the lowest
   * free number from this one up.
   */
  shift(resource: ShiftedResource): number
}

/** The keys that `compile` takes beside its public options, for `hlslc` to stand in for glslang. */
export interface GlslangOptions {
  bindingRules?: BindingRules
  /** Where glslang and DXC both accept a program and give it different meanings, take glslang's. */
  meansAsGlslang?: boolean
}
