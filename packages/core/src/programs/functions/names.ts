/**
 * Every name at the top of a function's text starts with a hash of that text, so that any two can meet in one shader.
 * The text is written with a stand-in, which the hash then replaces.
 */
import type { ShaderFunction } from '../../api/functions.ts'
import type { FunctionDefinition } from '../../front/3-check/tree.ts'

const STAND_IN = 'hQzQzQzQz'
const LONGEST_NAME = 100
const FNV_OFFSET = 0x811c9dc5
const FNV_PRIME = 0x01000193

export function prefixOf(overload: number): string {
  return `${STAND_IN}${overload === 0 ? '' : overload}_`
}

/** GLSL allows no two underscores in a row. */
export function entryName(prefix: string, { name }: FunctionDefinition): string {
  return (prefix + name.slice(0, LONGEST_NAME)).replace(/_+/g, '_')
}

export function withFinalNames(written: ShaderFunction, scope: string): ShaderFunction {
  return replaceStandIn(written, `h${hashOf(scope + written.wgsl + written.glsl)}`) as ShaderFunction
}

function replaceStandIn(value: unknown, hash: string): unknown {
  if (typeof value === 'string') return value.replaceAll(STAND_IN, hash)
  if (Array.isArray(value)) return value.map((item) => replaceStandIn(item, hash))
  if (typeof value !== 'object' || value === null) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, replaceStandIn(item, hash)]))
}

function hashOf(text: string): string {
  let hash = FNV_OFFSET
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), FNV_PRIME)
  return (hash >>> 0).toString(16).padStart(8, '0')
}
