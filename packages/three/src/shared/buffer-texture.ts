import type { EmbeddedTexture } from '@unplugin-hlsl/core/api'
import { type DataTexels, layOutTexels } from '@unplugin-hlsl/runtime/data-texture'
import { fail } from '@unplugin-hlsl/runtime/errors'
import { layoutWriter } from '@unplugin-hlsl/runtime/pack'
import type { Input } from '@unplugin-hlsl/runtime/values'
import {
  DataTexture,
  FloatType,
  IntType,
  type PixelFormat,
  RedFormat,
  RedIntegerFormat,
  RGBAFormat,
  RGBAIntegerFormat,
  RGFormat,
  RGIntegerFormat,
  UnsignedIntType,
} from 'three'
import { plainValue } from './plain-values.ts'

const TYPES = { float: FloatType, int: IntType, uint: UnsignedIntType }
const PREFIXES = { float: '', int: 'i', uint: 'u' }

/** By the number of channels. */
const FORMATS: Record<number, { float: PixelFormat; integer: PixelFormat }> = {
  1: { float: RedFormat, integer: RedIntegerFormat },
  2: { float: RGFormat, integer: RGIntegerFormat },
  4: { float: RGBAFormat, integer: RGBAIntegerFormat },
}

/** The texture that stands for a structured, byte-address or typed buffer. */
export class BufferTexture {
  private readonly entry: EmbeddedTexture
  private laidOut: DataTexels | undefined
  texture: DataTexture | undefined

  constructor(entry: EmbeddedTexture) {
    this.entry = entry
  }

  get length(): number {
    return this.laidOut?.length ?? 0
  }

  fill({ declaration }: Input, value: unknown): void {
    const { name, resource, component, holds } = this.entry
    const data = ArrayBuffer.isView(value) ? value : packElements(declaration, value)
    const stand = { name, resource, holds: holds!, type: `${PREFIXES[component]}sampler2D` }
    const laidOut = layOutTexels(stand, declaration.type ?? '', data, this.laidOut)
    if (laidOut !== this.laidOut) {
      this.dispose()
      const format = FORMATS[laidOut.channels][component === 'float' ? 'float' : 'integer']
      this.texture = new DataTexture(laidOut.texels, laidOut.width, laidOut.height, format, TYPES[component])
      this.laidOut = laidOut
    }
    this.texture!.needsUpdate = true
  }

  dispose(): void {
    this.texture?.dispose()
  }
}

function packElements({ name, type, layout }: Input['declaration'], elements: unknown): DataView {
  if (layout === undefined || !Array.isArray(elements)) {
    fail(`${name} takes a typed array${layout ? ', or an array of its elements' : ''} (${type})`)
  }
  const view = new DataView(new ArrayBuffer(layout.size * elements.length))
  const write = layoutWriter(layout, `${name}[]`)
  elements.forEach((element, index) => write(view, index * layout.size, plainValue(element, layout), false))
  return view
}
