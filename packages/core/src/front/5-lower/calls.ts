/** Calls. `out` and `inout` arguments are copied in and out, but memory that threads share is passed as itself. */
import type { Place } from '../../hlsl/emit/place.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { holdsObjects, isStream, sameType, type Type } from '../../hlsl/types/types.ts'
import { type Instruction, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { VOID } from '../../ir/types.ts'
import { emptyList, setAt } from '../../lists.ts'
import type { BuiltinCallExpression, CallExpression, FunctionDefinition, Variable } from '../3-check/tree.ts'
import { lowerPlace, lowerValue } from './expressions.ts'
import { allParameters, isEmptyValue, type Passing } from './functions.ts'
import { isInlineFunction, lowerInlineCall } from './inline-spirv.ts'
import { lowerInputRead, readsInput } from './input-reads.ts'
import type { Lowering } from './lowering.ts'
import { PointerPlace, SpecializingPlace } from './places/basic-places.ts'
import { type Reference, referenceTo } from './references.ts'

export function lowerCall(context: Lowering, call: CallExpression): Instruction | undefined {
  const { callee } = call
  if (callee.attributes.length > 0 && isInlineFunction(callee)) return lowerInlineCall(context, call)
  const object = call.object && lowerPlace(context, call.object)
  const places = call.arguments.map((argument, i) => {
    const parameter = callee.parameters[i]
    const place = lowerPlace(context, argument)
    const isReadLater = parameter.modifiers & Modifier.Out || needsOwnMemory(parameter) || place.isImmutable
    return isReadLater ? place : context.places.value(place.load(), argument.type)
  })
  context.builder.at = call.start
  return emitCall(context, callee, places, object)
}

export function emitCall(
  context: Lowering,
  callee: FunctionDefinition,
  places: Place[],
  object: Place | undefined,
): Instruction | undefined {
  const given = callee.self === undefined ? places : [object!, ...places]
  const passings: Passing[] = []
  const operands = emptyList<Instruction>()
  const copies: { copy: Place; original: Place }[] = []
  allParameters(callee).forEach((parameter, i) => {
    const isSelf = parameter === callee.self
    const reference = referenceFor(context, parameter, given[i], isSelf)
    if (reference !== undefined) {
      passings.push(reference)
      operands.push(...reference.values)
      return
    }
    const place = context.places.converted(given[i], parameter.type)
    if (isSelf ? !parameter.isWritten : !(parameter.modifiers & Modifier.Out)) {
      passings.push('value')
      if (!isEmptyValue(parameter)) operands.push(place.load())
      return
    }
    passings.push('pointer')
    if (isWholeLocal(place) && !operands.includes(place.pointer)) return void operands.push(place.pointer)
    const copy = context.places.temporary(parameter.type, parameter.name)
    // DXC passes the address of a variable's part, so what the callee leaves alone of an `out` argument stays as it was.
    if (isSelf || parameter.modifiers & Modifier.In || place.memory !== undefined) copy.store(place.load())
    if (!place.isImmutable) copies.push({ copy, original: place })
    operands.push(copy.pointer)
  })
  const lowered = context.functions.request(callee, passings)
  const result = context.builder.append(Op.Call, lowered.returnType, operands, lowered)
  for (const { copy, original } of copies) original.store(copy.load())
  return lowered.returnType === VOID ? undefined : result
}

/** The callee cannot reach such a variable in any other way, so it may as well work on the original. */
function isWholeLocal(place: Place): place is PointerPlace {
  return place instanceof PointerPlace && (place.pointer.op === Op.Variable || place.pointer.op === Op.Parameter)
}

function needsOwnMemory({ needsReference, modifiers, type }: Variable): boolean {
  if (modifiers & (Modifier.MeshOutput | Modifier.Payload | Modifier.Groupshared)) return true
  return isStream(type) || (needsReference && (modifiers & Modifier.Out) !== 0)
}

function referenceFor(context: Lowering, parameter: Variable, place: Place, isSelf: boolean): Reference | undefined {
  const { type, isWritten, modifiers } = parameter
  if (isStream(type)) {
    return (
      referenceTo(place) ??
      context.reporter.fail('unsupported', 'a stream can only be passed as itself', context.builder.at)
    )
  }
  let wantsReference: boolean
  if (place.isImmutable) {
    // Copying a table out of a constant buffer would cost far more than the few reads that a callee makes.
    // A resource that is passed as itself leaves legalisation nothing to trace.
    const isOnlyRead = !isWritten && (!(modifiers & Modifier.Out) || holdsObjects(type))
    wantsReference =
      isOnlyRead && (isSelf || holdsObjects(type) || holdsArray(type) || place instanceof SpecializingPlace)
  } else {
    const mustNotBeCopied = (modifiers & Modifier.Out) !== 0 && (place.memory === 'shared' || isIncomingRayData(place))
    wantsReference = isSelf || needsOwnMemory(parameter) || mustNotBeCopied
  }
  const fits = sameType(place.type, type) || (type.kind === 'array' && type.length === 0) || type.kind === 'object'
  return wantsReference && fits ? referenceTo(place) : undefined
}

function holdsArray(type: Type): boolean {
  return type.kind === 'array' || (type.kind === 'struct' && type.fields.some((field) => holdsArray(field.type)))
}

/** A shader may end in the middle of a callee, and must not lose what it wrote to its payload. */
function isIncomingRayData(place: Place): boolean {
  if (!(place instanceof PointerPlace)) return false
  return place.pointer.space === Space.IncomingRayPayload || place.pointer.space === Space.IncomingCallableData
}

export function lowerBuiltinCall(context: Lowering, call: BuiltinCallExpression): Instruction | undefined {
  if (readsInput(call)) return lowerInputRead(context, call)
  const { builtin } = call
  const object = call.object && lowerPlace(context, call.object)
  const values = emptyList<Instruction>()
  const places: Place[] = []
  const strings: string[] = []
  for (let i = 0; i < call.arguments.length; i++) {
    const argument = call.arguments[i]
    const { direction, type } = builtin.parameters[i]
    if (argument.kind === 'string') strings[i] = argument.value
    else if (direction === 'in') setAt(values, i, lowerValue(context, argument))
    else if (direction === 'reference' || direction === 'deferred') places[i] = lowerPlace(context, argument)
    else places[i] = context.places.converted(lowerPlace(context, argument), type)
  }
  context.builder.at = call.start
  return builtin.expand(context, { builtin, values, places, strings, object, span: call })
}
