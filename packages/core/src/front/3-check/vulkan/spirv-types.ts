/** The types of inline SPIR-V. One that HLSL has a type for, such as a ray query, becomes that type. */
import { concrete } from '../../../hlsl/types/numeric.ts'
import { createStruct, NONE, NOWHERE } from '../../../hlsl/types/structs.ts'
import {
  arrayOf,
  ERROR,
  findAttribute,
  holdsObjects,
  numericOf,
  plainObject,
  type SpirvConstant,
  type SpirvType,
  type Type,
} from '../../../hlsl/types/types.ts'
import { KnownOpcode } from '../../../ir/inline-spirv.ts'
import { toScalar } from '../../../ir/scalars.ts'
import type { Name } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { requireConstant } from '../expressions/constants.ts'
import { memberScope } from '../names.ts'
import type { TemplateValue } from '../scope.ts'
import { describeInstance, keyOf } from '../templates/template-arguments.ts'
import type { CallExpression, FunctionDefinition } from '../tree.ts'

/** What one run of the checker knows of them. */
export interface SpirvTypes {
  /** By their template and its arguments. */
  readonly instances: Map<string, Type>
  /** What each was made from, for deduction. A `SpirvType` goes by its operands, which its aliases share. */
  readonly arguments: Map<object, TemplateValue[]>
  /** The value that each `vk::integral_constant` and `vk::Literal` stands for. */
  readonly constants: Map<Type, SpirvConstant>
  /** By the number that `vk::ext_type_def` gives each. */
  readonly defined: Map<number, Type>
}

const OBJECTS: Partial<Record<KnownOpcode, string>> = {
  [KnownOpcode.TypeSampler]: 'SamplerState',
  [KnownOpcode.TypeRayQuery]: 'RayQuery',
  [KnownOpcode.TypeAccelerationStructure]: 'RaytracingAccelerationStructure',
}

export function resolveSpirvType(checker: Checker, template: string, name: Name, values: TemplateValue[]): Type {
  const { instances } = checker.spirvTypes
  const key = `${template} ${keyOf(checker, values)} ${values.map((each) => each.kind === 'constant' && numericOf(each.type)!.id)}`
  const type = instances.get(key) ?? create(checker, template, describeInstance(template, values), values)
  if (typeof type === 'string') return checker.error('bad-template', `'${template}' takes ${type}`, name).type
  instances.set(key, type)
  if (type.kind === 'spirv' && template !== 'vk::ext_result_id') checker.spirvTypes.arguments.set(type.operands, values)
  else if (checker.spirvTypes.constants.has(type)) checker.spirvTypes.arguments.set(type, values)
  return type
}

/** A string says what the template takes instead. */
function create(checker: Checker, template: string, name: string, values: TemplateValue[]): Type | string {
  const [first, second] = values
  switch (template) {
    case 'vk::integral_constant': {
      const scalar = first?.kind === 'type' ? numericOf(first.type) : undefined
      if (values.length !== 2 || scalar?.shape !== 'scalar' || second.kind !== 'constant') {
        return 'a scalar type and a value of it'
      }
      return constantType(checker, name, { kind: 'constant', type: scalar, value: toScalar(scalar, second.value) })
    }
    case 'vk::Literal': {
      const constant = first?.kind === 'type' ? checker.spirvTypes.constants.get(first.type) : undefined
      if (values.length !== 1 || constant === undefined) return "one 'vk::integral_constant'"
      return constantType(checker, name, { ...constant, kind: 'literal' })
    }
    case 'vk::ext_result_id':
      return values.length === 1 && first.kind === 'type' ? first.type : 'one type'
    case 'vk::ext_type': {
      const defined = first?.kind === 'constant' ? checker.spirvTypes.defined.get(Number(first.value)) : undefined
      return defined ?? "the number of a type that 'vk::ext_type_def' has declared"
    }
    default:
      return spelledType(checker, name, values, template === 'vk::SpirvType')
  }
}

function constantType(checker: Checker, name: string, constant: SpirvConstant): Type {
  const struct = createStruct(name, NOWHERE)
  struct.isComplete = true
  memberScope(checker, struct).setValue('value', { ...constant, kind: 'constant' })
  checker.spirvTypes.constants.set(struct, constant)
  return struct
}

function spelledType(checker: Checker, name: string, values: TemplateValue[], hasSize: boolean): Type | string {
  const count = hasSize ? 3 : 1
  const numbers = values.slice(0, count).map((value) => (value.kind === 'constant' ? Number(value.value) : NaN))
  const [opcode, size = 0, alignment = 1] = numbers
  const operands = values.slice(count).flatMap((value) => operandOf(checker, value) ?? [])
  const isValid = numbers.length === count && numbers.every((number) => number === number >>> 0 && number <= 0xffff)
  if (!isValid || operands.length < values.length - count) {
    return `${hasSize ? 'an opcode, a size and an alignment' : 'an opcode'}, then types and constants`
  }
  // A number needs its own bytes, whatever the source says.
  const isNumber = hasSize && (opcode === KnownOpcode.TypeInt || opcode === KnownOpcode.TypeFloat)
  const least = isNumber && operands[0]?.kind === 'literal' ? Math.ceil(Number(operands[0].value) / 8) : 0
  const type: SpirvType = {
    kind: 'spirv',
    name,
    opcode,
    size: Math.max(size, least),
    alignment: Math.max(alignment, least, 1),
    operands,
    attributes: NONE,
  }
  return nativeType(type) ?? type
}

function operandOf(checker: Checker, value: TemplateValue): Type | SpirvConstant | undefined {
  if (value.kind === 'type') return checker.spirvTypes.constants.get(value.type) ?? value.type
  if (value.kind === 'template') return undefined
  return { kind: 'constant', type: concrete(numericOf(value.type)!), value: value.value }
}

function nativeType({ opcode, operands: [element, length] }: SpirvType): Type | undefined {
  const object = OBJECTS[opcode as KnownOpcode]
  if (object !== undefined) return plainObject(object)
  if (element === undefined || 'value' in element || !holdsObjects(element)) return undefined
  if (opcode === KnownOpcode.TypeRuntimeArray) return arrayOf(element, 0)
  const isArray = opcode === KnownOpcode.TypeArray && length?.kind === 'constant' && length.value > 0
  return isArray ? arrayOf(element, Number(length.value)) : undefined
}

/** A function with `vk::ext_type_def` declares a type, whose operands are the arguments of its first call. */
export function declareDefinedType(checker: Checker, definition: FunctionDefinition): void {
  const attribute = findAttribute(definition, 'vk::ext_type_def')
  if (attribute === undefined) return
  const [number, opcode] = attribute.arguments as number[]
  const name = `vk::ext_type<${number}>`
  const type: SpirvType = {
    kind: 'spirv',
    name,
    opcode,
    size: 0,
    alignment: 1,
    operands: [],
    attributes: definition.attributes,
  }
  if (!checker.spirvTypes.defined.has(number)) checker.spirvTypes.defined.set(number, nativeType(type) ?? type)
}

export function defineTypeByCall(checker: Checker, { callee, arguments: values }: CallExpression): void {
  const number = findAttribute(callee, 'vk::ext_type_def')?.arguments[0]
  const type = checker.spirvTypes.defined.get(number as number) ?? ERROR
  if (type.kind !== 'spirv' || type.operands.length > 0) return
  callee.parameters.forEach((parameter, i) => {
    const scalar = numericOf(parameter.type)
    if (scalar === undefined || findAttribute(parameter, 'vk::ext_reference')) return type.operands.push(parameter.type)
    const kind = findAttribute(parameter, 'vk::ext_literal') ? 'literal' : 'constant'
    type.operands.push({ kind, type: scalar, value: requireConstant(checker, values[i], "a type's operand") ?? 0 })
  })
}
