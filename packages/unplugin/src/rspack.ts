import type { RspackPluginInstance } from '@rspack/core'
import { createRspackPlugin } from 'unplugin'
import type { PluginOptions } from '../../core/src/module/options.ts'
import { unpluginFactory } from './factory.ts'

const hlsl: (options?: PluginOptions) => RspackPluginInstance = createRspackPlugin(unpluginFactory)

export type { PluginOptions as Options }
export { hlsl as default, hlsl as 'module.exports' }
