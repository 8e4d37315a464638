import type { ResourceKind, Stage } from '@unplugin-hlsl/core/api'
import { failConflict, sameResource, type Declaration } from './agreement.ts'
import { fail } from './errors.ts'
import { alignUp } from './numeric-type.ts'
import type { ResourceName, Shader } from './shader-types.ts'
import { checkPipelineVaryings } from './varyings.ts'
import { parseFormat, vertexBuffers, type VertexOptions } from './vertex.ts'

/** A `VkDescriptorSetLayoutBinding`, with the names of what it holds. */
export interface VulkanBinding {
  binding: number
  descriptorType: number
  descriptorCount: number
  stageFlags: number
  names: string[]
  /** For a descriptor heap that holds several types, whose `descriptorType` is then `VK_DESCRIPTOR_TYPE_MUTABLE_EXT`. */
  mutableTypes?: number[]
}

export interface VulkanLayout {
  /** By set number. A set that nothing uses is empty. */
  sets: VulkanBinding[][]
  /** At most one, which covers every stage's push constants. */
  pushConstantRanges: { stageFlags: number; offset: number; size: number }[]
}

export interface VulkanVertexInput {
  bindings: { binding: number; stride: number; inputRate: number }[]
  attributes: { location: number; binding: number; format: number; offset: number }[]
}

/** In the order of the bits of `VkShaderStageFlags`. */
const STAGES: Stage[] = [
  'vertex',
  'hull',
  'domain',
  'geometry',
  'fragment',
  'compute',
  'amplification',
  'mesh',
  'raygeneration',
  'anyhit',
  'closesthit',
  'miss',
  'intersection',
  'callable',
]

const DESCRIPTOR_TYPES: Record<ResourceKind, number> = {
  sampler: 0,
  combinedImageSampler: 1,
  sampledImage: 2,
  storageImage: 3,
  uniformTexelBuffer: 4,
  storageTexelBuffer: 5,
  uniformBuffer: 6,
  storageBuffer: 7,
  inputAttachment: 10,
  accelerationStructure: 1000150000,
}
const MUTABLE_DESCRIPTOR = 1000351000

/**
 * A texture and a sampler share a combined descriptor, and a shader may declare one descriptor as several types.
 * Two stages that only chose the same register have different resources, and so have `t0` and `u0`.
 */
function canShare(a: Declaration, b: Declaration, shaders: readonly Shader[]): boolean {
  if (a.kind !== b.kind) return `${[a.kind, b.kind].sort()}` === 'sampledImage,sampler'
  const declares = ({ reflection }: Shader, wanted: Declaration): boolean =>
    reflection.resources.some((each) => each.name === wanted.name && each.set === a.set && each.binding === a.binding)
  const areViewsOfArray = a.count !== 1 && b.count !== 1 && (a.stage === b.stage || a.count === 'unbounded')
  return (
    a.name !== b.name &&
    (a.writable === b.writable || areViewsOfArray) &&
    shaders.some((shader) => declares(shader, a) && declares(shader, b))
  )
}

/** The resources that the shaders use, merged over stages. `counts` sizes the unbounded arrays, by name. */
export function vulkanLayout<S extends Shader>(
  shaders: readonly S[],
  counts: { [Name in ResourceName<S>]?: number } = {},
): VulkanLayout {
  checkPipelineVaryings(shaders)
  const sets: VulkanBinding[][] = []
  const declared = new Map<VulkanBinding, Declaration[]>()
  const range = { stageFlags: 0, offset: 0, size: 0 }

  for (const { reflection } of shaders) {
    const { stage, resources, pushConstants } = reflection
    const flag = 1 << STAGES.indexOf(stage)
    if (pushConstants) {
      range.stageFlags |= flag
      range.size = Math.max(range.size, alignUp(pushConstants.layout.size, 4))
    }
    for (const resource of resources.filter(({ used }) => used)) {
      const { name, set, binding, kind, count } = resource
      const declaration = { ...resource, stage }
      const bindings = (sets[set] ??= [])
      let entry = bindings.find((each) => each.binding === binding)
      if (!entry) {
        entry = { binding, descriptorType: DESCRIPTOR_TYPES[kind], descriptorCount: 0, stageFlags: 0, names: [] }
        bindings.push(entry)
      }
      const others = declared.get(entry) ?? []
      for (const other of others) {
        if (resource.heap && resource.heap === other.heap) {
          if (other.kind === kind) continue
          entry.descriptorType = MUTABLE_DESCRIPTOR
          entry.mutableTypes = [...new Set([...others, resource].map((each) => DESCRIPTOR_TYPES[each.kind!]))]
          continue
        }
        if (!sameResource(other, declaration) && !canShare(other, declaration, shaders)) {
          failConflict(set, binding, other, declaration)
        }
        if (other.kind !== kind) entry.descriptorType = DESCRIPTOR_TYPES.combinedImageSampler
      }
      declared.set(entry, [...others, declaration])
      const length = count === 'unbounded' ? counts[name as ResourceName<S>] : count
      entry.descriptorCount = Math.max(entry.descriptorCount, length ?? fail(`${name} needs a count`))
      entry.stageFlags |= flag
      if (!entry.names.includes(name)) entry.names.push(name)
    }
  }
  return {
    sets: Array.from(sets, (bindings = []) => bindings),
    pushConstantRanges: range.size > 0 ? [range] : [],
  }
}

/** `VkFormat` lists each width's formats by component count, and each of those by kind. */
function vulkanFormat(format: GPUVertexFormat): number {
  if (format === 'unorm10-10-10-2') return 64
  if (format === 'unorm8x4-bgra') return 44
  const [kind, bits, components] = parseFormat(format)
  if (bits >= 32) return (bits === 32 ? 95 : 107) + components * 3 + ['uint', 'sint', 'float'].indexOf(kind)
  const first = bits === 16 ? 63 + components * 7 : [9, 16, 23, 37][components - 1]
  return first + { unorm: 0, snorm: 1, uint: 4, sint: 5, float: 6 }[kind]!
}

/** The descriptions of a `VkPipelineVertexInputStateCreateInfo`. */
export function vulkanVertexInput<S extends Shader>(shader: S, options?: VertexOptions<S>): VulkanVertexInput {
  const buffers = vertexBuffers(shader, options)
  return {
    bindings: buffers.map(({ arrayStride, stepMode }, binding) => ({
      binding,
      stride: arrayStride,
      inputRate: stepMode === 'instance' ? 1 : 0,
    })),
    attributes: buffers.flatMap(({ attributes }, binding) =>
      attributes.map(({ shaderLocation, format, offset }) => ({
        location: shaderLocation,
        binding,
        format: vulkanFormat(format),
        offset,
      })),
    ),
  }
}
