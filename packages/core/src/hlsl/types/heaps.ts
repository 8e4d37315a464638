/** The descriptor heaps of Shader Model 6.6. An entry has no type of resource until it is converted to one. */
import { Modifier } from './modifiers.ts'
import { DEFAULT_TRAITS } from './objects.ts'
import { type ObjectType, type Type, VOID } from './types.ts'

export const RESOURCE_HEAP = 'ResourceDescriptorHeap'
export const SAMPLER_HEAP = 'SamplerDescriptorHeap'

export type HeapName = typeof RESOURCE_HEAP | typeof SAMPLER_HEAP

function entryType(heap: HeapName): ObjectType {
  const traits = { ...DEFAULT_TRAITS, family: 'heapEntry' as const }
  return { kind: 'object', name: `${heap}[]`, traits, element: VOID, elementModifiers: Modifier.None, count: 0 }
}

export const HEAP_ENTRIES: Record<HeapName, ObjectType> = {
  [RESOURCE_HEAP]: entryType(RESOURCE_HEAP),
  [SAMPLER_HEAP]: entryType(SAMPLER_HEAP),
}

export function isHeapName(name: string): name is HeapName {
  return name === RESOURCE_HEAP || name === SAMPLER_HEAP
}

export function isHeapEntry(type: Type): boolean {
  return type.kind === 'object' && type.traits.family === 'heapEntry'
}

/** The heap that is meant for resources of a type, if either does. */
export function heapOf(type: Type): HeapName | undefined {
  if (type.kind !== 'object') return undefined
  const { family, dimension, isCombined } = type.traits
  if (family === 'sampler') return SAMPLER_HEAP
  const isDescriptor = family !== 'stream' && family !== 'rayQuery' && family !== 'heapEntry'
  return isDescriptor && dimension !== 'subpass' && !isCombined ? RESOURCE_HEAP : undefined
}
