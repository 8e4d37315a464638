import type { WebgpuBinding } from '../../api/reflection.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Module, Resource } from '../../ir/module.ts'
import { removeDeadCode } from '../../passes/dead-code.ts'
import { inlineEntryFunction } from '../text/inline-entry.ts'
import { chooseElements } from '../text/resource-arrays.ts'
import { removeTemporaries } from '../text/temporaries.ts'
import { raiseMemory } from './buffers/memory.ts'
import { raiseTexelBuffers } from './buffers/texel-buffers.ts'
import { printModule } from './print/index.ts'
import { makeBarriersUniform } from './raise/barriers.ts'
import { deferNonFiniteInitializers, guardConstantExpressions } from './raise/constant-expressions.ts'
import { applyIdioms } from './raise/idioms.ts'
import { raiseOperations } from './raise/operations.ts'
import { bindStageVariables } from './raise/stage-variables.ts'
import { declareHandles } from './raise/textures.ts'
import { zeroUnreadInputs } from './raise/unread-inputs.ts'
import { joinLeaves, returnSourceStruct } from './raise/whole-values.ts'
import { checkStage, checkSupport } from './support.ts'
import { Target } from './target.ts'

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
  removeDeadCode(module, 'values')
  checkSupport(target)

  // From what the IR can say to what WGSL can.
  deferNonFiniteInitializers(target)
  makeBarriersUniform(target)
  if (chooseElements(target)) removeDeadCode(module, 'values')
  raiseMemory(target, raiseTexelBuffers(target))
  raiseOperations(target, declareHandles(target))
  bindStageVariables(target)

  // From what WGSL can say to what a person would.
  removeTemporaries(target)
  joinLeaves(target)
  returnSourceStruct(target)

  applyIdioms(target)
  removeDeadCode(module, 'values')
  guardConstantExpressions(target)

  const text = printModule(target)
  return { text, bindings: target.bindings, features: [...target.deviceFeatures].sort() }
}
