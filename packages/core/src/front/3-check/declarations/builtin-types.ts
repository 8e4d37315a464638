/** The types that need no declaration, with their template arguments. */
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import {
  isFlagTypeName,
  numericTypeNamed,
  UNSUPPORTED_TYPES,
  VULKAN_TEMPLATES,
  with16Bits,
} from '../../../hlsl/types/names.ts'
import { FLOAT, type NumericType, UINT } from '../../../hlsl/types/numeric.ts'
import { type ObjectFamily, type ObjectTraits, objectTraitsByName } from '../../../hlsl/types/objects.ts'
import { builtinStruct, isBuiltinStructName } from '../../../hlsl/types/structs.ts'
import {
  ERROR,
  holdsObjects,
  holdsSpirvTypes,
  leafCount,
  sameType,
  STRING,
  type Type,
  typeName,
  VOID,
} from '../../../hlsl/types/types.ts'
import { DECLTYPE } from '../../2-parse/lookahead.ts'
import type { Name, TemplateArgument } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { builtinSpelling, withinVulkanNamespace } from '../names.ts'
import type { QualifiedType } from '../scope.ts'
import { resolveTemplateArgument, resolveTemplateArguments } from '../templates/template-arguments.ts'
import { resolvePointerType } from '../vulkan/addresses.ts'
import { resolveSpirvType } from '../vulkan/spirv-types.ts'
import { requireValueType, UNKNOWN_TYPE, unqualified, withMajorness } from './type-syntax.ts'
import { truthType, typeOfOperand } from './type-traits.ts'

export function resolveBuiltinType(checker: Checker, name: Name): QualifiedType | undefined {
  const text = builtinSpelling(name)
  const known = checker.numericTypes.get(text)
  if (known !== undefined) return known
  const type = builtinType(checker, name, text)
  if (type === undefined) {
    const qualified = withinVulkanNamespace(checker, name)
    return qualified && resolveBuiltinType(checker, qualified)
  }
  const resolved = unqualified(type)
  if (type === numericTypeNamed(text)) checker.numericTypes.set(text, resolved)
  return resolved
}

const DX9_TYPES: Record<string, string> = {
  sampler: 'sampler2D',
  Texture: 'Texture2D',
  texture1D: 'Texture1D',
  texture3D: 'Texture3D',
  textureCUBE: 'TextureCube',
}

function builtinType(checker: Checker, name: Name, text: string): Type | undefined {
  const numeric = numericTypeNamed(text)
  if (numeric !== undefined) return numericType(checker, name, numeric)
  const traits = objectTraitsByName().get(
    checker.options.dx9 && Object.hasOwn(DX9_TYPES, text) ? DX9_TYPES[text] : text,
  )
  if (traits !== undefined) return objectType(checker, name, text, traits)
  switch (text) {
    case 'void':
      return VOID
    case 'string':
      return STRING
    case DECLTYPE:
      return name.templateArguments && typeOfOperand(checker, name.templateArguments[0])
    case 'std::true_type':
    case 'std::false_type':
      return truthType(checker, text === 'std::true_type')
    case 'std::is_same':
      return hasArgumentCount(checker, name, 2, 2) ? sameness(checker, name.templateArguments!) : ERROR
    case 'vector':
    case 'matrix':
      return shapedType(checker, name)
    case 'InputPatch':
    case 'OutputPatch':
      return patchType(checker, name, text)
  }
  if (text === 'vk::BufferPointer') return resolvePointerType(checker, name) ?? ERROR
  if (VULKAN_TEMPLATES.includes(text)) {
    const values = resolveTemplateArguments(checker, name)
    return values === undefined ? ERROR : resolveSpirvType(checker, text, name, values)
  }
  if (isBuiltinStructName(text)) return builtinStruct(text)
  if (isFlagTypeName(text)) return UINT
  const feature = UNSUPPORTED_TYPES.get(text)
  if (feature === undefined) return undefined
  return checker.error('unsupported', `'${text}' is not supported yet (${feature})`, name).type
}

function numericType(checker: Checker, name: Name, type: NumericType): Type {
  if (checker.options.enable16BitTypes) return with16Bits(type)
  if (type.bits !== 16) return type
  return checker.error('bad-type', `'${name.text}' needs the option 'enable16BitTypes'`, name).type
}

function typeArgument(checker: Checker, syntax: TemplateArgument): QualifiedType {
  const value = resolveTemplateArgument(checker, syntax)
  if (value?.kind === 'type') return value
  if (value !== undefined) checker.error('bad-template', 'expected a type here', syntax)
  return UNKNOWN_TYPE
}

function countArgument(checker: Checker, syntax: TemplateArgument, least: number, most: number): number | undefined {
  const value = resolveTemplateArgument(checker, syntax)
  if (value?.kind === 'constant' && value.value >= least && value.value <= most) return Math.trunc(Number(value.value))
  if (value !== undefined) checker.error('bad-template', `expected a number from ${least} to ${most} here`, syntax)
  return undefined
}

function hasArgumentCount(checker: Checker, name: Name, least: number, most: number): boolean {
  const count = name.templateArguments?.length ?? 0
  if (count >= least && count <= most) return true
  const expected = least === most ? `${least}` : `${least} to ${most}`
  checker.error('bad-template', `'${name.text}' takes ${expected} template arguments, but is given ${count}`, name)
  return false
}

function sameness(checker: Checker, [first, second]: readonly TemplateArgument[]): Type {
  return truthType(checker, sameType(typeArgument(checker, first).type, typeArgument(checker, second).type))
}

function shapedType(checker: Checker, name: Name): Type {
  const isMatrix = name.text === 'matrix'
  if (!hasArgumentCount(checker, name, 0, isMatrix ? 3 : 2)) return ERROR
  const [scalarSyntax, firstSyntax, secondSyntax] = name.templateArguments ?? []
  const scalar = scalarSyntax === undefined ? FLOAT : typeArgument(checker, scalarSyntax).type
  const first = firstSyntax === undefined ? 4 : countArgument(checker, firstSyntax, 1, 4)
  const second = secondSyntax === undefined ? 4 : countArgument(checker, secondSyntax, 1, 4)
  if (scalar.kind === 'error' || first === undefined || second === undefined) return ERROR
  if (scalar.kind !== 'numeric' || scalar.shape !== 'scalar') {
    return checker.error('bad-type', `a ${name.text} holds scalars, not '${typeName(scalar)}'`, scalarSyntax).type
  }
  return isMatrix ? scalar.matrix(first, second) : scalar.vector(first)
}

const MOST_CONTROL_POINTS = 32

function patchType(checker: Checker, name: Name, patch: 'InputPatch' | 'OutputPatch'): Type {
  if (!hasArgumentCount(checker, name, 2, 2)) return ERROR
  const [elementSyntax, lengthSyntax] = name.templateArguments!
  const element = typeArgument(checker, elementSyntax).type
  const length = countArgument(checker, lengthSyntax, 1, MOST_CONTROL_POINTS)
  if (element.kind === 'error' || length === undefined) return ERROR
  return requireValueType(checker, element, 'a control point', name) ? { kind: 'array', element, length, patch } : ERROR
}

/** The least and the most template arguments of each family. */
const ARGUMENT_COUNTS: Record<ObjectFamily, [number, number]> = {
  texture: [0, 2],
  sampler: [0, 0],
  structuredBuffer: [1, 1],
  byteBuffer: [0, 0],
  constantBuffer: [1, 1],
  textureBuffer: [1, 1],
  stream: [1, 1],
  accelerationStructure: [0, 0],
  rayQuery: [1, 2],
  heapEntry: [0, 0],
}

function objectType(checker: Checker, name: Name, text: string, traits: ObjectTraits): Type {
  const { family } = traits
  if (!hasArgumentCount(checker, name, ARGUMENT_COUNTS[family][0], ARGUMENT_COUNTS[family][1])) return ERROR
  const [first, second] = name.templateArguments ?? []
  const countSyntax = family === 'rayQuery' ? first : second
  const count = countSyntax === undefined ? 0 : countArgument(checker, countSyntax, 0, 0xffffffff)
  let element: Type = family === 'texture' ? FLOAT.vector(4) : VOID
  let elementModifiers = Modifier.None
  if (first !== undefined && family !== 'rayQuery') {
    const argument = typeArgument(checker, first)
    element = argument.type
    elementModifiers = first.kind === 'type' ? withMajorness(checker, argument.modifiers, first) : argument.modifiers
    if (element.kind === 'error' || !requireValueType(checker, element, `the element of '${text}'`, first)) return ERROR
    const fault = elementFault(family, element)
    if (fault !== undefined)
      return checker.error('bad-type', `'${text}' ${fault}, not '${typeName(element)}'`, first).type
  }
  return count === undefined ? ERROR : { kind: 'object', name: text, traits, element, elementModifiers, count }
}

function elementFault(family: ObjectFamily, element: Type): string | undefined {
  const isOpaque = element.kind === 'spirv' && element.size === 0
  if (holdsObjects(element) || isOpaque || (family === 'texture' && holdsSpirvTypes(element))) return 'holds plain data'
  if (family === 'texture' && (leafCount(element) < 1 || leafCount(element) > 4)) return 'holds one to four scalars'
  if ((family === 'constantBuffer' || family === 'textureBuffer') && element.kind !== 'struct') return 'holds a struct'
  return undefined
}
