import type { BackEnd } from '../../ir/back-end.ts'
import { removeDeadCode } from '../../passes/dead-code.ts'
import { embedStage } from '../text/embedded/index.ts'
import { applyIdioms } from '../text/idioms.ts'
import { inlineEntryFunction } from '../text/inline-entry.ts'
import { chooseElements } from '../text/resource-arrays.ts'
import { removeTemporaries } from '../text/temporaries.ts'
import { sizeUnboundedArrays } from '../text/unbounded-arrays.ts'
import { zeroUnreadInputs } from '../text/unread-inputs.ts'
import { dropResources } from '../text/unused-resources.ts'
import { joinLeaves } from '../text/whole-values.ts'
import { raiseMemory } from './buffers/memory.ts'
import { raiseTexelBuffers } from './buffers/texel-buffers.ts'
import { deviceLimits } from './device-limits.ts'
import { printModule } from './print/index.ts'
import { makeBarriersUniform } from './raise/barriers.ts'
import { deferNonFiniteInitializers, guardConstantExpressions } from './raise/constant-expressions.ts'
import { replaceMissingTypes } from './raise/missing-types.ts'
import { raiseOperations } from './raise/operations.ts'
import { assumeResident } from './raise/residency.ts'
import { returnSourceStruct } from './raise/result-struct.ts'
import { saturateIdiom } from './raise/saturate.ts'
import { isCoreInput } from './raise/stage-builtins.ts'
import { bindStageVariables } from './raise/stage-variables.ts'
import { declareHandles } from './raise/textures.ts'
import { declareUnusedOverrides } from './raise/unused-overrides.ts'
import { checkStage, checkSupport, refuseScalar } from './support.ts'
import { Target } from './target.ts'
import { variableNames } from './variable-names.ts'

export const wgslBackEnd: BackEnd = {
  isAskedFor: ({ wgsl = false }) => wgsl,
  lowering: { target: 'wgsl', keepsVariables: true, needsImageFormats: true },
  takesOptimizedIr: false,
  write({ module, unused, reflection, reflected, options, reporter }) {
    dropResources(module, unused)
    declareUnusedOverrides(module, reflection.specConstants)
    const target = new Target(module, reporter)
    target.isMapped = options.sourceMap === true
    const isEmbedded = options.embedded === true && module.stage !== 'compute'
    if (!isEmbedded) sizeUnboundedArrays(module, reflection)
    raiseModule(target, isEmbedded ? () => embedStage(target, '.value') : undefined)
    const { text, names } = printModule(target)
    for (const [{ point }, entry] of target.bindings) {
      const resource = reflected.get(point)
      if (resource !== undefined) resource.webgpu = { ...entry, ...variableNames(entry, names) }
    }
    reflection.webgpu = { features: [...target.deviceFeatures].sort() }
    const limits = deviceLimits(module, reflection)
    if (limits !== undefined) reflection.webgpu.limits = limits
    if (target.embedder !== undefined) reflection.webgpu.embedding = target.embedder.embedding
    return { wgsl: text }
  },
}

/** Leaves the module ready to print. `embed` takes the place of binding the stage's variables. */
export function raiseModule(target: Target, embed: (() => void) | undefined): void {
  const { module } = target
  const isEmbedded = embed !== undefined
  checkStage(target)

  // Only what the shader needs is held against it.
  inlineEntryFunction(target)
  assumeResident(target)
  removeTemporaries(target)
  zeroUnreadInputs(target, (builtin) => isCoreInput(module.stage, builtin), isEmbedded)
  removeDeadCode(module, 'values')
  const missingScalars = checkSupport(target)
  // An engine declares the buffers of an embedded stage, with no types but WGSL's.
  if (isEmbedded) for (const [scalar, at] of missingScalars) refuseScalar(target, scalar, at)

  // From what the IR can say to what WGSL can.
  deferNonFiniteInitializers(target)
  makeBarriersUniform(target)
  embed?.()
  if (chooseElements(target)) removeDeadCode(module, 'values')
  raiseMemory(target, raiseTexelBuffers(target))
  if (missingScalars.size > 0) replaceMissingTypes(target)
  raiseOperations(target, declareHandles(target))
  if (!isEmbedded) bindStageVariables(target)

  // From what WGSL can say to what a person would.
  removeTemporaries(target)
  joinLeaves(target)
  if (!isEmbedded) returnSourceStruct(target)

  applyIdioms(target, (instruction) => saturateIdiom(target, instruction))
  removeDeadCode(module, 'values')
  guardConstantExpressions(target)
}
