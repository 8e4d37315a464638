import { type Instruction, type IrFunction, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import type { ControlHint, SwitchCases } from '../../ir/payloads.ts'
import { type ScalarType, VOID } from '../../ir/types.ts'
import { type BasicBlock, Exit, hostOf } from './basic-block.ts'
import { addLiteral } from './constants.ts'
import { buildFlowGraph } from './flow.ts'
import { storageClassOf } from './globals.ts'
import { writeInstructions } from './instructions.ts'
import { removeDeadValues } from './liveness.ts'
import { mergeBlocks } from './merge-blocks.ts'
import { FunctionControl, LoopControl, Opcode, SelectionControl, StorageClass } from './numbers.generated.ts'
import type { Writer } from './writer.ts'

export function writeFunction(writer: Writer, definition: IrFunction, id: number): void {
  const { code } = writer
  const graph = buildFlowGraph(definition.body, writer)
  removeDeadValues(graph, writer.values, writer.optimize)
  mergeBlocks(graph)

  writer.at = definition.at
  writer.debugInfo?.markLine(writer, definition.at)
  writeSignature(writer, definition, id)
  writer.checkLimit(graph.variables.length, 'local variables in a function')
  const hasInterlock = writer.survey.needsInterlock && definition === writer.module.entry
  for (const block of graph.blocks) {
    if (block.host !== undefined) continue
    code.emit(Opcode.Label, labelOf(writer, block))
    writer.debugInfo?.forgetLine()
    if (block === graph.blocks[0]) {
      for (const variable of graph.variables) writeVariable(writer, variable)
      if (hasInterlock) code.emit(Opcode.BeginInvocationInterlockEXT)
    }
    if (writer.sampledImages.size > 0) writer.sampledImages.clear()
    for (let i = 0; i < block.phis.length; i++) writePhi(writer, block.phis[i], block.predecessors)
    writeInstructions(writer, block.instructions)
    if (hasInterlock && block.exit === Exit.Leave) code.emit(Opcode.EndInvocationInterlockEXT)
    if (block.source !== undefined) writer.debugInfo?.markLine(writer, block.source.at)
    writeMerge(writer, block)
    writeExit(writer, block, definition)
  }
  code.emit(Opcode.FunctionEnd)
  writer.debugInfo?.forgetLine()
}

function labelOf(writer: Writer, block: BasicBlock): number {
  return (hostOf(block).label ||= writer.newId())
}

function writeSignature(writer: Writer, { name, parameters, returnType }: IrFunction, id: number): void {
  const { types, code } = writer
  writer.checkLimit(parameters.length, 'parameters in a function')
  const result = types.id(returnType)
  const parameterTypes = parameters.map((parameter) => {
    const type = types.id(parameter.type)
    return parameter.space === Space.None ? type : types.pointer(storageClassOf(parameter), type)
  })
  writer.name(id, name)
  code.emit(Opcode.Function, result, id, FunctionControl.None, types.function(result, parameterTypes))
  parameters.forEach((parameter, i) => {
    code.emit(Opcode.FunctionParameter, parameterTypes[i], writer.id(parameter))
    if (!writer.optimize) writer.name(writer.id(parameter), parameter.name)
  })
}

function writeVariable(writer: Writer, variable: Instruction): void {
  const { types } = writer
  if (variable.at >= 0) writer.at = variable.at
  const type = types.pointer(StorageClass.Function, types.id(variable.type))
  writer.code.emit(Opcode.Variable, type, writer.id(variable), StorageClass.Function)
  if (!writer.optimize) writer.name(writer.id(variable), variable.name)
}

function writePhi(writer: Writer, phi: Instruction, predecessors: readonly BasicBlock[]): void {
  writer.checkLimit(predecessors.length, 'paths that meet at one point')
  writer.define(phi, Opcode.Phi)
  for (let i = 0; i < predecessors.length; i++) {
    writer.code.add(writer.id(phi.operands[i]))
    writer.code.add(labelOf(writer, predecessors[i]))
  }
}

const LOOP_CONTROLS: Partial<Record<ControlHint, LoopControl>> = {
  unroll: LoopControl.Unroll,
  loop: LoopControl.DontUnroll,
}
const SELECTION_CONTROLS: Partial<Record<ControlHint, SelectionControl>> = {
  flatten: SelectionControl.Flatten,
  branch: SelectionControl.DontFlatten,
}

function writeMerge(writer: Writer, { construct, merge, continueTarget }: BasicBlock): void {
  if (construct === undefined) return
  const hint = construct.op === Op.Switch ? (construct.data as SwitchCases).hint : (construct.data as ControlHint)
  const end = labelOf(writer, merge!)
  if (continueTarget === undefined) {
    writer.code.emit(Opcode.SelectionMerge, end, SELECTION_CONTROLS[hint] ?? SelectionControl.None)
  } else {
    const control = LOOP_CONTROLS[typeof hint === 'number' ? 'unroll' : hint] ?? LoopControl.None
    writer.code.emit(Opcode.LoopMerge, end, labelOf(writer, continueTarget), control)
  }
}

function writeExit(writer: Writer, { exit, source, targets }: BasicBlock, definition: IrFunction): void {
  const { code } = writer
  switch (exit) {
    case Exit.Branch:
      return code.emit(Opcode.Branch, labelOf(writer, targets[0]))
    case Exit.Conditional: {
      const condition = writer.id(source!.operands[0])
      return code.emit(Opcode.BranchConditional, condition, labelOf(writer, targets[0]), labelOf(writer, targets[1]))
    }
    case Exit.Switch:
      return writeSwitch(writer, source!, targets)
    case Exit.Leave:
      if (source === undefined) return code.emit(definition.returnType === VOID ? Opcode.Return : Opcode.Unreachable)
      code.emit(leavingOpcode(source))
      return writer.addOperands(source.operands)
    case Exit.Unreachable:
      return code.emit(Opcode.Unreachable)
  }
}

function leavingOpcode({ op, operands }: Instruction): Opcode {
  switch (op) {
    case Op.Discard:
      return Opcode.Kill
    case Op.EmitMeshTasks:
      return Opcode.EmitMeshTasksEXT
    case Op.IgnoreIntersection:
      return Opcode.IgnoreIntersectionKHR
    case Op.TerminateRay:
      return Opcode.TerminateRayKHR
    default:
      return operands.length > 0 ? Opcode.ReturnValue : Opcode.Return
  }
}

function writeSwitch(writer: Writer, source: Instruction, targets: BasicBlock[]): void {
  const { code } = writer
  const { values } = source.data as SwitchCases
  const [selector] = source.operands
  writer.at = source.at
  writer.checkLimit(values.flat().length, 'cases in a switch')
  const fallback = labelOf(writer, targets[values.length])
  code.emit(Opcode.Switch, writer.id(selector), fallback)
  for (let i = 0; i < values.length; i++) {
    const label = labelOf(writer, targets[i])
    if (label === fallback) continue
    for (const value of values[i]) {
      addLiteral(code, selector.type as ScalarType, value)
      code.add(label)
    }
  }
}
