/** Makes a stage a function that an engine's own shader calls. It is the same work for WGSL and for GLSL. */
import { removeDeadCode } from '../../../passes/dead-code.ts'
import { chooseElements } from '../resource-arrays.ts'
import type { TextTarget } from '../target.ts'
import { embedBuffers } from './buffers.ts'
import { Embedder } from './embedder.ts'
import { findProducts } from './products.ts'
import { embedStageVariables } from './stage-variables.ts'
import { embedTextures, Textures } from './textures.ts'

/** `arrayMember` follows the name of a constant buffer, where the language needs a struct around its array. */
export function embedStage(target: TextTarget, arrayMember: string): void {
  const embedder = new Embedder(target)
  embedResources(embedder, arrayMember)
  embedStageVariables(embedder)
  removeDeadCode(target.module, 'values')
}

export function embedResources(embedder: Embedder, arrayMember: string): void {
  const { target } = embedder
  const { module } = target
  target.embedder = embedder
  if (chooseElements(target)) removeDeadCode(module, 'values')
  embedder.embedding.products = findProducts(module)

  const textures = new Textures(embedder)
  embedTextures(embedder, textures)
  embedBuffers(embedder, textures, arrayMember)
  module.resources.splice(0, module.resources.length, ...textures.resources)
}
