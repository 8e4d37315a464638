import type { WebpackPluginInstance } from 'webpack'
import { createWebpackPlugin } from 'unplugin'
import type { PluginOptions } from '../../core/src/module/options.ts'
import { unpluginFactory } from './factory.ts'

const hlsl: (options?: PluginOptions) => WebpackPluginInstance = createWebpackPlugin(unpluginFactory)

export type { PluginOptions as Options }
export { hlsl as default, hlsl as 'module.exports' }
