/**
 * Writes legalised IR as SPIR-V for Vulkan, without changing the IR.
 *
 * Each function becomes basic blocks in SSA form (flow.ts), loses its dead values (liveness.ts) and its needless
 * blocks (merge-blocks.ts), and is then written (functions.ts). All else is declared when the code first uses it.
 */
import type { CompileOptions } from '../../api/options.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import { type BackEnd, type BackEndInput, PLAIN_LOWERING } from '../../ir/back-end.ts'
import { Space } from '../../ir/module.ts'
import { deviceFeaturesOf } from './device-features.ts'
import { robustFeatures } from '../../passes/guards/robust-features.ts'
import { writeFunction } from './functions.ts'
import { requireModes, requireStage, writePreamble } from './preamble.ts'
import { declareCounters, decorateForReflection } from './reflect-decorations.ts'
import { declaredResource } from './resources.ts'
import { surveyModule } from './survey.ts'
import { checkTarget, chooseVersion } from './target.ts'
import { reflectWorkgroupSize, refuseSharedSize } from './workgroup-size.ts'
import { Writer } from './writer.ts'

export interface SpirvModule {
  words: Uint32Array
  capabilities: string[]
  extensions: string[]
  deviceFeatures: string[]
}

const MAGIC_NUMBER = 0x07230203
const HEADER_WORDS = 5

export const spirvBackEnd: BackEnd = {
  isAskedFor: ({ spirv = true }) => spirv,
  lowering: PLAIN_LOWERING,
  takesOptimizedIr: true,
  write(input) {
    const { reflection, options, reporter } = input
    const { words, capabilities, extensions, deviceFeatures } = writeSpirv([input], options, reporter)
    reflection.capabilities = capabilities
    reflectWorkgroupSize(input.module, reflection)
    reflection.extensions = extensions
    reflection.vulkan.features =
      options.guards === false ? deviceFeatures : [...deviceFeatures, ...robustFeatures(input.module)].sort()
    return { spirv: words }
  },
}

export type SpirvEntryPoint = Pick<BackEndInput, 'module' | 'reflected'>

/** With several entry points it is a library, in which each has functions and variables of its own. */
export function writeSpirv(
  entryPoints: readonly SpirvEntryPoint[],
  options: CompileOptions,
  reporter: Reporter,
): SpirvModule {
  const surveys = entryPoints.map(({ module }) => surveyModule(module, options))
  const minor = Math.max(...surveys.map((survey) => chooseVersion(survey, options, reporter)))
  // A module has one memory model, and a size from specialization constants holds for all its entry points.
  if (surveys.some((survey) => survey.hasVulkanMemoryModel))
    for (const survey of surveys) survey.hasVulkanMemoryModel = true
  refuseSharedSize(
    entryPoints.map(({ module }) => module),
    reporter,
  )
  const writers: Writer[] = []
  entryPoints.forEach(({ module, reflected }, i) => {
    writers.push(new Writer(module, reporter, surveys[i], minor, options, writers.at(-1)))
    writeCode(writers[i], reflected)
  })
  writePreamble(writers)
  const writer = writers.at(-1)!
  writer.checkLimit(writer.bound, 'values in a shader')

  const { capabilities, otherCapabilities, extensions } = writer.features
  return {
    words: assemble(writer),
    capabilities: [...capabilities, ...otherCapabilities.keys()],
    extensions: [...extensions],
    deviceFeatures: [...new Set(writers.flatMap(deviceFeaturesOf))],
  }
}

function writeCode(writer: Writer, reflected: SpirvEntryPoint['reflected']): void {
  const { module, options } = writer
  writer.debugInfo?.declareFiles(writer)
  requireStage(writer)
  writer.functionId(module.entry)
  for (const { pointer } of module.globals) {
    if (pointer.space === Space.Input || pointer.space === Space.Output) writer.id(pointer)
  }
  if (options.reflectDecorations) declareCounters(writer, reflected)
  // Each call adds its callee to the map, and the loop reaches those too.
  for (const [definition, id] of writer.functions) writeFunction(writer, definition, id)
  if (options.preserveBindings) {
    for (const resource of module.resources.flatMap((each) => [each, each.counter ?? each])) {
      if (reflected.has(resource.point)) declaredResource(writer, resource)
    }
  }
  if (options.reflectDecorations) decorateForReflection(writer, reflected)
  requireModes(writer)
  checkTarget(writer)
}

function assemble({ sections, minor, bound }: Writer): Uint32Array {
  const words = new Uint32Array(sections.reduce((sum, section) => sum + section.length, HEADER_WORDS))
  words[0] = MAGIC_NUMBER
  words[1] = (1 << 16) | (minor << 8)
  words[3] = bound
  let offset = HEADER_WORDS
  for (const section of sections) {
    section.copyTo(words, offset)
    offset += section.length
    section.clear()
  }
  return words
}
