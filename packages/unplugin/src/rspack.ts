import type { RspackPluginInstance } from '@rspack/core'
import type { PluginOptions } from '@unplugin-hlsl/host'
import { createRspackPlugin } from 'unplugin'
import { unpluginFactory } from './factory.ts'

const hlsl: (options?: PluginOptions) => RspackPluginInstance = createRspackPlugin(unpluginFactory)

export type { PluginOptions as Options }
export { hlsl as default, hlsl as 'module.exports' }
