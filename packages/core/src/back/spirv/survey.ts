/** What has to be known about the whole module before its first instruction is written. */
import type { SpirvOptions, Stage } from '../../api/options.ts'
import type { Position } from '../../diagnostics/span.ts'
import type { Instruction, Module, Resource } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { rootOf, visitByOp, visitorsByOp } from '../../ir/walk.ts'
import { derivesAfterDiscard } from '../../passes/derivatives-after-discard.ts'
import { inlineVersions, needsVulkanMemoryModel } from './inline-requirements.ts'
import { isExtensionAllowed } from './target.ts'

export interface Survey {
  /** The lowest minor version that can express the module, and what asks for it. */
  minor: number
  reason: string
  at: Position
  /** Ending the invocation at a `discard` would change the meaning, or be illegal there. */
  needsDemotion: boolean
  discardCount: number
  needsInterlock: boolean
  hasStreams: boolean
  hasVulkanMemoryModel: boolean
  writesToAddresses: boolean
  /** The resources, and the counters, that something stores to. */
  readonly written: Set<Resource>
  /** The instructions that may need a feature of the device, depending on their types. */
  readonly featureUsers: Instruction[]
}

const RAY_STAGES: readonly Stage[] = ['raygeneration', 'intersection', 'anyhit', 'closesthit', 'miss', 'callable']

export function isRayStage(stage: Stage): boolean {
  return RAY_STAGES.includes(stage)
}

export function hasWorkgroups(stage: Stage): boolean {
  return stage === 'compute' || stage === 'mesh' || stage === 'amplification'
}

export function surveyModule(module: Module, options: SpirvOptions): Survey {
  const { stage, entry } = module
  const survey: Survey = {
    minor: 0,
    reason: '',
    at: entry.at,
    needsDemotion: false,
    discardCount: 0,
    needsInterlock: false,
    hasStreams: false,
    hasVulkanMemoryModel: module.inline !== undefined && needsVulkanMemoryModel(module.inline),
    writesToAddresses: false,
    written: new Set(),
    featureUsers: [],
  }
  if (stage === 'mesh' || stage === 'amplification' || isRayStage(stage)) {
    raiseVersion(survey, 4, `the ${stage} stage`, entry.at)
  }
  for (const [minor, at] of module.inline === undefined ? [] : inlineVersions(module.inline)) {
    raiseVersion(survey, minor, 'this inline SPIR-V', at)
  }
  for (const { binding, pointer } of module.globals) {
    if (binding === undefined) continue
    if (binding.builtin?.includes('Subgroup')) raiseVersion(survey, 3, 'a wave operation', pointer.at)
    if (binding.perPrimitive) raiseVersion(survey, 4, 'a per-primitive value', pointer.at)
    if (binding.stream) survey.hasStreams = true
  }
  for (const { body } of module.functions) visitByOp(body, NOTES, survey)
  survey.needsInterlock &&= stage === 'fragment'
  // An invocation has to reach the end of its critical section.
  survey.needsDemotion ||= survey.needsInterlock
  if (survey.discardCount > 0 && isExtensionAllowed(options, 'SPV_EXT_demote_to_helper_invocation')) {
    survey.needsDemotion ||= derivesAfterDiscard(module)
  }
  return survey
}

const NOTES = visitorsByOp<Survey>({
  [Op.Subgroup]: noteSubgroup,
  [Op.Store]: noteWrite,
  [Op.Inline]: noteInline,
  [Op.ImageWrite]: noteWrite,
  [Op.Atomic]: noteAtomic,
  [Op.ImageAtomic]: noteAtomic,
  [Op.ReadClock]: (survey, instruction) => survey.featureUsers.push(instruction),
  [Op.Ray]: noteRayTracing,
  [Op.RayQueryGet]: noteRayTracing,
  [Op.IsHelperInvocation]: (survey) => (survey.needsDemotion = true),
  [Op.Discard]: noteDiscard,
  [Op.Resource]: (survey, { data }) => (survey.needsInterlock ||= (data as Resource).isRasterizerOrdered),
  [Op.EmitVertex]: noteStream,
  [Op.EndPrimitive]: noteStream,
  [Op.Loop]: noteLoop,
})

function noteSubgroup(survey: Survey, instruction: Instruction): void {
  raiseVersion(survey, 3, 'a wave operation', instruction.at)
  survey.featureUsers.push(instruction)
}

function noteWrite(survey: Survey, { operands }: Instruction): void {
  noteWriteTo(survey, rootOf(operands[0]))
}

/** Nothing is known of what it does, so it may write to whatever can be written. */
function noteInline(survey: Survey, { operands }: Instruction): void {
  for (const root of operands.map(rootOf)) {
    const handle = root.op === Op.Contents ? root.operands[0] : root
    if (handle.op !== Op.Resource || (handle.data as Resource).isWritable) noteWriteTo(survey, root)
  }
}

function noteWriteTo(survey: Survey, root: Instruction): void {
  const { written } = survey
  if (root.op === Op.Dereference) survey.writesToAddresses = true
  else if (root.op === Op.Resource) written.add(root.data as Resource)
  else if (root.op === Op.Contents) written.add(root.operands[0].data as Resource)
  else if (root.op === Op.Counter) written.add((root.operands[0].data as Resource).counter!)
}

function noteAtomic(survey: Survey, instruction: Instruction): void {
  noteWrite(survey, instruction)
  survey.featureUsers.push(instruction)
}

function noteRayTracing(survey: Survey, { at }: Instruction): void {
  raiseVersion(survey, 4, 'ray tracing', at)
}

function noteDiscard(survey: Survey): void {
  survey.discardCount++
}

function noteStream(survey: Survey, { data }: Instruction): void {
  survey.hasStreams ||= (data as number) > 0
}

/** Nothing may end the invocation within a continuing block. */
function noteLoop(survey: Survey, { blocks: [condition, body, continuing] }: Instruction): void {
  visitByOp(condition, NOTES, survey)
  visitByOp(body, NOTES, survey)
  const { discardCount } = survey
  visitByOp(continuing, NOTES, survey)
  survey.needsDemotion ||= survey.discardCount > discardCount
}

function raiseVersion(survey: Survey, minor: number, reason: string, at: Position): void {
  if (minor <= survey.minor) return
  survey.minor = minor
  survey.reason = reason
  survey.at = at
}
