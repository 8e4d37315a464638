import type { Layout } from '@unplugin-hlsl/core/api'
import type { Color, Matrix4, Vector3 } from 'three'

/** The value with arrays in place of three's vectors, colours and matrices. What fits nothing is left for the packer to refuse. */
export function plainValue(value: unknown, layout: Layout | undefined): unknown {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value
  if (Array.isArray(value)) return value.map((element) => plainValue(element, layout))
  const { isColor, r, g, b } = value as Color
  if (isColor) return layout?.type.startsWith('float4') ? [r, g, b, 1] : [r, g, b]
  if ('toArray' in value && 'elements' in value) return rowByRow(value as Matrix4)
  if ('toArray' in value) return (value as Vector3).toArray()
  const members = layout?.members
  if (members === undefined) return value
  const entries = Object.entries(value).map(([name, part]) => {
    const member = members.find((each) => each.name === name)
    return [name, plainValue(part, member)]
  })
  return Object.fromEntries(entries)
}

/** three keeps a matrix column by column. */
function rowByRow({ elements }: Matrix4): number[] {
  const size = Math.sqrt(elements.length)
  return elements.map((_, i) => elements[(i % size) * size + Math.floor(i / size)])
}
