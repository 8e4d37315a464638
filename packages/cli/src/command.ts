import type { CompileOptions, SpirvVersion } from '@unplugin-hlsl/core/api'
import type { Shift } from './shifts.ts'

/** A mistake in the command line, or a file that cannot be written. */
export class CommandError extends Error {}

export const STANDARD_INPUT = '-'

export type Report = 'help' | 'version' | 'preprocessed' | 'tree' | 'listing' | 'database' | 'reflection'

/** What the flags ask for. */
export interface Command {
  files: string[]
  /** Those that a flag sets directly. */
  options: CompileOptions
  includeDirs: string[]
  defines: Map<string, string>
  reports: Set<Report>
  shifts: Shift[]
  /** `-D`, which only a script written for glslang has reason to pass. */
  saysHlsl?: boolean
  /** Without it, or an output, the shaders are only checked. */
  writesSpirv?: boolean
  shiftsByRegister?: boolean
  vulkanSpirvVersion?: SpirvVersion
  /** The function to compile, where `options.entryPoint` only names it in the module. */
  sourceEntryPoint?: string
  output?: string
  outputDir?: string
  depfile?: string
  variableName?: string
  hexText?: boolean
}

export function emptyCommand(): Command {
  return { files: [], options: {}, includeDirs: [], defines: new Map(), reports: new Set(), shifts: [] }
}
