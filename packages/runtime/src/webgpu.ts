/// <reference types="@webgpu/types" />
import { declarationsOf, failConflict, sameJson, sameResource, type Declaration } from './agreement.ts'
import { checkKeys, fail } from './errors.ts'
import type { ResourceName, Shader, UsedName } from './shader-types.ts'
import { checkPipelineVaryings } from './varyings.ts'

type SingleResource = GPUBindingResource | GPUBuffer | GPUTexture

type Element = SingleResource | [texture: GPUTexture | GPUTextureView, sampler: GPUSampler]

/** A combined image sampler takes a texture and a sampler. An array of resources takes a flat array. */
export type BoundResource = Element | Element[]

export type Resources<S extends Shader> = { [Name in ResourceName<S>]?: BoundResource }

const PARTS = ['buffer', 'sampler', 'texture', 'storageTexture'] as const
type Part = (typeof PARTS)[number]

/** What a shader cannot know, such as `{ Object: { buffer: { hasDynamicOffset: true } } }`. */
export type LayoutOverrides<S extends Shader> = {
  [Name in ResourceName<S>]?: { [Key in Part]?: Partial<GPUBindGroupLayoutEntry[Key]> }
}

export interface ShaderLayout<S extends Shader> {
  pipelineLayout: GPUPipelineLayout
  bindGroupLayouts: GPUBindGroupLayout[]
  /** One bind group for each group of the layout, in order. */
  createBindGroups(resources: Resources<S> & Record<UsedName<S>, BoundResource>): GPUBindGroup[]
  createBindGroup(group: number, resources: Resources<S>): GPUBindGroup
}

interface Slot {
  declaration: Declaration
  entry: GPUBindGroupLayoutEntry
  /** Within an array of resources. */
  index: number
}

const VISIBILITY: Record<string, number> = { vertex: 1, fragment: 2, compute: 4 }

/** For `requestDevice`. */
export function requiredFeatures(shaders: readonly Shader[]): GPUFeatureName[] {
  return [...new Set(shaders.flatMap(({ reflection }) => reflection.webgpu?.features ?? []))] as GPUFeatureName[]
}

function namesOf(shaders: readonly Shader[]): string[] {
  return shaders.flatMap(declarationsOf).map(({ name }) => name)
}

/** Both stages see the resource, and a texture that either of them filters must be filterable. */
function reconcile(a: GPUBindGroupLayoutEntry, b: GPUBindGroupLayoutEntry): void {
  a.visibility = b.visibility |= a.visibility
  if (a.texture?.sampleType?.includes('float') && b.texture?.sampleType?.includes('float')) {
    if (a.texture.sampleType !== b.texture.sampleType) a.texture.sampleType = b.texture.sampleType = 'float'
  }
}

function mergeSlots(shaders: readonly Shader[], overrides: LayoutOverrides<Shader>): Slot[][] {
  checkPipelineVaryings(shaders)
  checkKeys('resource', overrides, namesOf(shaders))
  const groups: Slot[][] = []
  for (const { reflection } of shaders) if (!reflection.webgpu) fail('a shader needs the wgsl option')
  for (const declaration of shaders.flatMap(declarationsOf)) {
    const { name, stage, used = true, webgpu } = declaration
    // The WGSL may do without a resource that the SPIR-V uses.
    if (!used || !webgpu) continue
    const { group, samplerBinding, count = 1 } = webgpu
    const slots = (groups[group] ??= [])
    const parts = { ...(samplerBinding !== undefined && { sampler: { type: 'filtering' } }), ...webgpu }
    for (const part of PARTS.filter((each) => parts[each])) {
      for (let index = 0; index < count; index++) {
        const binding = index + ((part === 'sampler' ? samplerBinding : undefined) ?? webgpu.binding)
        const entry = { binding, visibility: VISIBILITY[stage], [part]: { ...parts[part], ...overrides[name]?.[part] } }
        const slot = slots.find((each) => each.entry.binding === binding)
        if (!slot) {
          slots.push({ declaration, entry, index })
          continue
        }
        reconcile(slot.entry, entry)
        if (!sameResource(slot.declaration, declaration) || !sameJson(slot.entry, entry)) {
          failConflict(group, binding, slot.declaration, declaration)
        }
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

function bind(
  { declaration: { name, kind, webgpu }, entry, index }: Slot,
  resources: Resources<Shader>,
): GPUBindGroupEntry {
  let given = resources[name] ?? fail(`the resource ${name} is missing`)
  const { count } = webgpu!
  if (count)
    given =
      (given as Element[]).length === count ? (given as Element[])[index] : fail(`${name} takes an array of ${count}`)
  if (kind === 'combinedImageSampler') {
    given = Array.isArray(given) ? given[entry.sampler ? 1 : 0] : fail(`${name} takes [texture, sampler]`)
  }
  // Older browsers take neither a bare buffer nor a bare texture.
  if ('mapAsync' in given) given = { buffer: given }
  if ('createView' in given)
    given = given.createView({ dimension: (entry.texture ?? entry.storageTexture)?.viewDimension })
  return { binding: entry.binding, resource: given as GPUBindingResource }
}

/** The layouts of a pipeline, or of several that share their bind groups. */
export function createLayout<S extends Shader>(
  device: GPUDevice,
  shaders: readonly S[],
  overrides: LayoutOverrides<S> = {},
): ShaderLayout<S> {
  const groups = mergeSlots(shaders, overrides)
  const names = namesOf(shaders)
  const bindGroupLayouts = groups.map((slots) =>
    device.createBindGroupLayout({ entries: slots.map(({ entry }) => entry) }),
  )
  const createBindGroup = (group: number, resources: Resources<S>): GPUBindGroup => {
    checkKeys('resource', resources, names)
    const slots = groups[group] ?? fail(`no group ${group}`)
    return device.createBindGroup({
      layout: bindGroupLayouts[group],
      entries: slots.map((slot) => bind(slot, resources)),
    })
  }
  return {
    pipelineLayout: device.createPipelineLayout({ bindGroupLayouts }),
    bindGroupLayouts,
    createBindGroup,
    createBindGroups: (resources) => groups.map((_, group) => createBindGroup(group, resources)),
  }
}
