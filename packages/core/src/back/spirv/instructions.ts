/** Writes any instruction that stands within a basic block. */
import type { Instruction, IrFunction } from '../../ir/module.ts'
import { Op, OP_COUNT } from '../../ir/ops.ts'
import type { Barrier } from '../../ir/payloads.ts'
import { denseTable } from '../../lists.ts'
import { writeDereference } from './addresses.ts'
import { writeArithmetic, writeConvert, writeSelect } from './arithmetic.ts'
import { writeConstruct, writeExtract, writeInsert, writeShuffle } from './composites.ts'
import { writeDerivative, writeInterpolate } from './derivatives.ts'
import { writeImageQuery, writeSample, writeTexelLoad, writeTexelStore } from './images.ts'
import { writeInline } from './inline.ts'
import { writeLoad, writeStore } from './memory-access.ts'
import { writeAccessChain, writeArrayLength, writeAtomic, writeBarrier, writeImageAtomic } from './memory.ts'
import { Opcode, Scope } from './numbers.generated.ts'
import { writeRayOperation } from './rays.ts'
import { writeHandle } from './resources.ts'
import { writeSubgroup } from './subgroups.ts'
import type { Writer } from './writer.ts'

const DEBUG_PRINTF = 1

const WRITERS = denseTable<(writer: Writer, instruction: Instruction) => void>(OP_COUNT, writeArithmetic, {
  [Op.Access]: writeAccessChain,
  [Op.Counter]: writeAccessChain,
  [Op.Resource]: writeHandle,
  [Op.ArrayLength]: writeArrayLength,
  [Op.Dereference]: writeDereference,
  [Op.Load]: writeLoad,
  [Op.Store]: writeStore,
  [Op.Atomic]: writeAtomic,
  [Op.ImageAtomic]: writeImageAtomic,
  [Op.Barrier]: (writer, { data }) => writeBarrier(writer, data as Barrier),

  [Op.Construct]: writeConstruct,
  [Op.Extract]: writeExtract,
  [Op.Insert]: writeInsert,
  [Op.Shuffle]: writeShuffle,
  [Op.Convert]: writeConvert,
  [Op.Select]: writeSelect,

  [Op.ImageSize]: writeImageQuery,
  [Op.ImageLevels]: writeImageQuery,
  [Op.ImageSamples]: writeImageQuery,
  [Op.ImageQueryLod]: writeImageQuery,
  [Op.ImageFetch]: writeTexelLoad,
  [Op.ImageRead]: writeTexelLoad,
  [Op.ImageSample]: writeSample,
  [Op.ImageSampleExplicit]: writeSample,
  [Op.ImageGather]: writeSample,
  [Op.ImageWrite]: writeTexelStore,
  [Op.IsResident]: writeIsResident,

  [Op.Derivative]: writeDerivative,
  [Op.Interpolate]: writeInterpolate,
  [Op.IsHelperInvocation]: writeIsHelperInvocation,
  [Op.Discard]: writeDemotion,
  [Op.Subgroup]: writeSubgroup,
  [Op.Ray]: writeRayOperation,
  [Op.RayQueryGet]: writeRayOperation,
  [Op.ReadClock]: writeReadClock,
  [Op.Call]: writeCall,
  [Op.Inline]: writeInline,
  [Op.Printf]: writePrintf,
  [Op.EmitVertex]: (writer, { data }) =>
    writeToStream(writer, data as number, Opcode.EmitVertex, Opcode.EmitStreamVertex),
  [Op.EndPrimitive]: (writer, { data }) =>
    writeToStream(writer, data as number, Opcode.EndPrimitive, Opcode.EndStreamPrimitive),
  [Op.SetMeshOutputs]: (writer, { operands }) =>
    writer.code.emit(Opcode.SetMeshOutputsEXT, writer.id(operands[0]), writer.id(operands[1])),
})

export function writeInstructions(writer: Writer, instructions: readonly Instruction[]): void {
  for (let i = 0; i < instructions.length; i++) {
    const instruction = instructions[i]
    if (instruction.at >= 0) writer.at = instruction.at
    writer.debugInfo?.markLine(writer, instruction.at)
    WRITERS[instruction.op](writer, instruction)
  }
}

function writeIsResident(writer: Writer, instruction: Instruction): void {
  writer.features.require('SparseResidency')
  writer.define(instruction, Opcode.ImageSparseTexelsResident, writer.id(instruction.operands[0]))
}

function writeIsHelperInvocation(writer: Writer, instruction: Instruction): void {
  writer.features.require('DemoteToHelperInvocation')
  // SPIR-V 1.6 took in the rest of this extension, but not this instruction.
  writer.features.extensions.add('SPV_EXT_demote_to_helper_invocation')
  writer.define(instruction, Opcode.IsHelperInvocationEXT)
}

function writeDemotion(writer: Writer): void {
  writer.features.require('DemoteToHelperInvocation')
  writer.code.emit(Opcode.DemoteToHelperInvocation)
}

function writeCall(writer: Writer, call: Instruction): void {
  writer.define(call, Opcode.FunctionCall, writer.functionId(call.data as IrFunction))
  writer.addOperands(call.operands)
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
