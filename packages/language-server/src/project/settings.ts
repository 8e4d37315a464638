import { dirname } from 'node:path'
import { CompileError, type CompileOptions, type Diagnostic } from '@unplugin-hlsl/core/api'
import { compileOptionsOf, findConfig, optionsForEngine, readConfig } from '@unplugin-hlsl/host'

export interface Settings {
  readonly options: CompileOptions
  readonly includeDirs: string[]
  /** The folder of the config file. */
  readonly root?: string
  /** What is wrong with that file. The shader is then read with no options. */
  readonly faults: Diagnostic[]
}

export function settingsFor(shader: string): Settings {
  const path = findConfig(shader)
  if (path === undefined) return { options: {}, includeDirs: [], faults: [] }
  try {
    const config = readConfig(path)
    const given = compileOptionsOf(config)
    const options = config.engine === undefined ? given : optionsForEngine(config.engine, given)
    return { options, includeDirs: config.includeDirs ?? [], root: dirname(path), faults: [] }
  } catch (error) {
    if (!(error instanceof CompileError)) throw error
    return { options: {}, includeDirs: [], root: dirname(path), faults: error.diagnostics }
  }
}
