import type { BackEnd } from '../../ir/back-end.ts'
import { removeDeadCode } from '../../passes/dead-code.ts'
import { embedStage } from '../text/embedded/index.ts'
import { applyIdioms } from '../text/idioms.ts'
import { inlineEntryFunction } from '../text/inline-entry.ts'
import { chooseElements } from '../text/resource-arrays.ts'
import { removeTemporaries } from '../text/temporaries.ts'
import { zeroUnreadInputs } from '../text/unread-inputs.ts'
import { dropResources } from '../text/unused-resources.ts'
import { joinLeaves } from '../text/whole-values.ts'
import { raiseBuffers } from './buffers/index.ts'
import { printModule } from './print/index.ts'
import { hideConstantIndices } from './raise/constant-indices.ts'
import { deferDiscards } from './raise/exits.ts'
import { raiseOperations } from './raise/operations.ts'
import { isFreeInput } from './raise/stage-builtins.ts'
import { bindStageVariables } from './raise/stage-variables.ts'
import { checkStage, checkSupport, isDrawingStage } from './support.ts'
import { Target } from './target.ts'

export const glslBackEnd: BackEnd = {
  isAskedFor: ({ glsl = false }) => glsl !== false,
  hasStage: isDrawingStage,
  lowering: { target: 'glsl', keepsVariables: true, needsImageFormats: false },
  takesOptimizedIr: false,
  write({ module, unused, reflection, options, reporter }) {
    dropResources(module, unused)
    const target = new Target(module, typeof options.glsl === 'object' ? options.glsl : {}, reporter)
    target.isMapped = options.sourceMap === true
    raiseModule(target, options.embedded === true ? () => embedStage(target, '') : undefined)
    const { text, parts } = printModule(target)
    reflection.glsl = { ...target.reflection, parts }
    if (target.embedder !== undefined)
      Object.assign(reflection.glsl, { samplers: [], embedding: target.embedder.embedding })
    return { glsl: text }
  },
}

/** Leaves the module ready to print. `embed` takes the place of binding the stage's variables. */
export function raiseModule(target: Target, embed: (() => void) | undefined): void {
  const { module } = target
  const isEmbedded = embed !== undefined
  checkStage(target)

  // Only what the shader needs is held against it.
  inlineEntryFunction(target)
  removeTemporaries(target)
  zeroUnreadInputs(target, (builtin) => isFreeInput(module.stage, builtin), isEmbedded)
  removeDeadCode(module, 'values')
  checkSupport(target)

  // From what the IR can say to what GLSL can. The stage variables are named first, as both stages must agree on them.
  deferDiscards(target)
  if (isEmbedded) embed()
  else bindStageVariables(target)
  if (chooseElements(target)) removeDeadCode(module, 'values')
  raiseBuffers(target)
  raiseOperations(target)

  // From what GLSL can say to what a person would.
  removeTemporaries(target)
  joinLeaves(target)
  applyIdioms(target)
  removeDeadCode(module, 'values')
  hideConstantIndices(target)
}
