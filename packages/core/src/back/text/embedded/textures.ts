/** In an engine a texture brings its own sampler, so each pair that is used becomes one combined resource. */
import type { ComponentType, EmbeddedTexture, TextureFact } from '../../../api/embedding.ts'
import { createBindingPoint, type Instruction, NO_OPERANDS, type Resource, Space } from '../../../ir/module.ts'
import { Op, usesImage } from '../../../ir/ops.ts'
import type { ImageAccess } from '../../../ir/payloads.ts'
import { rewriteModule, walkModule } from '../../../ir/rewrite.ts'
import { type ImageShape, type ImageType, U32 } from '../../../ir/types.ts'
import { ElementMap, isSameElement, sourceOf } from '../resource-arrays.ts'
import type { Embedder } from './embedder.ts'
import { readEitherWayUp } from './flipped-rows.ts'

export interface Texture {
  readonly resource: Resource
  readonly reflected: EmbeddedTexture
  readonly sampler?: Instruction
}

export class Textures {
  readonly resources: Resource[] = []
  private readonly embedder: Embedder
  private readonly pairs = new ElementMap<Texture[]>()
  private readonly facts = new Map<string, Instruction>()

  constructor(embedder: Embedder) {
    this.embedder = embedder
  }

  /** An operation that needs no sampler takes a pair that is there already, if one suits it. */
  pairFor(operation: Instruction): Texture {
    const [handle] = operation.operands
    const pairs = this.pairs.get(handle, () => [])
    const use = useOf(operation)
    const index = use === 'load' ? -1 : (operation.data as ImageAccess).roles.indexOf('sampler')
    const sampler = index < 0 ? undefined : operation.operands[index]
    const known = pairs.find(({ reflected, sampler: own }) => {
      if (use === 'load') return reflected.use !== 'compare' || operation.op !== Op.ImageFetch
      return reflected.use === use && isSameElement(own, sampler)
    })
    if (known !== undefined) return known
    const pair = { ...this.add(handle, handle.type as ImageType, use), sampler }
    if (sampler !== undefined) pair.reflected.sampler = sourceOf(sampler)
    pairs.push(pair)
    return pair
  }

  add(handle: Instruction, shape: ImageShape, use: EmbeddedTexture['use']): Texture {
    const { embedder, resources } = this
    const source = handle.data as Resource
    if (shape.isMultisampled) embedder.refuse('multisampled textures', source.at)
    if (shape.dimension === 'cube' && shape.isArrayed) embedder.refuse('arrays of cubes', source.at)
    const name = embedder.nameOf(`texture${resources.length}`)
    const binding = 2 * resources.length
    const resource: Resource = {
      ...source,
      name,
      type: embedder.target.module.types.image(shape, true),
      dimensions: [],
      bufferKind: undefined,
      isWritable: false,
      isComparison: use === 'compare',
      counter: undefined,
      point: { ...createBindingPoint(name), webgpu: { group: 0, binding, samplerBinding: binding + 1 } },
    }
    const component = shape.texel.class as ComponentType
    const reflected = { name, ...sourceOf(handle), dimension: dimensionOf(shape), component, use, facts: {} }
    resources.push(resource)
    embedder.embedding.textures.push(reflected)
    return { resource, reflected }
  }

  handleOf({ resource }: Texture): Instruction {
    return this.embedder.target.builder.append(Op.Resource, resource.type, NO_OPERANDS, resource)
  }

  fact({ reflected }: Texture, fact: TextureFact): Instruction {
    const name = (reflected.facts[fact] ??= `${reflected.name}_${fact}`)
    if (!this.facts.has(name)) this.facts.set(name, this.embedder.declare(name, U32, Space.Input))
    return this.embedder.target.builder.load(this.facts.get(name)!)
  }
}

export function embedTextures(embedder: Embedder, textures: Textures): void {
  const { module, builder } = embedder.target
  walkModule(module, (operation) => {
    if (isOnTexture(operation) && useOf(operation) !== 'load') textures.pairFor(operation)
  })
  rewriteModule(builder, (operation) => {
    if (!isOnTexture(operation)) return undefined
    const { op, operands } = operation
    const image = operands[0].type as ImageType
    if (image.isStorage) embedder.refuse('writable textures')
    const pair = textures.pairFor(operation)
    if (op === Op.ImageLevels) return textures.fact(pair, 'levels')
    operands[0] = textures.handleOf(pair)
    if (op === Op.ImageSize) return undefined
    dropSampler(operation)
    if (image.dimension !== '2d') return undefined
    return readEitherWayUp(builder, operation, textures.fact(pair, 'isFlipped'))
  })
}

function isOnTexture({ op, operands }: Instruction): boolean {
  return usesImage(op) && (operands[0].type as ImageType).dimension !== 'buffer'
}

function useOf({ op, data }: Instruction): EmbeddedTexture['use'] {
  if (op !== Op.ImageSample && op !== Op.ImageSampleExplicit && op !== Op.ImageGather) return 'load'
  return (data as ImageAccess).roles.includes('reference') ? 'compare' : 'sample'
}

function dimensionOf({ dimension, isArrayed }: ImageShape): EmbeddedTexture['dimension'] {
  if (dimension === '3d' || dimension === 'cube') return dimension
  return isArrayed ? '2d-array' : '2d'
}

function dropSampler(operation: Instruction): void {
  const access = operation.data as ImageAccess
  const index = access.roles.indexOf('sampler')
  if (index < 0) return
  operation.operands = operation.operands.toSpliced(index, 1)
  operation.data = { ...access, roles: access.roles.toSpliced(index, 1) }
}
