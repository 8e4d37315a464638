import type { PluginOptions } from '@unplugin-hlsl/host'
import { createWebpackPlugin } from 'unplugin'
import type { WebpackPluginInstance } from 'webpack'
import { unpluginFactory } from './factory.ts'

const hlsl: (options?: PluginOptions) => WebpackPluginInstance = createWebpackPlugin(unpluginFactory)

export type { PluginOptions as Options }
export { hlsl as default, hlsl as 'module.exports' }
