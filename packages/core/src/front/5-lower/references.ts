/**
 * Passing shared memory itself to a function. Neither target allows pointers for that, so the callee is copied for
 * each path into memory that it is given, and takes only the indices along the path as values.
 */
import type { EmitContext } from '../../hlsl/emit/context.ts'
import type { Place } from '../../hlsl/emit/place.ts'
import type { Field, ObjectType } from '../../hlsl/types/types.ts'
import type { Instruction } from '../../ir/module.ts'

export interface Reference {
  /** A global place, or the type of the structured buffer that the path starts in. */
  readonly root: Place | ObjectType
  /** `undefined` stands for an index. */
  readonly steps: readonly (Field | undefined)[]
  /** For a buffer, its handle and the element's index; then the indices along the path. */
  readonly values: readonly Instruction[]
}

/** Undefined where the place is within the current function's own variables, or is no plain path. */
export function referenceTo(place: Place): Reference | undefined {
  const steps: (Field | undefined)[] = []
  const values: Instruction[] = []
  let root = place
  for (; root.parent !== undefined; root = root.parent) {
    const step = root.step!
    if ('slot' in step) {
      steps.unshift(step)
    } else {
      steps.unshift(undefined)
      values.unshift(step)
    }
  }
  const element = root.bufferElement
  if (element !== undefined) return { root: element.type, steps, values: [element.handle, element.index, ...values] }
  return root.isGlobal ? { root, steps, values } : undefined
}

/** Follows a reference's path again, with the callee's parameters for its values. */
export function followReference(context: EmitContext, { root, steps }: Reference, values: Instruction[]): Place {
  let next = 0
  let place = 'traits' in root ? context.places.bufferElement(values[next++], root, values[next++]) : root
  for (const step of steps) place = step === undefined ? place.element(values[next++]) : place.field(step)
  return place
}
