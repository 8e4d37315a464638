/** Declares textures and samplers. WGSL's types say more than HLSL's, so the rest is inferred from use. */
import type { WebgpuBinding, WebgpuViewDimension } from '../../../api/reflection.ts'
import type { Position } from '../../../diagnostics/span.ts'
import type { Instruction, Resource } from '../../../ir/module.ts'
import { Op, usesImage } from '../../../ir/ops.ts'
import type { ImageAccess } from '../../../ir/payloads.ts'
import { walkModule } from '../../../ir/rewrite.ts'
import { type ImageType, SAMPLER, type Type } from '../../../ir/types.ts'
import { declareElements } from '../../text/resource-arrays.ts'
import { isTexelBuffer } from '../buffers/texel-buffers.ts'
import { missingForResource } from '../support.ts'
import type { Target } from '../target.ts'
import { storageFormat } from './storage-formats.ts'

/** Where each kind of use is first seen. */
interface Usage {
  compared?: Position
  sampled?: Position
  read?: Position
  written?: Position
  /** For a sampler, the textures that it samples with no comparison. */
  readonly textures: Set<Resource>
}

export interface Handles {
  /** The variable of each element. */
  readonly textures: Map<Resource, Instruction[]>
  /** A combined image has an entry here too. */
  readonly samplers: Map<Resource, Instruction[]>
  readonly depthTextures: Set<Resource>
}

const TEXELS = {
  float: { scalar: 'f32', sampleType: 'float' },
  int: { scalar: 'i32', sampleType: 'sint' },
  uint: { scalar: 'u32', sampleType: 'uint' },
} as const

export function isImageOperation(op: Op): boolean {
  return usesImage(op) && op !== Op.ImageQueryLod
}

export function declareHandles(target: Target): Handles {
  const usages = findUsages(target)
  const handles: Handles = { textures: new Map(), samplers: new Map(), depthTextures: new Set() }
  for (const [resource, { compared }] of usages) {
    if (resource.type.kind === 'image' && compared !== undefined) handles.depthTextures.add(resource)
  }

  for (const resource of target.module.resources) {
    const { type } = resource
    const { webgpu } = resource.point
    if (type.kind === 'buffer' || isTexelBuffer(resource)) continue
    if (webgpu === undefined || missingForResource(resource) !== undefined) continue
    const asBuffer = target.bindings.get(resource)
    if (asBuffer !== undefined && type.kind === 'image') {
      const format = storageFormat(resource.format, type.texel)!.name
      asBuffer.atomicTexture = { format, viewDimension: viewDimensionOf(type) }
      continue
    }
    const usage = usages.get(resource)
    const entry: WebgpuBinding = { group: webgpu.group, binding: webgpu.binding }
    const declare = (name: string, handleType: Type, binding: number, typeName: string): Instruction[] =>
      declareElements(resource, name, (elementName, index) => {
        const variable = { group: entry.group, binding: binding + index, addressSpace: '', typeName, isWritable: false }
        return target.bind(elementName, handleType, resource.at, variable)
      })

    if (type.kind === 'image') {
      const typeName = (type.isStorage ? describeStorage : describeSampled)(target, resource, usage, entry)
      if (typeName === undefined) continue
      if (usage !== undefined) handles.textures.set(resource, declare(resource.name, type, entry.binding, typeName))
    }
    if (type.kind === 'sampler' || (type.kind === 'image' && type.isCombined)) {
      const typeName = describeSampler(target, resource, usage, entry, handles)
      if (type.kind === 'image') entry.samplerBinding = webgpu.samplerBinding
      const name = type.kind === 'image' ? `${resource.name}_sampler` : resource.name
      if (usage?.sampled !== undefined || usage?.compared !== undefined) {
        handles.samplers.set(resource, declare(name, SAMPLER, entry.samplerBinding ?? entry.binding, typeName))
      }
    }
    target.describe(resource, entry)
  }
  return handles
}

function findUsages(target: Target): Map<Resource, Usage> {
  const usages = new Map<Resource, Usage>()
  function usageOf({ data }: Instruction): Usage {
    let usage = usages.get(data as Resource)
    if (usage === undefined) usages.set(data as Resource, (usage = { textures: new Set() }))
    return usage
  }

  walkModule(target.module, ({ op, operands, data, at }) => {
    if (!isImageOperation(op)) return
    const texture = usageOf(operands[0])
    if (op === Op.ImageRead) texture.read ??= at
    if (op === Op.ImageWrite) texture.written ??= at
    if (op !== Op.ImageSample && op !== Op.ImageSampleExplicit && op !== Op.ImageGather) return
    const { roles } = data as ImageAccess
    const sampler = roles.includes('sampler') ? usageOf(operands[roles.indexOf('sampler')]) : texture
    const use = roles.includes('reference') ? 'compared' : 'sampled'
    texture[use] ??= at
    sampler[use] ??= at
    if (use === 'sampled') sampler.textures.add(operands[0].data as Resource)
  })
  return usages
}

/** WebGPU's 1D textures have no levels, layers or explicit sampling, so a 2D texture of one row stands for each. */
function viewDimensionOf({ dimension, isArrayed }: ImageType): WebgpuViewDimension {
  if (dimension === '3d') return '3d'
  if (dimension === 'cube') return isArrayed ? 'cube-array' : 'cube'
  return isArrayed ? '2d-array' : '2d'
}

// Each of these fills in the layout entry, and gives the WGSL type.

function describeSampled(target: Target, resource: Resource, usage: Usage | undefined, entry: WebgpuBinding): string {
  const type = resource.type as ImageType
  const viewDimension = viewDimensionOf(type)
  const multisampled = type.isMultisampled
  const dimension = `${multisampled ? 'multisampled_' : ''}${viewDimension.replace('-', '_')}`
  if (usage?.compared !== undefined) {
    if (viewDimension === '3d' || type.texel.class !== 'float') {
      target.refuse('comparisons with 3D or integer textures', usage.compared)
    }
    entry.texture = { sampleType: 'depth', viewDimension, multisampled }
    return `texture_depth_${dimension}`
  }
  const { scalar, sampleType } = TEXELS[type.texel.class as keyof typeof TEXELS]
  const isUnfiltered = sampleType === 'float' && usage?.sampled === undefined
  entry.texture = { sampleType: isUnfiltered ? 'unfilterable-float' : sampleType, viewDimension, multisampled }
  return `texture_${dimension}<${scalar}>`
}

function describeStorage(
  target: Target,
  resource: Resource,
  usage: Usage | undefined,
  entry: WebgpuBinding,
): string | undefined {
  const type = resource.type as ImageType
  const format = storageFormat(resource.format, type.texel)
  if (format === undefined || format.texel !== type.texel.class) {
    if (usage === undefined) return undefined
    target.refuse(`'${type.texel.class}' textures of the format '${resource.format}'`, resource.at)
  }
  const isVertex = target.module.stage === 'vertex'
  if (isVertex && usage?.written !== undefined) target.refuse('texture writes in vertex shaders', usage.written)
  const isRead = usage?.read !== undefined || (isVertex && usage !== undefined)
  const isReadWrite = isRead && usage?.written !== undefined

  if (isReadWrite && format.readWrite === 'never') {
    const advice = `read '${resource.name}' through a second texture, or choose a format with 'vk::image_format'`
    target.refuse(`way to both read and write a texture of the format '${format.name}'`, usage.read!, advice)
  }
  if (isReadWrite && format.readWrite === 'tier2') target.deviceFeatures.add('texture-formats-tier2')
  if (isRead) target.languageFeatures.add('readonly_and_readwrite_storage_textures')
  // Firefox does not know the language feature of that name, and Chrome does not need it to be asked for.
  if (usage !== undefined && format.isOptional) target.deviceFeatures.add('texture-formats-tier1')

  const access = isRead ? 'read' : 'write'
  const viewDimension = viewDimensionOf(type)
  entry.storageTexture = { access: isReadWrite ? 'read-write' : `${access}-only`, format: format.name, viewDimension }
  return `texture_storage_${viewDimension.replace('-', '_')}<${format.name}, ${isReadWrite ? 'read_write' : access}>`
}

function describeSampler(
  target: Target,
  resource: Resource,
  usage: Usage | undefined,
  entry: WebgpuBinding,
  { depthTextures }: Handles,
): string {
  if (usage?.compared !== undefined && usage.sampled !== undefined) {
    target.refuse(
      `samplers that both compare and filter, as '${resource.name}' does`,
      usage.sampled,
      'use two samplers',
    )
  }
  if (usage?.sampled === undefined && (resource.isComparison || usage?.compared !== undefined)) {
    entry.sampler = { type: 'comparison' }
    return 'sampler_comparison'
  }
  const cannotFilter = [...(usage?.textures ?? [])].some(
    (texture) => depthTextures.has(texture) || (texture.type as ImageType).texel.class !== 'float',
  )
  entry.sampler = { type: cannotFilter ? 'non-filtering' : 'filtering' }
  return 'sampler'
}
