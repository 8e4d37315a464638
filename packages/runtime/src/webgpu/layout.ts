/// <reference types="@webgpu/types" />
/** Pipeline layouts, and bind groups by name. */
import { declarationsOf, failAmbiguous, namesakesOf, stagedName, type Declaration } from '../agreement.ts'
import { checkKeys, fail } from '../errors.ts'
import { labelOf } from '../program.ts'
import type { ResourceName, Shader, StagedName, UsedName } from '../shader-types.ts'
import { mergeSlots, type LayoutOverrides, type Slot } from './layout-entries.ts'

type SingleResource = GPUBindingResource | GPUBuffer | GPUTexture

type Element = SingleResource | readonly [texture: GPUTexture | GPUTextureView, sampler: GPUSampler]

/** A combined image sampler takes a texture and a sampler. An array of resources takes a flat array. */
export type BoundResource = Element | readonly Element[]

export type Resources<S extends Shader> = { [Name in ResourceName<S> | StagedName<S>]?: BoundResource }

/** Every used resource. Where one goes by its stage too, that is left to the check at run time. */
type AllResources<S extends Shader> = Resources<S> &
  (Record<UsedName<S>, BoundResource> | { [Name in StagedName<S>]: Record<Name, BoundResource> }[StagedName<S>])

export interface ShaderLayout<S extends Shader> {
  pipelineLayout: GPUPipelineLayout
  bindGroupLayouts: GPUBindGroupLayout[]
  /** One bind group for each group of the layout, in order. */
  createBindGroups(resources: AllResources<S>): GPUBindGroup[]
  createBindGroup(group: number, resources: Resources<S>): GPUBindGroup
}

/** A shader can read only one aspect of a texture, and store to only one level. */
function viewOf(given: GPUTexture, { texture, storageTexture }: GPUBindGroupLayoutEntry): GPUTextureView {
  const aspect = texture?.sampleType === 'uint' ? 'stencil-only' : 'depth-only'
  return given.createView({
    dimension: (texture ?? storageTexture)?.viewDimension,
    aspect: given.format.includes('-stencil') ? aspect : 'all',
    mipLevelCount: storageTexture && 1,
  })
}

function bind(
  { declaration, entry, index }: Slot,
  resources: Resources<Shader>,
  namesake?: Declaration,
): GPUBindGroupEntry {
  const { name, stage, kind, webgpu } = declaration
  const staged = resources[stagedName(declaration)]
  if (namesake && (!staged || namesake.stage === stage)) failAmbiguous(declaration, namesake)
  let given = staged ?? resources[name] ?? fail(`the resource ${name} is missing`)
  const { count } = webgpu!
  if (count) {
    const elements = given as Element[]
    // Another stage may need more of an unbounded array.
    const fits = elements.length === count || declaration.count === 'unbounded'
    given = (fits && elements[index]) || fail(`${name} takes an array of ${count}`)
  }
  if (kind === 'combinedImageSampler') {
    given = (given as Element[])[entry.sampler ? 1 : 0] ?? fail(`${name} takes [texture, sampler]`)
  }
  // Older browsers take neither a bare buffer nor a bare texture.
  if ((given as GPUBuffer).mapState) given = { buffer: given as GPUBuffer }
  if ((given as GPUTexture).format) {
    given = webgpu!.atomicTexture ? fail(`${name} needs createAtomicTexture`) : viewOf(given as GPUTexture, entry)
  }
  return { binding: entry.binding, resource: given as GPUBindingResource }
}

/** The layouts of a pipeline, or of several that share their bind groups. */
export function createLayout<S extends Shader>(
  device: GPUDevice,
  shaders: readonly S[],
  overrides: LayoutOverrides<S> = {},
): ShaderLayout<S> {
  const label = labelOf(shaders)
  const groups = mergeSlots(shaders, overrides)
  const bound = groups.flat().map(({ declaration }) => declaration)
  const namesakes = new Map(bound.map((declaration) => [declaration, namesakesOf(declaration, bound)]))
  const names = [...shaders.flatMap(declarationsOf).map(({ name }) => name), ...bound.map(stagedName)]
  const bindGroupLayouts = groups.map((slots) =>
    device.createBindGroupLayout({ label, entries: slots.map(({ entry }) => entry) }),
  )

  function createBindGroup(group: number, resources: Resources<S>, servesAllGroups?: boolean): GPUBindGroup {
    checkKeys('resource', resources, names)
    const sharesResources = (other: Declaration): boolean => servesAllGroups || other.webgpu!.group === group
    const entries = (groups[group] ?? fail(`no group ${group}`)).map((slot) =>
      bind(slot, resources, namesakes.get(slot.declaration)!.find(sharesResources)),
    )
    return device.createBindGroup({ label, layout: bindGroupLayouts[group], entries })
  }

  return {
    pipelineLayout: device.createPipelineLayout({ label, bindGroupLayouts }),
    bindGroupLayouts,
    createBindGroup,
    createBindGroups: (resources) => groups.map((_, group) => createBindGroup(group, resources, true)),
  }
}
