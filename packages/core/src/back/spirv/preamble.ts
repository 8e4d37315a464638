/** What opens a module. It is written last, once the code has shown what it needs. */
import type { Stage } from '../../api/options.ts'
import type { Capability } from './features.ts'
import {
  AddressingModel,
  CAPABILITIES,
  EXECUTION_MODES,
  ExecutionModel,
  MemoryModel,
  Opcode,
} from './numbers.generated.ts'
import { hasWorkgroups } from './survey.ts'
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

/** Adds what follows from the stage and from the source's attributes. */
export function requireStage(writer: Writer): void {
  const { features, module } = writer
  const { modes } = features
  features.require('Shader')
  features.require(STAGES[module.stage][1])
  if (module.stage === 'fragment') modes.set('OriginUpperLeft', [])
  if (hasWorkgroups(module.stage)) modes.set('LocalSize', module.workgroupSize ?? [1, 1, 1])
  if (module.stage === 'geometry') modes.set('Invocations', [1])
  for (const { name, operands } of module.modes) modes.set(name, operands)
  if (writer.survey.needsInterlock && !module.modes.some(({ name }) => name.includes('Interlock'))) {
    modes.set('PixelInterlockOrderedEXT', [])
  }
}

export function writePreamble(writer: Writer): void {
  const { features, module } = writer
  const [section] = writer.sections
  writer.at = module.entry.at
  for (const name of features.modes.keys()) requireMode(writer, name)

  for (const capability of features.capabilities) section.emit(Opcode.Capability, CAPABILITIES[capability][0])
  for (const extension of features.extensions) {
    section.emit(Opcode.Extension)
    section.addString(extension)
  }
  for (const [name, id] of writer.instructionSets) {
    section.emit(Opcode.ExtInstImport, id)
    section.addString(name)
  }
  section.emit(Opcode.MemoryModel, AddressingModel.Logical, MemoryModel.GLSL450)

  const entry = writer.functionId(module.entry)
  writer.checkLimit(module.entry.name.length, "characters in an entry point's name")
  section.emit(Opcode.EntryPoint, STAGES[module.stage][0], entry)
  section.addString(module.entry.name)
  for (const id of writer.interfaceIds) section.add(id)
  for (const [name, operands] of features.modes) {
    section.emit(Opcode.ExecutionMode, entry, EXECUTION_MODES[name][0])
    for (const operand of operands) section.add(operand)
  }
}

function requireMode(writer: Writer, name: string): void {
  if (!Object.hasOwn(EXECUTION_MODES, name)) writer.fail('unsupported', `the execution mode '${name}' is not supported`)
  const [, capability, extension] = EXECUTION_MODES[name]
  if (capability !== undefined) writer.features.require(capability)
  if (extension !== undefined) writer.features.extensions.add(extension)
}
