/** What opens a module. It is written last, once the code has shown what it needs. */
import type { Stage } from '../../api/options.ts'
import type { Capability } from './features.ts'
import { requireInline, writeInlineModes } from './inline-requirements.ts'
import {
  AddressingModel,
  CAPABILITIES,
  EXECUTION_MODES,
  ExecutionModel,
  MemoryModel,
  Opcode,
} from './numbers.generated.ts'
import { hasWorkgroups } from './survey.ts'
import { declareSpecializedSize, defaultWorkgroupSize } from './workgroup-size.ts'
import type { Writer } from './writer.ts'

const STAGES: Record<Stage, readonly [ExecutionModel, Capability]> = {
  vertex: [ExecutionModel.Vertex, 'Shader'],
  fragment: [ExecutionModel.Fragment, 'Shader'],
  compute: [ExecutionModel.GLCompute, 'Shader'],
  geometry: [ExecutionModel.Geometry, 'Geometry'],
  hull: [ExecutionModel.TessellationControl, 'Tessellation'],
  domain: [ExecutionModel.TessellationEvaluation, 'Tessellation'],
  mesh: [ExecutionModel.MeshEXT, 'MeshShadingEXT'],
  amplification: [ExecutionModel.TaskEXT, 'MeshShadingEXT'],
  raygeneration: [ExecutionModel.RayGenerationKHR, 'RayTracingKHR'],
  intersection: [ExecutionModel.IntersectionKHR, 'RayTracingKHR'],
  anyhit: [ExecutionModel.AnyHitKHR, 'RayTracingKHR'],
  closesthit: [ExecutionModel.ClosestHitKHR, 'RayTracingKHR'],
  miss: [ExecutionModel.MissKHR, 'RayTracingKHR'],
  callable: [ExecutionModel.CallableKHR, 'RayTracingKHR'],
}

const FLOAT_BITS = 32

/** Adds what follows from the stage, the source's attributes and the options. */
export function requireStage(writer: Writer): void {
  const { features, module } = writer
  const { modes } = features
  features.require('Shader')
  features.require(STAGES[module.stage][1])
  if (module.stage === 'fragment') modes.set('OriginUpperLeft', [])
  if (hasWorkgroups(module.stage)) modes.set('LocalSize', defaultWorkgroupSize(module))
  declareSpecializedSize(writer)
  if (module.stage === 'geometry') modes.set('Invocations', [1])
  for (const { name, operands } of module.modes) modes.set(name, operands)
  const { ieeeStrict, denormals, maximalReconvergence } = writer.options
  if (ieeeStrict) modes.set('SignedZeroInfNanPreserve', [FLOAT_BITS])
  if (denormals !== undefined) modes.set(denormals === 'flush' ? 'DenormFlushToZero' : 'DenormPreserve', [FLOAT_BITS])
  if (maximalReconvergence) modes.set('MaximallyReconvergesKHR', [])
  if (writer.survey.needsInterlock && !module.modes.some(({ name }) => name.includes('Interlock'))) {
    modes.set('PixelInterlockOrderedEXT', [])
  }
}

export function requireModes(writer: Writer): void {
  const { entry, inline } = writer.module
  writer.at = entry.at
  if (inline !== undefined) requireInline(writer, inline)
  if (writer.survey.hasVulkanMemoryModel) writer.features.require('VulkanMemoryModel')
  for (const name of writer.features.modes.keys()) requireMode(writer, name)
}

export function writePreamble(writers: readonly Writer[]): void {
  const [writer] = writers
  const { features } = writer
  const [section] = writer.sections
  for (const capability of features.capabilities) section.emit(Opcode.Capability, CAPABILITIES[capability][0])
  for (const number of features.otherCapabilities.values()) section.emit(Opcode.Capability, number)
  for (const extension of features.extensions) {
    section.emit(Opcode.Extension)
    section.addString(extension)
  }
  for (const [name, id] of writer.instructionSets) {
    section.emit(Opcode.ExtInstImport, id)
    section.addString(name)
  }
  section.emit(
    Opcode.MemoryModel,
    features.has('PhysicalStorageBufferAddresses') ? AddressingModel.PhysicalStorageBuffer64 : AddressingModel.Logical,
    writer.survey.hasVulkanMemoryModel ? MemoryModel.Vulkan : MemoryModel.GLSL450,
  )
  for (const each of writers) writeEntryPoint(each)
  for (const each of writers) writeModes(each)
}

function writeEntryPoint(writer: Writer): void {
  const {
    module,
    options,
    sections: [section],
  } = writer
  const name = options.entryPointName ?? module.entry.name
  writer.checkLimit(name.length, "characters in an entry point's name")
  section.emit(Opcode.EntryPoint, STAGES[module.stage][0], writer.functionId(module.entry))
  section.addString(name)
  for (const id of writer.interfaceIds) section.add(id)
}

function writeModes(writer: Writer): void {
  const [section] = writer.sections
  for (const [name, operands] of writer.features.modes) {
    section.emit(Opcode.ExecutionMode, writer.functionId(writer.module.entry), EXECUTION_MODES[name][0])
    for (const operand of operands) section.add(operand)
  }
  const { inline } = writer.module
  if (inline !== undefined) writeInlineModes(writer, section, inline)
}

function requireMode(writer: Writer, name: string): void {
  if (!Object.hasOwn(EXECUTION_MODES, name)) writer.fail('unsupported', `the execution mode '${name}' is not supported`)
  const [, capability, extension] = EXECUTION_MODES[name]
  if (capability !== undefined) writer.features.require(capability)
  if (extension !== undefined) writer.features.extensions.add(extension)
}
