import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { Opcode } from './numbers.generated.ts'
import type { Writer } from './writer.ts'

export function writeConstruct(writer: Writer, instruction: Instruction): void {
  const { type, operands } = instruction
  if (operands.length === 0) return writer.define(instruction, Opcode.CopyObject, writer.constants.null(type))
  if (type.kind === 'array') writer.checkLimit(operands.length, 'elements in an array value')
  writer.define(instruction, Opcode.CompositeConstruct)
  writer.addOperands(operands)
}

/** A chain of extracts is one instruction. */
export function writeExtract(writer: Writer, instruction: Instruction): void {
  writer.define(instruction, Opcode.CompositeExtract)
  addPath(writer, instruction, 1)
}

function addPath(writer: Writer, extract: Instruction, length: number): void {
  const composite = writer.values.resolve(extract.operands[0])
  if (composite.op === Op.Extract) {
    writer.checkLimit(length + 1, 'levels of indexing')
    addPath(writer, composite, length + 1)
  } else {
    writer.code.add(writer.id(composite))
  }
  writer.code.add(extract.data as number)
}

export function writeInsert(writer: Writer, instruction: Instruction): void {
  const { operands, data } = instruction
  writer.define(instruction, Opcode.CompositeInsert, writer.id(operands[1]), writer.id(operands[0]), data as number)
}

export function writeShuffle(writer: Writer, instruction: Instruction): void {
  const { operands } = instruction
  const components = instruction.data as readonly number[]
  writer.define(instruction, Opcode.VectorShuffle, writer.id(operands[0]), writer.id(operands[1]))
  for (let i = 0; i < components.length; i++) writer.code.add(components[i])
}
