/** The version, capabilities, extensions and execution modes that inline SPIR-V asks for, outright or by what it uses. */
import type { Position } from '../../diagnostics/span.ts'
import type { InlineSpirv } from '../../ir/inline-spirv.ts'
import type { Scalar } from '../../ir/payloads.ts'
import { type CatalogEntry, findInCatalog } from '../../ir/spirv-catalog.ts'
import type { ScalarType } from '../../ir/types.ts'
import { addLiteral } from './constants.ts'
import { Opcode } from './numbers.generated.ts'
import type { Section } from './section.ts'
import type { Writer } from './writer.ts'

function capabilityOf(number: number): CatalogEntry {
  const unknown = { number, name: String(number), capabilities: [], minor: 0, extension: undefined }
  return findInCatalog('capability', number) ?? unknown
}

/** The extensions that were written for a later version of SPIR-V than the first. */
const EXTENSION_MINORS: readonly [RegExp, number][] = [
  [/_(KHR_ray_|EXT_mesh_shader|shader_invocation_reorder|workgroup_memory_explicit_layout)/, 4],
  [/_(vulkan_memory_model|cooperative_)/, 3],
]

function minorOfExtension(name: string): number {
  return EXTENSION_MINORS.find(([pattern]) => pattern.test(name))?.[1] ?? 0
}

function leastMinor({ minor, extension, capabilities }: CatalogEntry): number {
  if (capabilities.length > 0) return leastMinor(capabilityOf(capabilities[0]))
  return extension === undefined ? minor : minorOfExtension(extension)
}

/** Each is the lowest minor version for one thing that the source names. */
export function inlineVersions({ capabilities, extensions, uses }: InlineSpirv): [number, Position][] {
  const entries = [...uses, ...Array.from(capabilities, ([number, at]) => [capabilityOf(number), at] as const)]
  return [
    ...entries.map(([entry, at]): [number, Position] => [leastMinor(entry), at]),
    ...Array.from(extensions, ([name, at]): [number, Position] => [minorOfExtension(name), at]),
  ]
}

/** Cooperative matrices and vectors are only defined under it. */
export function needsVulkanMemoryModel({ capabilities, uses }: InlineSpirv): boolean {
  const numbers = [...capabilities.keys(), ...[...uses.keys()].flatMap((entry) => entry.capabilities.slice(0, 1))]
  return numbers.some((number) => /^(VulkanMemoryModel|Cooperative)/.test(capabilityOf(number).name))
}

/** It comes after the code, since a need that any of several capabilities meets may be met already. */
export function requireInline(writer: Writer, inline: InlineSpirv): void {
  const { features, minor } = writer
  for (const number of inline.capabilities.keys()) features.requireEntry(capabilityOf(number))
  for (const extension of inline.extensions.keys()) features.extensions.add(extension)
  for (const entry of inline.uses.keys()) {
    const choices = entry.capabilities.map(capabilityOf)
    if (choices.length > 0 && !choices.some(({ name }) => features.has(name))) features.requireEntry(choices[0])
    if (entry.extension !== undefined && minor < entry.minor) features.extensions.add(entry.extension)
  }
  for (const { number } of inline.modes) features.modes.delete(findInCatalog('mode', number)?.name ?? '')
  // Their constants may need capabilities too, which are written first.
  for (const { operands, takesIds } of inline.modes) if (takesIds) for (const operand of operands) writer.id(operand)
}

export function writeInlineModes(writer: Writer, section: Section, { modes }: InlineSpirv): void {
  for (const { number, operands, takesIds } of modes) {
    section.emit(
      takesIds ? Opcode.ExecutionModeId : Opcode.ExecutionMode,
      writer.functionId(writer.module.entry),
      number,
    )
    for (const operand of operands) {
      if (takesIds) section.add(writer.id(operand))
      else addLiteral(section, operand.type as ScalarType, operand.data as Scalar)
    }
  }
}
