/** Calls of functions that stand for an instruction of SPIR-V, and variables in a storage class that the source names. */
import { addRequirements, decorationsOf, INLINE_SPIRV, emitInline } from '../../hlsl/emit/inline-spirv.ts'
import type { Place } from '../../hlsl/emit/place.ts'
import { isBlockObject } from '../../hlsl/types/objects.ts'
import { findAttribute, holdsObjects, type PointerType, typeName } from '../../hlsl/types/types.ts'
import { type InlineInstruction, KnownOpcode, KnownStorageClass } from '../../ir/inline-spirv.ts'
import { type Instruction, Space } from '../../ir/module.ts'
import { findInCatalog, mayBeOfExtension } from '../../ir/spirv-catalog.ts'
import * as ir from '../../ir/types.ts'
import type { CallExpression, Expression, FunctionDefinition, Variable } from '../3-check/tree.ts'
import { lowerPlace } from './expressions.ts'
import type { Lowering } from './lowering.ts'

type Passing = InlineInstruction['passings'][number]

/** Those that declare, label or end something, which only the compiler can put in the right place. */
const STRUCTURAL_OPCODES = [
  [2, 11],
  [14, 39],
  [54, 56],
  [59, 59],
  [71, 75],
  [245, 255],
  [331, 332],
  [4416, 4416],
  [4448, 4449],
  [5294, 5294],
]

export function isInlineFunction({ attributes }: FunctionDefinition): boolean {
  return attributes.some(({ name }) => name === 'vk::ext_instruction' || name === 'vk::ext_type_def')
}

export function lowerInlineCall(context: Lowering, call: CallExpression): Instruction | undefined {
  const { callee, type, start } = call
  addRequirements(context, callee.attributes)
  const attribute = findAttribute(callee, 'vk::ext_instruction')
  // The checker has taken the operands of a type from its call.
  if (attribute === undefined) return undefined
  const [opcode, set] = attribute.arguments as [number, string?]
  if (set === undefined) checkOpcode(context, opcode, call)
  checkResult(context, call)
  const passings = callee.parameters.map(passingOf)
  const operands = call.arguments.map((argument, i) => lowerOperand(context, argument, callee.parameters[i]))
  context.builder.at = start
  const data = { opcode, set: set || undefined, passings, decorations: decorationsOf(context, callee.attributes) ?? [] }
  if (type.kind === 'pointer') return addressFrom(context, type, operands, data)
  const result = emitThroughLayout(context, context.irType(type), operands, data)
  return result.type === ir.VOID ? undefined : result
}

function checkOpcode({ reporter }: Lowering, opcode: number, call: CallExpression): void {
  if (opcode > 0xffff || STRUCTURAL_OPCODES.some(([first, last]) => opcode >= first && opcode <= last)) {
    reporter.fail('bad-attribute', `the opcode ${opcode} cannot stand among a function's instructions`, call)
  }
  const known = findInCatalog('opcode', opcode)
  if (known === undefined || (known.name === '') === (call.type.kind === 'void')) return
  const advice =
    known.name === '' ? "gives no value, so it must return 'void'" : "gives a value, so it cannot be 'void'"
  reporter.fail('bad-attribute', `'${call.callee.name}' has the opcode ${opcode}, which ${advice}`, call)
}

function checkResult({ reporter }: Lowering, call: CallExpression): void {
  const { type } = call
  if (!holdsObjects(type) || (type.kind === 'object' && type.traits.family === 'accelerationStructure')) return
  const message = `inline SPIR-V cannot give a '${typeName(type)}'; give a 'vk::SpirvOpaqueType', and use that inline too`
  reporter.fail('unsupported', message, call)
}

function passingOf(parameter: Variable): Passing {
  if (findAttribute(parameter, 'vk::ext_literal')) return 'literal'
  return findAttribute(parameter, 'vk::ext_reference') ? 'reference' : 'value'
}

function lowerOperand(context: Lowering, argument: Expression, parameter: Variable): Instruction {
  const { places, builder } = context
  const { type } = parameter
  addRequirements(context, parameter.attributes)
  if (type.kind === 'array' && holdsObjects(type)) {
    context.reporter.fail('unsupported', 'inline SPIR-V takes one resource, not an array of them', argument)
  }
  const isHandle = type.kind === 'object' && !isBlockObject(type.traits)
  if (passingOf(parameter) === 'reference' && !isHandle) return addressOf(context, lowerPlace(context, argument))
  const value = places.converted(lowerPlace(context, argument), type).load()
  if (type.kind !== 'pointer') return value
  return addressOf(context, places.bufferElement(value, type.target, builder.constants.int(0)))
}

/** What is in no memory of its own, such as a constant, gets a variable. */
function addressOf({ places, reporter, builder }: Lowering, place: Place): Instruction {
  const address = place.address()
  if (address !== undefined) return address
  if (!place.isImmutable && place.memory !== undefined) {
    reporter.fail('bad-argument', "'vk::ext_reference' needs one piece of memory, which this is not", builder.at)
  }
  const copy = places.temporary(place.type)
  copy.store(place.load())
  return copy.pointer
}

function emitUnary(context: Lowering, opcode: KnownOpcode, type: ir.Type, operand: Instruction): Instruction {
  return emitInline(context, type, [operand], { opcode, set: undefined, passings: ['value'], decorations: [] })
}

/** A `vk::BufferPointer` is a pointer to SPIR-V, and an address to the rest of the IR. */
function addressFrom(
  context: Lowering,
  { target }: PointerType,
  operands: Instruction[],
  data: InlineInstruction,
): Instruction {
  const storageClass = { kind: 'literal', type: ir.U32, value: KnownStorageClass.PhysicalStorageBuffer } as const
  const pointee = context.types.inMemory(target.element)
  const type = context.module.types.inline(KnownOpcode.TypePointer, [storageClass, pointee], 8)
  return emitUnary(context, KnownOpcode.ConvertPtrToU, ir.U64, emitInline(context, type, operands, data))
}

/** A struct or an array within a buffer has another type than its value, so loading or storing one converts it. */
function emitThroughLayout(
  context: Lowering,
  type: ir.Type,
  operands: Instruction[],
  data: InlineInstruction,
): Instruction {
  const [pointer, value] = operands
  const pointee = data.set === undefined && pointer !== undefined ? pointeeOf(pointer) : undefined
  if (pointee?.kind !== 'struct' && pointee?.kind !== 'array') return emitInline(context, type, operands, data)
  if (data.opcode === KnownOpcode.Load && pointee !== type) {
    return emitUnary(context, KnownOpcode.CopyLogical, type, emitInline(context, pointee, operands, data))
  }
  if (data.opcode === KnownOpcode.Store && value !== undefined && pointee !== value.type) {
    operands[1] = emitUnary(context, KnownOpcode.CopyLogical, pointee, value)
  }
  return emitInline(context, type, operands, data)
}

function pointeeOf({ type, space }: Instruction): ir.InlineType['operands'][number] | undefined {
  if (space !== Space.None) return type
  return type.kind === 'inline' && type.opcode === KnownOpcode.TypePointer ? type.operands[1] : undefined
}

/** These have an interface or a layout, which their own declarations give them. */
const DECLARED_OTHERWISE: Partial<Record<KnownStorageClass, string>> = {
  [KnownStorageClass.UniformConstant]: 'a resource',
  [KnownStorageClass.Input]: "a parameter of the entry point, or with 'vk::ext_builtin_input'",
  [KnownStorageClass.Uniform]: "a 'cbuffer'",
  [KnownStorageClass.Output]: "a parameter of the entry point, or with 'vk::ext_builtin_output'",
  [KnownStorageClass.PushConstant]: "a struct with 'vk::push_constant'",
  [KnownStorageClass.StorageBuffer]: 'a structured buffer',
  [KnownStorageClass.PhysicalStorageBuffer]: "a 'vk::BufferPointer'",
}

/** Undefined where the variable has no `vk::ext_storage_class`, or one that it would be in anyway. */
export function placeInStorageClass(context: Lowering, variable: Variable): Place | undefined {
  const attribute = findAttribute(variable, 'vk::ext_storage_class')
  const storageClass = attribute?.arguments[0] as KnownStorageClass
  const isPlain = storageClass === KnownStorageClass.Function || storageClass === KnownStorageClass.Private
  if (attribute === undefined || isPlain) return undefined
  const { name, type, start } = variable
  const advice = DECLARED_OTHERWISE[storageClass] ?? (holdsObjects(type) ? 'a resource' : undefined)
  if (advice !== undefined) context.reporter.fail('bad-attribute', `declare '${name}' as ${advice}`, attribute)
  if (storageClass !== KnownStorageClass.Workgroup && !mayBeOfExtension(storageClass))
    context.reporter.fail('bad-attribute', `Vulkan has no variables in the storage class ${storageClass}`, attribute)
  if (variable.initializer !== undefined && variable.storage !== 'local') {
    context.reporter.fail('bad-initializer', `'${name}' cannot have an initializer in its storage class`, variable)
  }
  context.requireSpirv(INLINE_SPIRV, attribute)
  addRequirements(context, variable.attributes)
  const space = storageClass === KnownStorageClass.Workgroup ? Space.Workgroup : Space.Numbered
  const global = context.module.addGlobal(name, context.irType(type), space, start)
  global.storageClass = storageClass
  global.decorations = decorationsOf(context, variable.attributes)
  return (context.variablePlaces[variable.id] = context.places.pointer(global.pointer, type))
}
