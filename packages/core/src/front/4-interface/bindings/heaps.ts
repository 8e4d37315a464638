/** Each descriptor heap takes one binding in SPIR-V, whatever types it is seen as. */
import type { HeapKind } from '../../../api/binding-options.ts'
import type { CompileOptions } from '../../../api/options.ts'
import { SAMPLER_HEAP } from '../../../hlsl/types/heaps.ts'
import type { Descriptor } from './descriptors.ts'
import type { Numbering } from './numbering.ts'

/** The order in which they take free numbers, as in DXC. */
const HEAP_KINDS: readonly HeapKind[] = ['resource', 'sampler', 'counter']

export function heapKindOf(descriptor: Descriptor): HeapKind | undefined {
  if (!descriptor.declaration.isHeapView) return undefined
  return descriptor.isCounter ? 'counter' : descriptor.declaration.name === SAMPLER_HEAP ? 'sampler' : 'resource'
}

/** Places the heaps that the options give a binding, so that no other resource takes it as a free one. */
export function placeGivenHeaps(views: readonly Descriptor[], numbering: Numbering, options: CompileOptions): void {
  for (const view of views) {
    const given = options.heapBindings?.[heapKindOf(view)!]
    if (given === undefined) continue
    view.point.set = given.set
    view.point.binding = numbering.take({ ...view, set: given.set }, given.binding)
  }
}

/** The others come after all resources. */
export function placeOtherHeaps(views: readonly Descriptor[], numbering: Numbering, options: CompileOptions): void {
  for (const kind of HEAP_KINDS) {
    if (options.heapBindings?.[kind] !== undefined) continue
    let binding: number | undefined
    for (const view of views.filter((each) => heapKindOf(each) === kind)) {
      view.point.set = view.set
      view.point.binding = binding ??= numbering.takeFree(view, 0)
    }
  }
}
