import type { CompileOptions } from '@unplugin-hlsl/core/api'
import type { Settings } from '../command.ts'
import type { Flag } from '../flag.ts'

export type PathSetting = 'objectFile' | 'headerFile' | 'listingFile' | 'messageFile' | 'preprocessedFile' | 'depfile'

export interface DxcSettings extends Settings, Partial<Record<PathSetting, string>> {
  variableName?: string
  /** `-P`, with the number of inputs that came before it. */
  preprocessesAt?: number
  /** `-MD`. */
  writesDependencies?: boolean
  /** `-M`. */
  printsDependencies?: boolean
  /** From `-fspv-debug`, which overrules `-Zi`. */
  debugLevel?: CompileOptions['debugInfo']
  /** What is worth saying about the flags, and is no reason to stop. */
  notes: string[]
}

export type DxcFlag = Flag<DxcSettings>
