import { resolve } from 'node:path'
import type { CompileOptions } from '@unplugin-hlsl/core/api'
import { IncludeDirs } from '../files/include-dirs.ts'
import { portablePath } from '../files/include-paths.ts'
import { readSource } from '../files/read-source.ts'
import type { FileSnapshot } from '../files/shader-files.ts'
import { readConfig, withConfig } from './config.ts'
import type { EngineName } from './engines.ts'
import { compileOptionsOf, type PluginOptions } from './options.ts'

/** What a shader is compiled with, ahead of its query. */
export interface Settings {
  readonly compileOptions: CompileOptions
  readonly includeDirs: IncludeDirs
  readonly engine: EngineName | undefined
  /** Spells out all of it, for the cache. */
  readonly key: string
}

/** The plugin's options, alone or over those of a config file. */
export class ProjectSettings {
  private readonly options: PluginOptions
  private readonly root: string
  private readonly isDevelopment: boolean
  private readonly alone: Settings
  private readonly byConfig = new Map<string, { text: string; settings: Settings }>()

  constructor(options: PluginOptions, root: string, isDevelopment: boolean) {
    this.options = options
    this.root = root
    this.isDevelopment = isDevelopment
    this.alone = this.settingsOf(options)
  }

  under(configPath: string | undefined, snapshot: FileSnapshot): Settings {
    if (configPath === undefined) return this.alone
    const text = snapshot.get(configPath)?.source ?? readSource(configPath)
    snapshot.set(configPath, { fileName: configPath, source: text })
    const known = this.byConfig.get(configPath)
    if (known?.text === text) return known.settings
    const settings = this.settingsOf(withConfig(this.options, readConfig(configPath, text)))
    this.byConfig.set(configPath, { text, settings })
    return settings
  }

  private settingsOf(options: PluginOptions): Settings {
    const { includeDirs = [], dts = false, maxVariants, engine } = options
    const compileOptions = compileOptionsOf({ ...options, sourceMap: options.sourceMap ?? this.isDevelopment })
    const folders = includeDirs.map((folder) => resolve(this.root, folder))
    const portableFolders = folders.map((folder) => portablePath(folder, this.root))
    const key = JSON.stringify([compileOptions, portableFolders, dts, maxVariants, engine])
    return { compileOptions, includeDirs: new IncludeDirs(folders), engine, key }
  }
}
