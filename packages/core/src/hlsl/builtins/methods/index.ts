/** What the tables of methods are made of. */
import type { ObjectTraits } from '../../types/objects.ts'
import type { ObjectType } from '../../types/types.ts'
import type { BuiltinRequest, BuiltinResolution } from '../builtin.ts'
import type { Row } from '../rows.ts'
import { resolveRow } from '../signature.ts'

export type MethodResolver = (name: string, request: BuiltinRequest, object: ObjectType) => BuiltinResolution

export interface Method {
  /** Which objects of the family have it. */
  readonly isOn: (traits: ObjectTraits) => boolean
  readonly resolve: MethodResolver
}

export type MethodTable = Record<string, Method>

export function always(): boolean {
  return true
}

/** A method whose signature is the same on every object. */
export function plainMethod(isOn: Method['isOn'], row: Row): Method {
  return { isOn, resolve: (name, request) => resolveRow(name, row, request) }
}
