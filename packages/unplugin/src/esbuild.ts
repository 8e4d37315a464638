import type { Plugin } from 'esbuild'
import { createEsbuildPlugin } from 'unplugin'
import type { PluginOptions } from '../../core/src/module/options.ts'
import { unpluginFactory } from './factory.ts'

const hlsl: (options?: PluginOptions) => Plugin = createEsbuildPlugin(unpluginFactory)

export type { PluginOptions as Options }
export { hlsl as default, hlsl as 'module.exports' }
