/** Writes the instructions, types and decorations that the source spells out by number. */
import type { InlineDecoration, InlineInstruction } from '../../ir/inline-spirv.ts'
import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import type { Scalar } from '../../ir/payloads.ts'
import * as ir from '../../ir/types.ts'
import { usePhysicalAddresses } from './addresses.ts'
import { addLiteral } from './constants.ts'
import { Opcode, StorageClass } from './numbers.generated.ts'
import { handlePointer } from './resources.ts'
import type { Section } from './section.ts'
import type { Writer } from './writer.ts'

export function writeInline(writer: Writer, instruction: Instruction): void {
  const { opcode, set, passings, decorations } = instruction.data as InlineInstruction
  const operands = instruction.operands.map((operand, i) => operandOf(writer, operand, passings[i]))
  const hasResult = set !== undefined || instruction.type !== ir.VOID
  const result = hasResult ? [writer.types.id(instruction.type), writer.id(instruction)] : []
  if (set !== undefined) {
    requireInstructionSet(writer, set)
    emit(writer.code, Opcode.ExtInst, [...result, writer.instructionSet(set), opcode, ...operands])
  } else {
    const isConstant = opcode >= Opcode.ConstantTrue && opcode <= Opcode.SpecConstantOp
    emit(isConstant ? writer.declarations : writer.code, opcode, [...result, ...operands])
  }
  if (hasResult) decorateInline(writer, writer.id(instruction), decorations)
}

/** An id, or a number that is written out. */
type Operand = number | Pick<ir.InlineTypeConstant, 'type' | 'value'>

function operandOf(writer: Writer, given: Instruction, passing: InlineInstruction['passings'][number]): Operand {
  const operand = writer.values.resolve(given)
  if (passing === 'type') return writer.types.id(operand.type)
  if (passing === 'literal') {
    if (operand.op !== Op.Constant)
      writer.fail('not-constant', "an argument for 'vk::ext_literal' must be a constant scalar")
    return { type: operand.type as ir.ScalarType, value: operand.data as Scalar }
  }
  const wantsPointer = operand.op === Op.Resource && (passing === 'reference' || operand.type.kind === 'buffer')
  return wantsPointer ? handlePointer(writer, operand) : writer.id(operand)
}

function emit(section: Section, opcode: number, operands: readonly Operand[]): void {
  section.emit(opcode)
  for (const operand of operands) {
    if (typeof operand === 'number') section.add(operand)
    else addLiteral(section, operand.type, operand.value)
  }
}

function requireInstructionSet({ features, minor }: Writer, set: string): void {
  if (set.startsWith('SPV_')) features.extensions.add(set)
  else if (set.startsWith('NonSemantic.') && minor < 6) features.extensions.add('SPV_KHR_non_semantic_info')
}

const NUMBER_TYPES = [ir.I16, ir.I32, ir.I64, ir.U16, ir.U32, ir.U64, ir.F16, ir.F32, ir.F64]

/** SPIR-V lets a module declare most types only once, so one that the writer has its own id for gets that id. */
export function declareInlineType(writer: Writer, { opcode, operands }: ir.InlineType): number {
  const { types, module } = writer
  const same = sameOwnType(opcode, operands)
  if (same !== undefined) return types.id(same)
  const words = operands.map((operand): Operand => {
    if (operand.kind === 'literal') return operand
    if ('value' in operand) return writer.constants.declare(module.constants.scalar(operand.type, operand.value))
    if (operand.kind === 'buffer') writer.fail('unsupported', 'a buffer cannot be an operand of a type')
    return operand.kind === 'image' ? types.image({ type: operand, format: 'Unknown' }) : types.id(operand)
  })
  const [first, second] = words
  if (opcode === Opcode.TypeSampledImage && typeof first === 'number') return types.sampledImage(first)
  if (opcode === Opcode.TypePointer && typeof first === 'object' && typeof second === 'number') {
    if (first.value === StorageClass.PhysicalStorageBuffer) usePhysicalAddresses(writer)
    return types.pointer(Number(first.value), second)
  }
  const key = words.map((word) => (typeof word === 'number' ? `%${word}` : word.value)).join()
  return types.intern(`inline ${opcode} ${key}`, () => {
    const id = writer.newId()
    emit(writer.declarations, opcode, [id, ...words])
    return id
  })
}

function sameOwnType(opcode: number, operands: ir.InlineType['operands']): ir.Type | undefined {
  const [first, second] = operands.map((operand) => ('value' in operand ? Number(operand.value) : operand))
  if (opcode === Opcode.TypeBool) return ir.BOOL
  if (opcode === Opcode.TypeVector && typeof first === 'object' && typeof second === 'number') {
    const element = first.kind === 'inline' ? sameOwnType(first.opcode, first.operands) : first
    return element?.kind === 'scalar' && second >= 2 && second <= 4 ? ir.vectorOf(element, second) : undefined
  }
  const isFloat = opcode === Opcode.TypeFloat && second === undefined
  if (!isFloat && opcode !== Opcode.TypeInt) return undefined
  const scalarClass = isFloat ? 'float' : second === 1 ? 'int' : 'uint'
  return NUMBER_TYPES.find((type) => type.bits === first && type.class === scalarClass)
}

const DECORATING_OPCODES: Record<InlineDecoration['form'], readonly [whole: Opcode, member: Opcode | undefined]> = {
  literal: [Opcode.Decorate, Opcode.MemberDecorate],
  id: [Opcode.DecorateId, undefined],
  string: [Opcode.DecorateString, Opcode.MemberDecorateString],
}

/** With `member`, `id` is a struct. */
export function decorateInline(
  writer: Writer,
  id: number,
  decorations: readonly InlineDecoration[] = [],
  member?: number,
): void {
  for (const { number, form, operands } of decorations) {
    const opcode = DECORATING_OPCODES[form][member === undefined ? 0 : 1]
    if (opcode === undefined) writer.fail('bad-attribute', "a member cannot have 'vk::ext_decorate_id'")
    writer.decorations.emit(opcode, id, member, number)
    for (const operand of operands) {
      if (typeof operand === 'string') writer.decorations.addString(operand)
      else writer.decorations.add(form === 'id' ? writer.constants.uint(operand) : operand)
    }
  }
}
