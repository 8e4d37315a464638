import type { WebgpuBinding } from '../api/reflection.ts'
import type { Reporter } from '../diagnostics/reporter.ts'
import type { Module, Resource } from '../ir/module.ts'
import { makeBarriersUniform } from './barriers.ts'
import { deferNonFiniteInitializers, guardConstantExpressions } from './constant-expressions.ts'
import { removeDeadCode } from './dead-code.ts'
import { applyIdioms } from './idioms.ts'
import { inlineEntryFunction } from './inline-entry.ts'
import { raiseMemory } from './memory.ts'
import { raiseOperations } from './operations.ts'
import { printModule } from './print.ts'
import { chooseElements } from './resource-arrays.ts'
import { bindStageVariables } from './stage-variables.ts'
import { checkStage, checkSupport } from './support.ts'
import { Target } from './target.ts'
import { removeTemporaries } from './temporaries.ts'
import { raiseTexelBuffers } from './texel-buffers.ts'
import { declareHandles } from './textures.ts'
import { zeroUnreadInputs } from './unread-inputs.ts'
import { joinLeaves, returnSourceStruct } from './whole-values.ts'

export interface WgslOutput {
  text: string
  /** For every resource that WebGPU can express, used or not; counters and push constants too. */
  bindings: Map<Resource, WebgpuBinding>
  /** The `GPUFeatureName`s that the device must have. */
  features: string[]
}

/** Writes a legalised module as WGSL, rewriting it in place on the way. */
export function writeWgsl(module: Module, reporter: Reporter): WgslOutput {
  const target = new Target(module, reporter)
  checkStage(target)

  // Only what the shader needs is held against it.
  inlineEntryFunction(target)
  removeTemporaries(target)
  zeroUnreadInputs(target)
  removeDeadCode(module)
  checkSupport(target)

  // From what the IR can say to what WGSL can.
  deferNonFiniteInitializers(target)
  makeBarriersUniform(target)
  if (chooseElements(target)) removeDeadCode(module)
  raiseMemory(target, raiseTexelBuffers(target))
  raiseOperations(target, declareHandles(target))
  bindStageVariables(target)

  // From what WGSL can say to what a person would.
  removeTemporaries(target)
  joinLeaves(target)
  returnSourceStruct(target)

  applyIdioms(target)
  removeDeadCode(module)
  guardConstantExpressions(target)

  const text = printModule(target)
  return { text, bindings: target.bindings, features: [...target.deviceFeatures].sort() }
}
