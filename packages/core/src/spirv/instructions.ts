/** Writes any instruction that stands within a basic block. */
import type { Instruction, IrFunction } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import type { Barrier } from '../ir/payloads.ts'
import { writeArithmetic, writeConvert, writeSelect } from './arithmetic.ts'
import { writeConstruct, writeExtract, writeInsert, writeShuffle } from './composites.ts'
import { writeDerivative, writeInterpolate } from './derivatives.ts'
import { writeImageQuery, writeSample, writeTexelLoad, writeTexelStore } from './images.ts'
import { writeAccessChain, writeArrayLength, writeAtomic, writeBarrier, writeImageAtomic } from './memory.ts'
import { Opcode, Scope } from './numbers.generated.ts'
import { writeRayOperation } from './rays.ts'
import { writeHandle } from './resources.ts'
import { writeSubgroup } from './subgroups.ts'
import type { Writer } from './writer.ts'

const DEBUG_PRINTF = 1

export function writeInstruction(writer: Writer, instruction: Instruction): void {
  const { code, features } = writer
  const { operands, data } = instruction
  switch (instruction.op) {
    case Op.Access:
    case Op.Counter:
      return writeAccessChain(writer, instruction)
    case Op.Resource:
      return writeHandle(writer, instruction)
    case Op.ArrayLength:
      return writeArrayLength(writer, instruction)
    case Op.Load:
      return writer.define(instruction, Opcode.Load, writer.id(operands[0]))
    case Op.Store:
      return code.emit(Opcode.Store, writer.id(operands[0]), writer.id(operands[1]))
    case Op.Atomic:
      return writeAtomic(writer, instruction)
    case Op.ImageAtomic:
      return writeImageAtomic(writer, instruction)
    case Op.Barrier:
      return writeBarrier(writer, data as Barrier)

    case Op.Construct:
      return writeConstruct(writer, instruction)
    case Op.Extract:
      return writeExtract(writer, instruction)
    case Op.Insert:
      return writeInsert(writer, instruction)
    case Op.Shuffle:
      return writeShuffle(writer, instruction)
    case Op.Convert:
      return writeConvert(writer, instruction)
    case Op.Select:
      return writeSelect(writer, instruction)

    case Op.ImageSize:
    case Op.ImageLevels:
    case Op.ImageSamples:
    case Op.ImageQueryLod:
      return writeImageQuery(writer, instruction)
    case Op.ImageFetch:
    case Op.ImageRead:
      return writeTexelLoad(writer, instruction)
    case Op.ImageSample:
    case Op.ImageSampleExplicit:
    case Op.ImageGather:
      return writeSample(writer, instruction)
    case Op.ImageWrite:
      return writeTexelStore(writer, instruction)
    case Op.IsResident:
      features.require('SparseResidency')
      return writer.define(instruction, Opcode.ImageSparseTexelsResident, writer.id(operands[0]))

    case Op.Derivative:
      return writeDerivative(writer, instruction)
    case Op.Interpolate:
      return writeInterpolate(writer, instruction)
    case Op.IsHelperInvocation:
      features.require('DemoteToHelperInvocation')
      // SPIR-V 1.6 took in the rest of this extension, but not this instruction.
      features.extensions.add('SPV_EXT_demote_to_helper_invocation')
      return writer.define(instruction, Opcode.IsHelperInvocationEXT)
    case Op.Discard:
      features.require('DemoteToHelperInvocation')
      return code.emit(Opcode.DemoteToHelperInvocation)
    case Op.Subgroup:
      return writeSubgroup(writer, instruction)
    case Op.Ray:
    case Op.RayQueryGet:
      return writeRayOperation(writer, instruction)
    case Op.ReadClock:
      return writeReadClock(writer, instruction)
    case Op.Call:
      writer.define(instruction, Opcode.FunctionCall, writer.functionId(data as IrFunction))
      return writer.addOperands(operands)
    case Op.Printf:
      return writePrintf(writer, instruction)
    case Op.EmitVertex:
      return writeToStream(writer, data as number, Opcode.EmitVertex, Opcode.EmitStreamVertex)
    case Op.EndPrimitive:
      return writeToStream(writer, data as number, Opcode.EndPrimitive, Opcode.EndStreamPrimitive)
    case Op.SetMeshOutputs:
      return code.emit(Opcode.SetMeshOutputsEXT, writer.id(operands[0]), writer.id(operands[1]))
    default:
      return writeArithmetic(writer, instruction)
  }
}

function writeReadClock(writer: Writer, instruction: Instruction): void {
  const scope = instruction.data === 'device' ? Scope.Device : Scope.Subgroup
  writer.features.require('ShaderClockKHR')
  writer.define(instruction, Opcode.ReadClockKHR, writer.constants.uint(scope))
}

function writePrintf(writer: Writer, instruction: Instruction): void {
  const format = instruction.data as string
  writer.checkLimit(format.length, 'characters in a string')
  writer.checkLimit(instruction.operands.length, 'arguments in a call of printf')
  if (writer.minor < 6) writer.features.extensions.add('SPV_KHR_non_semantic_info')
  const text = writer.newId()
  writer.strings.emit(Opcode.String, text)
  writer.strings.addString(format.split('\0', 1)[0])
  writer.define(instruction, Opcode.ExtInst, writer.instructionSet('NonSemantic.DebugPrintf'), DEBUG_PRINTF, text)
  writer.addOperands(instruction.operands)
}

function writeToStream(writer: Writer, stream: number, plain: Opcode, withStream: Opcode): void {
  if (!writer.survey.hasStreams) return writer.code.emit(plain)
  writer.features.require('GeometryStreams')
  writer.code.emit(withStream, writer.constants.uint(stream))
}
