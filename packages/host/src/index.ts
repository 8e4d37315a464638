/** What the command line and the bundlers' adapters share. */
export { hashText } from './cache/hash.ts'
export { IncludeDirs } from './files/include-dirs.ts'
export { packageFolders } from './files/include-paths.ts'
export { PathPoller } from './files/path-poller.ts'
export { decodeSource, readSourceIfPresent } from './files/read-source.ts'
export { type NewFile, replaceFiles, WriteError } from './files/replace-files.ts'
export { RecentSources } from './files/scanned-sources.ts'
export { type FileSnapshot, type ReadGuard, ShaderFiles } from './files/shader-files.ts'
export { SignalFile } from './files/signal-file.ts'
export { type Dependencies, isInPackage } from './files/watch-paths.ts'
export { aliasedPath, BundlerAliases, type BundlerResolver } from './module/bundler-aliases.ts'
export { CONFIG_FILE, type ConfigOptions, findConfig, readConfig, withConfig } from './module/config.ts'
export { optionsForEngine } from './module/engines.ts'
export { createFileFilter, roughFilter } from './module/filter.ts'
export {
  type CompileEvent,
  compileOptionsOf,
  type FilePattern,
  type PluginOptions,
  validatePluginOptions,
} from './module/options.ts'
export { projectFiles } from './module/project-files.ts'
export { projectPaths } from './module/project-paths.ts'
export { asksForTheFile, hideSlashes, parseRequest, type ShaderRequest } from './module/query.ts'
export { type ShaderModule, ShaderModules } from './module/shader-modules.ts'
export { writeTypes } from './module/write-types.ts'
export { withHotUpdates } from './text/hot-updates.ts'
export { asCommonJs } from './text/module-text.ts'
