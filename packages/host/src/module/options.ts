import type { CompileOptions } from '@unplugin-hlsl/core/api'
import {
  expectBoolean,
  expectFolders,
  expectFunction,
  expectIndex,
  rejectOption,
  validateOptions,
  type OptionRule,
} from '@unplugin-hlsl/core/validate-options'
import { type EngineName, expectEngine } from './engines.ts'

/** A glob without a slash matches the file's name in any folder; another starts at the project's root. */
export type FilePattern = string | RegExp | readonly (string | RegExp)[]

export interface CompileEvent {
  /** The shader's absolute path. */
  file: string
  cached: boolean
  ms: number
}

/** The options of every plugin and of the loader. Relative paths start at the project's root. */
export interface PluginOptions extends CompileOptions {
  /** Searched for includes, after the including file's folder and before npm packages. */
  includeDirs?: string[]
  /** Which files are shaders. @default '*.{hlsl,fx}' */
  include?: FilePattern
  exclude?: FilePattern
  /** Writes what the adapter for this engine needs, and nothing else. */
  engine?: EngineName
  /** The cache's folder, or `false` to keep nothing on disk. @default 'node_modules/.cache/unplugin-hlsl' */
  cache?: string | boolean
  /** The most bytes that the cache's folder holds. @default 128 MiB */
  cacheSize?: number
  /** Write exact types beside each shader. TypeScript reads them with `allowArbitraryExtensions`. @default false */
  dts?: boolean
  /** The most variants that one import may have. @default 256 */
  maxVariants?: number
  /** Called for each shader module, whether it was compiled or came from the cache. */
  onCompile?: (event: CompileEvent) => void
}

const PLUGIN_RULES: Record<Exclude<keyof PluginOptions, keyof CompileOptions>, OptionRule> = {
  includeDirs: expectFolders,
  include: expectPattern,
  exclude: expectPattern,
  engine: expectEngine,
  cache: expectCacheFolder,
  cacheSize: expectByteCount,
  dts: expectBoolean,
  maxVariants: expectIndex,
  onCompile: expectFunction,
}

export function validatePluginOptions(options: PluginOptions): void {
  validateOptions(options, Object.keys(PLUGIN_RULES), PLUGIN_RULES)
  if (options.spirv === false && options.wgsl === false && !options.glsl && !options.engine) {
    throw new TypeError(
      "Options 'spirv' and 'wgsl' are both false and 'glsl' is off, which leaves a shader with no code",
    )
  }
}

/** The options that the compiler takes, in an order that does not depend on how they were written. */
export function compileOptionsOf(options: PluginOptions): CompileOptions {
  const entries = Object.entries(options.spirv === false ? { ...options, wgsl: options.wgsl ?? true } : options)
  return Object.fromEntries(entries.filter(([key]) => !(key in PLUGIN_RULES)).sort(([a], [b]) => (a < b ? -1 : 1)))
}

function expectPattern(value: unknown, name: string): void {
  const isPattern = [value].flat().every((item) => (typeof item === 'string' && item !== '') || item instanceof RegExp)
  if (!isPattern) rejectOption(value, name, 'a glob, a RegExp or an array of them')
}

function expectCacheFolder(value: unknown, name: string): void {
  const isFolder = typeof value === 'string' && value !== ''
  if (!isFolder && typeof value !== 'boolean') rejectOption(value, name, 'a folder or false')
}

function expectByteCount(value: unknown, name: string): void {
  if (typeof value !== 'number' || !(value > 0)) rejectOption(value, name, 'a number of bytes')
}
