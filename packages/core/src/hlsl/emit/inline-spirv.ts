/** What the attributes of inline SPIR-V ask of the module. The checker has seen to their arguments. */
import type { Position } from '../../diagnostics/span.ts'
import { type InlineDecoration, type InlineInstruction, InlineSpirv, KnownOpcode } from '../../ir/inline-spirv.ts'
import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { type CatalogKind, findInCatalog, mayBeOfExtension } from '../../ir/spirv-catalog.ts'
import type { Type } from '../../ir/types.ts'
import type { Attribute } from '../types/types.ts'
import type { EmitContext } from './context.ts'

export const INLINE_SPIRV = 'inline SPIR-V'

const DECORATION_FORMS: Record<string, InlineDecoration['form'] | undefined> = {
  'vk::ext_decorate': 'literal',
  'vk::ext_decorate_id': 'id',
  'vk::ext_decorate_string': 'string',
}

/** These change values, so they hold even for a variable that the optimiser takes away. */
enum LastingDecoration {
  NoContraction = 42,
  NonUniform = 5300,
}

export function inlineSpirvOf({ module }: EmitContext): InlineSpirv {
  return (module.inline ??= new InlineSpirv())
}

/** Notes that the module has an opcode, a mode or the like, so that it gets what that needs. */
export function useNumbered(context: EmitContext, kind: CatalogKind, key: number | string, at: Position): void {
  context.requireSpirv(INLINE_SPIRV, at)
  const entry = findInCatalog(kind, key)
  if (entry === undefined && !mayBeOfExtension(Number(key))) {
    context.reporter.fail('bad-attribute', `Vulkan has no ${kind} with the number ${key}`, at)
  }
  const { uses } = inlineSpirvOf(context)
  if (entry !== undefined && !uses.has(entry)) uses.set(entry, at)
}

/** For the attributes of whatever the entry point reaches. Other targets have no capabilities to declare. */
export function addRequirements(context: EmitContext, attributes: readonly Attribute[]): void {
  const { module } = context
  for (const { name, arguments: given, start } of attributes) {
    if (name === 'vk::ext_capability') inlineSpirvOf(context).capabilities.set(given[0] as number, start)
    else if (name === 'vk::ext_extension') inlineSpirvOf(context).extensions.set(given[0] as string, start)
    else if (name === 'vk::ext_decorate') {
      if (given[0] === LastingDecoration.NoContraction) module.preciseAt ??= start
      module.hasNonUniformIndices ||= given[0] === LastingDecoration.NonUniform
    }
  }
}

/** Undefined where there are none. */
export function decorationsOf(context: EmitContext, attributes: readonly Attribute[]): InlineDecoration[] | undefined {
  let decorations: InlineDecoration[] | undefined
  for (const { name, arguments: given, start } of attributes) {
    const form = DECORATION_FORMS[name]
    if (form === undefined) continue
    const number = given[0] as number
    useNumbered(context, 'decoration', number, start)
    if (form === 'id') useNumbered(context, 'opcode', KnownOpcode.DecorateId, start)
    if (form === 'string') useNumbered(context, 'opcode', KnownOpcode.DecorateString, start)
    decorations ??= []
    decorations.push({ number, form, operands: given.slice(1) })
  }
  return decorations
}

export function emitInline(
  context: EmitContext,
  type: Type,
  operands: Instruction[],
  data: InlineInstruction,
): Instruction {
  const { builder } = context
  // An extended instruction has a number of its own set, which the catalog does not list.
  useNumbered(context, 'opcode', data.set === undefined ? data.opcode : KnownOpcode.ExtInst, builder.at)
  inlineSpirvOf(context).hasInstructions = true
  return builder.append(Op.Inline, type, operands, data)
}
