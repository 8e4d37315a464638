/** What the app gives for a parameter that is a texture, or a buffer in a texture. */
import type { FunctionParameter, FunctionTexture } from '@unplugin-hlsl/core/api'
import { cubeTexture, texture, texture3D, uniform } from 'three/tsl'
import type { CubeTexture, Node, Texture, TextureNode } from 'three/webgpu'
import { levelCount } from '../../shared/sampler-state.ts'
import { isFlipped, wantedInstead } from '../../shared/texture-slot.ts'
import { type Builder, languageOf } from '../builder.ts'
import { hasFlag } from './values.ts'

export interface TextureArgument {
  node: TextureNode
  /** Runs while three sets its nodes up. */
  prepare(builder: Builder): void
  write(builder: Builder): string
}

const TEXEL_SIZE = 16

const FACTS = {
  levels: levelCount,
  texels: ({ width, height }: Texture): number => width * height,
  bytes: ({ width, height }: Texture): number => width * height * TEXEL_SIZE,
}

export function bindTexture(parameter: FunctionParameter, value: unknown, label: string): TextureArgument {
  const { use, flipVariable } = parameter.texture!
  const isNode = hasFlag(value, 'isTextureNode')
  const wanted = faultOf(parameter.texture!, isNode ? (value as TextureNode).value : value)
  if (wanted !== undefined) throw new TypeError(`${label} is a ${parameter.type}, so it takes ${wanted}`)
  const node = isNode ? (value as TextureNode) : nodeFor(value as Texture)
  const flip = following(node, (current) => Number(isFlipped(current, 'fallback', false)))

  return {
    node,
    prepare(builder) {
      // three leaves out the sampler of a texture that is not filtered.
      if (use !== 'load' && languageOf(builder.renderer) === 'wgsl') builder.addSamplerNode(node)
    },
    write(builder) {
      const sampler = node.build(builder, use === 'compare' ? 'samplerComparison' : 'sampler') as string
      const name = node.build(builder, 'texture') as string
      if (languageOf(builder.renderer) === 'wgsl') return use === 'load' ? name : `${name}, ${sampler}`
      if (flipVariable !== undefined) builder.addLineFlowCode(`${flipVariable} = ${flip.build(builder, 'uint')}`)
      return name
    },
  }
}

/** The value of a `levels` or `length` parameter, where the app gives none. */
export function factOf({ source }: FunctionParameter, owner: FunctionParameter, node: TextureNode): Node {
  return following(node, FACTS[source === 'levels' ? source : owner.texture!.holds!])
}

/** The app may put another texture into a node at any time. */
function following(node: TextureNode, read: (current: Texture) => number): Node {
  return uniform(0, 'uint').onObjectUpdate(() => read(node.value))
}

function nodeFor(given: Texture): TextureNode {
  if (hasFlag(given, 'isCubeTexture')) return cubeTexture(given as CubeTexture) as TextureNode
  return (hasFlag(given, 'isData3DTexture') ? texture3D(given) : texture(given)) as TextureNode
}

function faultOf(needed: FunctionTexture, given: unknown): string | undefined {
  const wanted = wantedInstead(needed, given)
  if (wanted !== undefined)
    return needed.holds === 'bytes' ? 'a DataTexture of RGBAIntegerFormat and UnsignedIntType' : wanted
  // WGSL has a type of its own for it.
  const isReadAsColor = hasFlag(given, 'isDepthTexture') && needed.use !== 'compare'
  return isReadAsColor ? 'no DepthTexture; sample that in TSL, and pass the value' : undefined
}
