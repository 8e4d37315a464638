import type { Reporter } from '../../diagnostics/reporter.ts'
import type { MemoryLayout } from '../../hlsl/types/layout.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { type Field, innermost, numericOf } from '../../hlsl/types/types.ts'

/** Warns of each member that cannot have glslang's offset, or that glslang stores otherwise than it is declared. */
export function warnOfGlslangOffsets(layout: MemoryLayout, reporter: Reporter, seen = new Set<MemoryLayout>()): void {
  if (seen.has(layout)) return
  seen.add(layout)
  if (layout.element !== undefined) warnOfGlslangOffsets(layout.element, reporter, seen)
  for (const { field, offset, glslangOffset, layout: inner } of layout.members) {
    warnOfGlslangOffsets(inner, reporter, seen)
    if (hasLostMajorness(field, inner)) {
      const message = `as in glslang, the matrix order of '${field.name}' is ignored in this buffer; declare it in a cbuffer, or use the layout 'vulkan'`
      reporter.warn('ignored-attribute', message, field)
    }
    if (glslangOffset === undefined) continue
    const message =
      `'${field.name}' is at byte ${offset}; glslang puts it at ${glslangOffset}, within the member before it, ` +
      "which Vulkan allows only with scalarBlockLayout. The layout 'directx' packs in that way"
    reporter.warn('moved-offset', message, field)
  }
}

function hasLostMajorness({ type, modifiers, hasDefaultMajorness }: Field, { rowMajor }: MemoryLayout): boolean {
  const isMatrix = numericOf(innermost(type))?.shape === 'matrix'
  return isMatrix && hasDefaultMajorness === false && rowMajor !== ((modifiers & Modifier.RowMajor) !== 0)
}
