/**
 * Writes legalised IR as SPIR-V for Vulkan, without changing the IR.
 *
 * Each function becomes basic blocks in SSA form (flow.ts), loses its dead values (liveness.ts) and its needless
 * blocks (merge-blocks.ts), and is then written (functions.ts). All else is declared when the code first uses it.
 */
import type { SpirvVersion } from '../../api/options.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import { type BackEnd, PLAIN_LOWERING } from '../../ir/back-end.ts'
import { type Module, Space } from '../../ir/module.ts'
import { deviceFeaturesOf } from './device-features.ts'
import { writeFunction } from './functions.ts'
import { requireStage, writePreamble } from './preamble.ts'
import { chooseVersion, surveyModule } from './survey.ts'
import { Writer } from './writer.ts'

export interface SpirvOptions {
  /** Else the lowest that the module needs. */
  spirvVersion?: SpirvVersion
  optimize: boolean
}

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
  write({ module, reflection, options, reporter }) {
    const { spirvVersion, optimize = true } = options
    const { words, capabilities, extensions, deviceFeatures } = writeSpirv(module, { spirvVersion, optimize }, reporter)
    reflection.capabilities = capabilities
    reflection.extensions = extensions
    reflection.vulkan.features = deviceFeatures
    return { spirv: words }
  },
}

export function writeSpirv(module: Module, options: SpirvOptions, reporter: Reporter): SpirvModule {
  const survey = surveyModule(module)
  const minor = chooseVersion(survey, options.spirvVersion, reporter)
  const writer = new Writer(module, reporter, survey, minor, options.optimize)
  requireStage(writer)
  writer.functionId(module.entry)
  for (const { pointer } of module.globals) {
    if (pointer.space === Space.Input || pointer.space === Space.Output) writer.id(pointer)
  }
  // Each call adds its callee to the map, and the loop reaches those too.
  for (const [definition, id] of writer.functions) writeFunction(writer, definition, id)
  writePreamble(writer)
  writer.checkLimit(writer.bound, 'values in a shader')

  const { capabilities, extensions } = writer.features
  return {
    words: assemble(writer),
    capabilities: [...capabilities],
    extensions: [...extensions],
    deviceFeatures: deviceFeaturesOf(writer),
  }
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
