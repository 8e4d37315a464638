import type { Reporter } from '../../diagnostics/reporter.ts'
import type { MemoryLayout } from '../../hlsl/types/layout.ts'

/** Warns of each member that cannot have glslang's offset, since an application written for glslang writes it there. */
export function warnOfGlslangOffsets(layout: MemoryLayout, reporter: Reporter, seen = new Set<MemoryLayout>()): void {
  if (seen.has(layout)) return
  seen.add(layout)
  if (layout.element !== undefined) warnOfGlslangOffsets(layout.element, reporter, seen)
  for (const { field, offset, glslangOffset, layout: inner } of layout.members) {
    warnOfGlslangOffsets(inner, reporter, seen)
    if (glslangOffset === undefined) continue
    const message =
      `'${field.name}' is at byte ${offset}; glslang puts it at ${glslangOffset}, within the member before it, ` +
      "which Vulkan allows only with scalarBlockLayout. The layout 'directx' packs in that way"
    reporter.warn('moved-offset', message, field)
  }
}
