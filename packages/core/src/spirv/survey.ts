/** What has to be known about the whole module before its first instruction is written. */
import type { SpirvVersion, Stage } from '../api/options.ts'
import type { Reporter } from '../diagnostics/reporter.ts'
import type { Position } from '../diagnostics/span.ts'
import type { Block, Module, Resource } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { derivesAfterDiscard } from './derivatives-after-discard.ts'

export interface Survey {
  /** The lowest minor version that can express the module, and what asks for it. */
  minor: number
  reason: string
  at: Position
  /** Ending the invocation at a `discard` would change the meaning, or be illegal there. */
  needsDemotion: boolean
  hasDiscard: boolean
  needsInterlock: boolean
  hasStreams: boolean
}

export function isRayStage(stage: Stage): boolean {
  return /^(raygeneration|intersection|anyhit|closesthit|miss|callable)$/.test(stage)
}

export function hasWorkgroups(stage: Stage): boolean {
  return stage === 'compute' || stage === 'mesh' || stage === 'amplification'
}

export function surveyModule(module: Module): Survey {
  const { stage, entry } = module
  const survey: Survey = {
    minor: 0,
    reason: '',
    at: entry.at,
    needsDemotion: false,
    hasDiscard: false,
    needsInterlock: false,
    hasStreams: false,
  }
  if (stage === 'mesh' || stage === 'amplification' || isRayStage(stage)) {
    raiseVersion(survey, 4, `the ${stage} stage`, entry.at)
  }
  for (const { binding, pointer } of module.globals) {
    if (binding === undefined) continue
    if (binding.builtin?.includes('Subgroup')) raiseVersion(survey, 3, 'a wave operation', pointer.at)
    if (binding.perPrimitive) raiseVersion(survey, 4, 'a per-primitive value', pointer.at)
    if (binding.stream) survey.hasStreams = true
  }
  for (const { body } of module.functions) surveyBlock(survey, body, false)
  survey.needsInterlock &&= stage === 'fragment'
  // An invocation has to reach the end of its critical section.
  survey.needsDemotion ||= survey.needsInterlock || (survey.hasDiscard && derivesAfterDiscard(module))
  return survey
}

function surveyBlock(survey: Survey, block: Block, isContinuing: boolean): void {
  for (let i = 0; i < block.length; i++) {
    const { op, data, blocks, at } = block[i]
    switch (op) {
      case Op.Subgroup:
        raiseVersion(survey, 3, 'a wave operation', at)
        break
      case Op.Ray:
      case Op.RayQueryGet:
        raiseVersion(survey, 4, 'ray tracing', at)
        break
      case Op.IsHelperInvocation:
        survey.needsDemotion = true
        break
      case Op.Discard:
        survey.hasDiscard = true
        survey.needsDemotion ||= isContinuing
        break
      case Op.Resource:
        survey.needsInterlock ||= (data as Resource).isRasterizerOrdered
        break
      case Op.EmitVertex:
      case Op.EndPrimitive:
        survey.hasStreams ||= (data as number) > 0
        break
      default:
        for (let j = 0; j < blocks.length; j++) {
          surveyBlock(survey, blocks[j], isContinuing || (op === Op.Loop && j === 2))
        }
    }
  }
}

function raiseVersion(survey: Survey, minor: number, reason: string, at: Position): void {
  if (minor <= survey.minor) return
  survey.minor = minor
  survey.reason = reason
  survey.at = at
}

/** The minor version to write. */
export function chooseVersion(survey: Survey, requested: SpirvVersion | undefined, reporter: Reporter): number {
  if (requested === undefined) return survey.minor
  const minor = Number(requested[2])
  if (minor >= survey.minor) return minor
  const advice = "raise 'spirvVersion' or leave it out"
  const message = `${survey.reason} needs SPIR-V 1.${survey.minor}, but the target is ${requested}; ${advice}`
  return reporter.fail('spirv-version', message, survey.at)
}
