/** The attributes of inline SPIR-V. Those that say what another attribute says become that one, for the reflection's sake. */
import { resolved } from '../../../hlsl/builtins/rows.ts'
import { addRequirements } from '../../../hlsl/emit/inline-spirv.ts'
import { type Attribute, VOID } from '../../../hlsl/types/types.ts'
import { findInCatalog, mayBeOfExtension } from '../../../ir/spirv-catalog.ts'
import type { Checker } from '../checker.ts'
import type { Expression } from '../tree.ts'

interface Form {
  /** A letter for each argument: `n` for a whole number, and `s` for a string. */
  readonly pattern: RegExp
  readonly description: string
}

const NOTHING: Form = { pattern: /^$/, description: 'no arguments' }
const NUMBER: Form = { pattern: /^n$/, description: 'one number' }
const NUMBERS: Form = { pattern: /^n+$/, description: 'one or more numbers' }

const FORMS: Record<string, Form> = {
  'vk::aliased_pointer': NOTHING,
  'vk::ext_builtin_input': NUMBER,
  'vk::ext_builtin_output': NUMBER,
  'vk::ext_capability': NUMBER,
  'vk::ext_decorate': NUMBERS,
  'vk::ext_decorate_id': NUMBERS,
  'vk::ext_decorate_string': { pattern: /^ns+$/, description: 'a number, then strings' },
  'vk::ext_extension': { pattern: /^s$/, description: 'one string' },
  'vk::ext_instruction': { pattern: /^ns?$/, description: 'an opcode, and perhaps the name of an instruction set' },
  'vk::ext_literal': NOTHING,
  'vk::ext_reference': NOTHING,
  'vk::ext_storage_class': NUMBER,
  'vk::ext_type_def': { pattern: /^nn$/, description: 'a number for the type, and an opcode' },
  'vk::spvexecutionmode': NUMBER,
}

/** By the name of a decoration. */
const EQUIVALENTS: Record<string, string | undefined> = {
  Binding: 'vk::binding',
  BuiltIn: 'vk::ext_builtin',
  Component: 'vk::component',
  DescriptorSet: 'vk::set',
  Index: 'vk::index',
  InputAttachmentIndex: 'vk::input_attachment_index',
  Location: 'vk::location',
  Offset: 'vk::offset',
}

export function isInlineSpirvAttribute(name: string): boolean {
  return Object.hasOwn(FORMS, name)
}

/** A builtin's number becomes its name. Undefined where a fault was reported. */
export function checkInlineSpirvAttribute(checker: Checker, attribute: Attribute): Attribute | undefined {
  const { name, arguments: given } = attribute
  const { pattern, description } = FORMS[name]
  const letters = given.map((value) => (typeof value === 'string' ? 's' : value === value >>> 0 ? 'n' : '?'))
  if (!pattern.test(letters.join(''))) {
    return void checker.error('bad-attribute', `'${name}' takes ${description}`, attribute)
  }
  if (name === 'vk::ext_capability' && !findInCatalog('capability', given[0]) && !mayBeOfExtension(Number(given[0]))) {
    return void checker.error('bad-attribute', `Vulkan has no capability with the number ${given[0]}`, attribute)
  }
  const equivalent =
    name === 'vk::ext_decorate' ? EQUIVALENTS[findInCatalog('decoration', given[0])?.name ?? ''] : undefined
  const plain = equivalent === undefined ? attribute : { ...attribute, name: equivalent, arguments: given.slice(1) }
  if (!plain.name.startsWith('vk::ext_builtin')) return plain
  const builtin = findInCatalog('builtin', plain.arguments[0])
  if (builtin !== undefined) return { ...plain, arguments: [builtin.name] }
  return void checker.error('bad-attribute', `Vulkan has no builtin with the number ${plain.arguments[0]}`, attribute)
}

/** The expression of a statement, after asking for the capabilities and extensions that the statement names. */
export function withRequirements(attributes: readonly Attribute[], expression: Expression): Expression {
  const { type, start, end } = expression
  const builtin = resolved('vk::ext_capability', VOID, [], (context) => void addRequirements(context, attributes))
  const left: Expression = { kind: 'builtinCall', type: VOID, start, end, builtin, object: undefined, arguments: [] }
  return { kind: 'comma', type, start, end, left, right: expression }
}
