/** The one optional file of options, which the plugins, `hlslc` and the language server all read. */
import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { CompileError, type CompileOptions } from '@unplugin-hlsl/core/api'
import { fileDiagnostic } from '../files/file-diagnostic.ts'
import { absolute, foldersUpFrom, pathIn } from '../files/include-paths.ts'
import { readSource } from '../files/read-source.ts'
import type { FileSnapshot } from '../files/shader-files.ts'
import schema from './config.schema.json'
import { type PluginOptions, validatePluginOptions } from './options.ts'

export const CONFIG_FILE = 'hlsl.config.json'

export type ConfigOptions = CompileOptions & Pick<PluginOptions, 'includeDirs' | 'engine'>

/** By folder. They last as long as the other files of a build do. */
const pathsBySnapshot = new WeakMap<FileSnapshot, Map<string, string | undefined>>()

/** The nearest one in the shader's folder or above. Every tool then finds the same, wherever it was started. */
export function findConfig(shader: string, snapshot: FileSnapshot = new Map()): string | undefined {
  const known = pathsBySnapshot.get(snapshot) ?? new Map<string, string | undefined>()
  pathsBySnapshot.set(snapshot, known)
  const folder = absolute(dirname(shader))
  if (!known.has(folder)) {
    const candidates = foldersUpFrom(folder).map((each) => pathIn(each, CONFIG_FILE))
    known.set(
      folder,
      candidates.find((path) => existsSync(path)),
    )
  }
  return known.get(folder)
}

/** A mistake in it is a `CompileError`. Its `includeDirs` come back absolute. */
export function readConfig(path: string, text: string = readSource(path)): ConfigOptions {
  try {
    const { $schema: _, ...options }: ConfigOptions & { $schema?: string } = JSON.parse(text)
    validatePluginOptions(options)
    const stranger = Object.keys(options).find((key) => !Object.hasOwn(schema.properties, key))
    if (stranger !== undefined) throw new TypeError(`'${stranger}' is an option of the plugin, and not of this file`)
    return { ...options, includeDirs: options.includeDirs?.map((folder) => resolve(dirname(path), folder)) }
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'this is not plain JSON, which has no comments or last commas: ' : ''
    throw new CompileError([fileDiagnostic('error', 'bad-config', cause + (error as Error).message, path)])
  }
}

/** What a tool was given wins, macro by macro and warning by warning, and its folders are searched first. */
export function withConfig<Given extends ConfigOptions>(given: Given, config: ConfigOptions): Given {
  const defined = Object.entries(given).filter(([, value]) => value !== undefined)
  return {
    ...config,
    ...(Object.fromEntries(defined) as Given),
    includeDirs: [...(given.includeDirs ?? []), ...(config.includeDirs ?? [])],
    defines: { ...config.defines, ...given.defines },
    warnings: { ...config.warnings, ...given.warnings },
  }
}
