/** Where each variable lives, and when it gets its first value. */
import { dialectOf } from '../../hlsl/dialect.ts'
import { zeroOf } from '../../hlsl/emit/convert.ts'
import { addRequirements, decorationsOf } from '../../hlsl/emit/inline-spirv.ts'
import type { Place } from '../../hlsl/emit/place.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { isBlockObject } from '../../hlsl/types/objects.ts'
import { type Declared, findAttribute, holdsObjects, innermost, leafCount, type Type } from '../../hlsl/types/types.ts'
import { type Block, type Global, type Instruction, Space } from '../../ir/module.ts'
import { isConstant, Op, standsInNoBlock } from '../../ir/ops.ts'
import type { Scalar } from '../../ir/payloads.ts'
import { BOOL, type ScalarType } from '../../ir/types.ts'
import type { Variable } from '../3-check/tree.ts'
import { numbersOf } from '../4-interface/bindings/descriptors.ts'
import { lowerPlace, lowerValue } from './expressions.ts'
import { placeInStorageClass } from './inline-spirv.ts'
import type { Lowering } from './lowering.ts'

export interface StaticVariable {
  readonly variable: Variable
  readonly global: Global
  /** What gives it its first value, where that runs at the start of the entry point. */
  setUp: Block
  /** A `static` in a function gets its value where it is declared. */
  isLocal: boolean
}

export function placeOfVariable(context: Lowering, variable: Variable): Place {
  const known = context.variablePlaces[variable.id]
  if (known !== undefined) return known
  if (variable.isConstant) return constantPlace(context, variable)
  noteDeclaration(context, variable)
  switch (variable.storage) {
    case 'static':
    case 'groupshared':
      if (placeInStorageClass(context, variable) === undefined) addGlobal(context, variable)
      return context.variablePlaces[variable.id]!
    case 'specConstant':
      return (context.variablePlaces[variable.id] = specConstantPlace(context, variable))
    case 'builtin':
      return context.stageServices.builtinPlace(variable)
    case 'local':
      // Its declaration was never reached, as one that stands before the first label of a switch.
      return context.places.temporary(variable.type, variable.name)
    default:
      if (!hasOwnCopy(context, variable)) return context.uniforms.placeOf(variable)
      addGlobal(context, variable)
      return context.variablePlaces[variable.id]!
  }
}

/** A uniform that the shader assigns to is a static variable, which starts with the application's value. */
function hasOwnCopy({ options }: Lowering, { storage, isWritten, type }: Variable): boolean {
  return storage === 'uniform' && isWritten && !holdsObjects(type) && dialectOf(options).assignsUniforms
}

function constantPlace(context: Lowering, variable: Variable): Place {
  context.requireRoom()
  const value = lowerValue(context, variable.initializer!)
  const place = context.places.value(value, variable.type)
  // What the folder leaves, such as a division by zero, is computed again at each use.
  if (isConstant(value.op)) context.variablePlaces[variable.id] = place
  if (variable.isIndexed) context.places.constantNames.set(value, variable.name)
  return place
}

function specConstantPlace(context: Lowering, variable: Variable): Place {
  const [specId] = numbersOf(variable, 'vk::constant_id', context.reporter)
  const defaultValue = lowerValue(context, variable.initializer!).data as Scalar
  const type = context.irType(variable.type) as ScalarType
  const constant = context.module.addSpecConstant(
    variable.name,
    type,
    { specId: specId!, defaultValue },
    variable.start,
  )
  return context.places.value(constant, variable.type)
}

function addGlobal(context: Lowering, variable: Variable): StaticVariable {
  const isShared = variable.storage === 'groupshared'
  if (isShared) context.requireStage(['compute', 'mesh', 'amplification'], 'groupshared', context.builder.at)
  noteDeclaration(context, variable)
  const space = isShared ? Space.Workgroup : Space.Private
  const global = context.module.addGlobal(variable.name, context.irType(variable.type), space, variable.start)
  context.variablePlaces[variable.id] = context.places.pointer(global.pointer, variable.type)
  global.decorations = decorationsOf(context, variable.attributes)
  const added: StaticVariable = { variable, global, setUp: [], isLocal: false }
  if (!isShared) context.statics.push(added)
  return added
}

/** Notes what a declaration asks of the whole module, once the entry point reaches it. */
export function noteDeclaration(context: Lowering, { modifiers, attributes, start }: Declared): void {
  if (attributes.length > 0) addRequirements(context, attributes)
  if (modifiers & Modifier.Precise) context.module.preciseAt ??= start
}

const LARGEST_ZEROED = 65_535

/** Gives a static variable its first value: as a constant if it can, and else by a store. */
export function initializeStatic(context: Lowering, { variable, global }: StaticVariable): void {
  const { initializer, type } = variable
  context.builder.at = variable.start
  if (variable.storage === 'uniform') {
    return context.builder.store(global.pointer, context.uniforms.placeOf(variable).load())
  }
  if (initializer === undefined && leafCount(type) > LARGEST_ZEROED) return
  const value = initializer === undefined ? zeroOf(context, type) : lowerValue(context, initializer)
  if (!isConstant(value.op)) return context.builder.store(global.pointer, value)
  global.initializer = value
  // A method that a global's initializer calls may write to a struct without the checker marking it as written.
  global.isConstant = !variable.isWritten && innermost(type).kind !== 'struct'
}

export function declareLocal(context: Lowering, variable: Variable): void {
  const { initializer, type, storage } = variable
  if (variable.isConstant || storage === 'groupshared' || type.kind === 'string') return
  if (storage === 'static' && findAttribute(variable, 'vk::ext_storage_class')) return
  if (storage === 'static') return declareStaticLocal(context, variable)
  noteDeclaration(context, variable)
  context.builder.at = variable.start
  if (context.hoisted.has(variable) || placeInStorageClass(context, variable) !== undefined) {
    if (initializer !== undefined) placeOfVariable(context, variable).store(lowerValue(context, initializer))
    return
  }
  context.variablePlaces[variable.id] = undefined
  if (initializer !== undefined && namesConstantBuffer(variable)) {
    const buffer = lowerPlace(context, initializer)
    if (buffer.isImmutable) return void (context.variablePlaces[variable.id] = buffer)
    return bindLocal(context, variable, buffer.load())
  }
  if (initializer !== undefined) return bindLocal(context, variable, lowerValue(context, initializer))
  const place = context.places.temporary(type, variable.name)
  if (holdsRayQuery(type)) place.store(zeroOf(context, type))
  context.variablePlaces[variable.id] = place
}

/** It stands for the buffer itself, since a copy of all the members would cost far more than the few that are read. */
function namesConstantBuffer({ type, isWritten }: Variable): boolean {
  return type.kind === 'object' && isBlockObject(type.traits) && !isWritten
}

/** A variable that keeps its first value needs no memory, which spares the optimiser most of its work. */
export function bindLocal(context: Lowering, variable: Variable, value: Instruction): void {
  const { type, name, isWritten, isIndexed } = variable
  const keepsName = context.style.keepsVariables && value.op !== Op.Parameter
  const needsAddress = isIndexed && !isConstant(value.op) && value.type.kind !== 'vector' && !holdsObjects(type)
  let place: Place
  if (isWritten || needsAddress || (keepsName && !holdsObjects(type))) {
    place = context.places.temporary(type, name)
    place.store(value)
  } else {
    if (!standsInNoBlock(value.op) && value.name === '') value.name = name
    else if (isIndexed) context.places.constantNames.set(value, name)
    place = context.places.value(value, type)
  }
  context.variablePlaces[variable.id] = place
}

function holdsRayQuery(type: Type): boolean {
  if (!holdsObjects(type)) return false
  const inner = innermost(type)
  if (inner.kind === 'struct') return inner.fields.some((field) => holdsRayQuery(field.type))
  return inner.kind === 'object' && inner.traits.family === 'rayQuery'
}

/** It is initialised the first time that control reaches it. Copies of one function share it. */
function declareStaticLocal(context: Lowering, variable: Variable): void {
  const { builder, module } = context
  const own = context.staticLocals.get(variable) ?? { declared: addGlobal(context, variable), flag: undefined }
  context.staticLocals.set(variable, own)
  // A resource cannot depend on a flag that is known only at run time.
  const isGuarded = !holdsObjects(variable.type)
  own.declared.isLocal = variable.initializer !== undefined
  if (!own.declared.isLocal) return
  const setUp = builder.nested(() => initializeStatic(context, own.declared))
  if (setUp.length === 0) return
  if (!isGuarded) return void builder.block.push(...setUp)
  if (own.flag === undefined) {
    own.flag = module.addGlobal(`${variable.name}_isSet`, BOOL, Space.Private, variable.start)
    own.flag.initializer = builder.constants.bool(false)
  }
  const { pointer } = own.flag
  const once = builder.nested(() => builder.store(pointer, builder.constants.bool(true)))
  builder.branch(builder.unary(Op.Not, builder.load(pointer)), setUp.concat(once))
}
