import type { NumericType } from '../../../hlsl/types/numeric.ts'

const LONGEST_SWIZZLE = 4

/** The swizzles parsed so far. Only 680 exist, so the table stays small. */
const vectorSwizzles = new Map<string, { components: readonly number[]; highest: number }>()

/** The components that a swizzle names, or the message for one that is wrong. */
export function parseSwizzle(text: string, type: NumericType): readonly number[] | string {
  const isMatrix = type.shape === 'matrix'
  const known = isMatrix ? undefined : vectorSwizzles.get(text)
  if (known !== undefined && known.highest < type.size) return known.components
  const components = isMatrix ? matrixComponents(text, type) : vectorComponents(text, type)
  if (typeof components === 'string') return components
  if (components.length > LONGEST_SWIZZLE) return `the swizzle '${text}' has more than four components`
  if (!isMatrix) vectorSwizzles.set(text, { components, highest: Math.max(...components) })
  return components
}

function vectorComponents(text: string, type: NumericType): number[] | string {
  const letters = 'xyzw'.includes(text[0]) ? 'xyzw' : 'rgba'
  const components: number[] = []
  for (let i = 0; i < text.length; i++) {
    const component = letters.indexOf(text[i])
    if (component < 0) {
      if (/^[xyzwrgba]+$/.test(text)) return `the swizzle '${text}' mixes 'xyzw' with 'rgba'`
      return `'${type.name}' has no member '${text}'${/^[stpq]+$/.test(text) ? "; HLSL's swizzles use 'xyzw' or 'rgba'" : ''}`
    }
    if (component >= type.size) return `the swizzle '${text}' names '${text[i]}', a component that '${type.name}' lacks`
    components.push(component)
  }
  return components
}

/** `_m01` counts from 0, and `_12` from 1. */
function matrixComponents(text: string, type: NumericType): number[] | string {
  if (!/^(_m[0-3][0-3])+$|^(_[1-4][1-4])+$/.test(text)) {
    return `'${type.name}' has no member '${text}'; a matrix's swizzles look like '_m00_m11' or '_11_22'`
  }
  const first = text[1] === 'm' ? 0 : 1
  const components: number[] = []
  for (const part of text.slice(1).split('_')) {
    const row = Number(part[part.length - 2]) - first
    const column = Number(part[part.length - 1]) - first
    if (row >= type.rows || column >= type.columns) {
      return `the swizzle '${text}' names '_${part}', a component that '${type.name}' lacks`
    }
    components.push(row * type.columns + column)
  }
  return components
}
