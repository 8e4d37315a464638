/** The build puts this module in the place of the compiler in the plugins, so that a cache hit does not load it. */
import { createRequire } from 'node:module'
import type * as Compiler from '@unplugin-hlsl/core'

export const compileAll: typeof Compiler.compileAll = (source, options) =>
  (createRequire(import.meta.filename)('./compiler.js') as typeof Compiler).compileAll(source, options)
