/** Finds intrinsics and methods by name. The tables are built on first use. */
import { didYouMean } from '../../diagnostics/suggest.ts'
import type { ObjectFamily } from '../types/objects.ts'
import { type ObjectType, type Type, typeName } from '../types/types.ts'
import type { BuiltinRefusal, BuiltinRequest, BuiltinResolution } from './builtin.ts'
import { atomicIntrinsics } from './intrinsics/atomics.ts'
import { bitIntrinsics } from './intrinsics/bits.ts'
import { executionModeIntrinsics } from './intrinsics/execution-modes.ts'
import { fragmentIntrinsics } from './intrinsics/fragments.ts'
import { geometryIntrinsics } from './intrinsics/geometry.ts'
import { logicIntrinsics } from './intrinsics/logic.ts'
import { mathIntrinsics } from './intrinsics/math.ts'
import { matrixIntrinsics } from './intrinsics/matrices.ts'
import { packingIntrinsics } from './intrinsics/packing.ts'
import { rayIntrinsics } from './intrinsics/rays.ts'
import { refusedIntrinsics } from './intrinsics/refused.ts'
import { systemIntrinsics } from './intrinsics/system.ts'
import { textureIntrinsics } from './intrinsics/texture-functions.ts'
import { waveIntrinsics } from './intrinsics/waves.ts'
import { workgroupIntrinsics } from './intrinsics/workgroups.ts'
import { byteBufferMethods } from './methods/byte-buffers.ts'
import { always, type MethodTable, plainMethod } from './methods/index.ts'
import { rayQueryMethods } from './methods/ray-queries.ts'
import { streamMethods } from './methods/streams.ts'
import { structuredBufferMethods } from './methods/structured-buffers.ts'
import { textureMethods } from './methods/textures.ts'
import type { Row, Table } from './rows.ts'
import { resolveRow } from './signature.ts'

export { builtinConstant } from './constants.ts'
export { texelPlace } from './methods/texels.ts'

/** The commonest come first, so that most shaders never build the rest. */
const FAMILIES: readonly (() => Table)[] = [
  mathIntrinsics,
  geometryIntrinsics,
  matrixIntrinsics,
  logicIntrinsics,
  bitIntrinsics,
  fragmentIntrinsics,
  workgroupIntrinsics,
  atomicIntrinsics,
  packingIntrinsics,
  systemIntrinsics,
  waveIntrinsics,
  textureIntrinsics,
  rayIntrinsics,
  executionModeIntrinsics,
  refusedIntrinsics,
]

const METHODS: Partial<Record<ObjectFamily, () => MethodTable>> = {
  texture: textureMethods,
  structuredBuffer: structuredBufferMethods,
  byteBuffer: byteBufferMethods,
  stream: streamMethods,
  rayQuery: () =>
    Object.fromEntries(Object.entries(rayQueryMethods()).map(([name, row]) => [name, plainMethod(always, row)])),
}

/** What calls of one intrinsic resolved to, by the type of each argument in turn. */
interface Overloads {
  resolution: BuiltinResolution | undefined
  next: Map<Type, Overloads> | undefined
}

const rows = new Map<string, Row>()
let familiesBuilt = 0
const overloadsByName = new Map<string, Overloads>()
const methodTables: Partial<Record<ObjectFamily, MethodTable>> = {}

function buildNextFamily(): boolean {
  if (familiesBuilt === FAMILIES.length) return false
  const table = FAMILIES[familiesBuilt]()
  for (const name in table) rows.set(name, table[name])
  // Counted last: if the stack overflows above, the next compile builds the family again.
  familiesBuilt++
  return true
}

export function isIntrinsic(name: string): boolean {
  while (!rows.has(name)) if (!buildNextFamily()) return false
  return true
}

export function intrinsicNames(): string[] {
  while (buildNextFamily());
  return [...rows.keys()]
}

export function resolveIntrinsic(name: string, request: BuiltinRequest): BuiltinResolution {
  if (!isIntrinsic(name)) return { code: 'unknown-function', message: `there is no function '${name}'` }
  const { argumentTypes } = request
  let overloads = overloadsAt(overloadsByName, name)
  for (let i = 0; i < argumentTypes.length; i++) {
    // Only numeric types are keys: others belong to one compilation, which the memo must not keep alive.
    if (argumentTypes[i].kind !== 'numeric') return resolveRow(name, rows.get(name)!, request)
    overloads = overloadsAt((overloads.next ??= new Map()), argumentTypes[i])
  }
  return (overloads.resolution ??= resolveRow(name, rows.get(name)!, request))
}

function overloadsAt<Key>(map: Map<Key, Overloads>, key: Key): Overloads {
  let overloads = map.get(key)
  if (overloads === undefined) {
    overloads = { resolution: undefined, next: undefined }
    map.set(key, overloads)
  }
  return overloads
}

function methodsOf(family: ObjectFamily): MethodTable {
  return (methodTables[family] ??= METHODS[family]?.() ?? {})
}

export function methodNames({ traits }: ObjectType): string[] {
  const table = methodsOf(traits.family)
  return Object.keys(table).filter((name) => table[name].isOn(traits))
}

export function resolveMethod(object: ObjectType, name: string, request: BuiltinRequest): BuiltinResolution {
  const { traits } = object
  const table = methodsOf(traits.family)
  if (!Object.hasOwn(table, name) || !table[name].isOn(traits)) return unknownMethod(object, name, table)
  const isTemplate = traits.family === 'byteBuffer' && (name === 'Load' || name === 'Store')
  if (request.templateArgument !== undefined && !isTemplate) {
    return { code: 'bad-template', message: `'${name}' of '${typeName(object)}' takes no template argument` }
  }
  return table[name].resolve(name, request, object)
}

function unknownMethod(object: ObjectType, name: string, table: MethodTable): BuiltinRefusal {
  const { traits } = object
  const needsWriting =
    !traits.isWritable &&
    traits.family !== 'texture' &&
    Object.hasOwn(table, name) &&
    table[name].isOn({ ...traits, isWritable: true })
  const hint = needsWriting ? `; declare it as 'RW${object.name}'` : didYouMean(name, methodNames(object))
  return { code: 'unknown-member', message: `'${typeName(object)}' has no method '${name}'${hint}` }
}
