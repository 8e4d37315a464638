export type RegisterClass = 'b' | 't' | 's' | 'u'

/** For each class, one amount for every space, or the amounts of some spaces by their numbers. */
export type BindingShift = { [Class in RegisterClass]?: number | Record<number, number> }

export interface DescriptorAddress {
  set: number
  binding: number
}

export interface RegisterBinding extends DescriptorAddress {
  /** Such as `t0`. */
  register: string
  /** @default 0 */
  space?: number
}

/** `counter` holds the hidden counters of the buffers in the resource heap, at the same indices. */
export type HeapKind = 'resource' | 'sampler' | 'counter'

/** The options that number the resources. */
export interface BindingOptions {
  /** Added to the register numbers of each class. */
  bindingShift?: BindingShift
  /** A resource with no register takes the lowest free binding from its class's shift up. */
  autoShiftBindings?: boolean
  /** The set of a resource that names no space. @default 0 */
  defaultSpace?: number
  /** Where each register goes, in place of shifts and `vk::binding`. Every resource must then be listed. */
  registerBindings?: RegisterBinding[]
  /** Where the buffer of loose uniforms goes. */
  globalsBinding?: DescriptorAddress
  /** Where the descriptor heaps go in SPIR-V. Else they take the lowest free bindings, after all other resources. */
  heapBindings?: { [Kind in HeapKind]?: DescriptorAddress }
  /**
   * Number exactly as DXC does: registers that collide stay where they are, and each element of an array of structs
   * has resources of its own.
   */
  dxcBindings?: boolean
  /** Make each element of an array of resources a resource of its own. */
  flattenResourceArrays?: boolean
}
