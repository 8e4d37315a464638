/// <reference types="@webgpu/types" />
/** Merges the shaders' resources into the entries of bind group layouts. */
import { declarationsOf, failConflict, sameResource, type Declaration } from '../agreement.ts'
import { checkKeys, fail } from '../errors.ts'
import type { ResourceName, Shader } from '../shader-types.ts'
import { checkPipelineVaryings } from '../varyings.ts'

const PARTS = ['buffer', 'sampler', 'texture', 'storageTexture'] as const
type Part = (typeof PARTS)[number]

/** What a shader cannot know, such as `{ Object: { buffer: { hasDynamicOffset: true } } }`. */
export type LayoutOverrides<S extends Shader> = {
  [Name in ResourceName<S>]?: { [Key in Part]?: Partial<GPUBindGroupLayoutEntry[Key]> }
}

export interface Slot {
  /** That of the first shader to use the binding. */
  declaration: Declaration
  entry: GPUBindGroupLayoutEntry
  /** Within an array of resources. */
  index: number
}

const VISIBILITY: Record<string, number> = { vertex: 1, fragment: 2, compute: 4 }

/** In each of these, an entry with a later value also serves a shader that asks for an earlier one. */
const WIDENINGS: unknown[][] = [
  ['unfilterable-float', 'float'],
  ['filtering', 'non-filtering'],
  ['write-only', 'read-write'],
]

/** The value of an entry's field that serves both shaders, if there is one. */
function widerOf(a: unknown, b: unknown): unknown {
  if (a === b) return a
  if (typeof a === 'number') return Math.max(a, b as number)
  return WIDENINGS.find((values) => values.includes(a) && values.includes(b))?.findLast((x) => x === a || x === b)
}

function widen({ entry, declaration }: Slot, part: Part, needs: Record<string, unknown>, stage: string): void {
  const fields = entry[part] as Record<string, unknown>
  entry.visibility |= VISIBILITY[stage]
  for (const key in needs) {
    fields[key] =
      widerOf(fields[key], needs[key]) ??
      fail(
        `WebGPU cannot bind ${declaration.name} as ${fields[key]} (${declaration.stage}) and ${needs[key]} (${stage}) in one layout`,
      )
  }
}

/** By group. */
export function mergeSlots(shaders: readonly Shader[], overrides: LayoutOverrides<Shader>): Slot[][] {
  for (const { reflection } of shaders) if (!reflection.webgpu) fail('a shader needs the wgsl option')
  checkPipelineVaryings(shaders, true)
  const declarations = shaders.flatMap(declarationsOf)
  checkKeys(
    'resource',
    overrides,
    declarations.map(({ name }) => name),
  )
  const groups: Slot[][] = []
  for (const declaration of declarations) {
    const { name, stage, used, webgpu } = declaration
    // The WGSL may do without a resource that the SPIR-V uses.
    if (!used || !webgpu) continue
    const { group, samplerBinding, count = 1 } = webgpu
    const slots = (groups[group] ??= [])
    for (const part of PARTS.filter((each) => webgpu[each])) {
      for (let index = 0; index < count; index++) {
        const binding = index + ((part === 'sampler' ? samplerBinding : undefined) ?? webgpu.binding)
        const needs = { ...webgpu[part], ...overrides[name]?.[part] }
        const slot = slots.find(({ entry }) => entry.binding === binding)
        if (!slot) slots.push({ declaration, index, entry: { binding, visibility: VISIBILITY[stage], [part]: needs } })
        else if (slot.entry[part] && slot.index === index && sameResource(slot.declaration, declaration)) {
          widen(slot, part, needs, stage)
        } else failConflict(group, binding, slot.declaration, declaration)
      }
    }
  }
  return Array.from(groups, (slots = []) => slots)
}

/** The entries of each bind group layout, for the resources that the shaders use, merged over stages. */
export function bindGroupLayoutEntries<S extends Shader>(
  shaders: readonly S[],
  overrides: LayoutOverrides<S> = {},
): GPUBindGroupLayoutEntry[][] {
  return mergeSlots(shaders, overrides).map((slots) => slots.map(({ entry }) => entry))
}
