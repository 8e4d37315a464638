import type { PluginOptions } from '@unplugin-hlsl/host'
import type { Plugin } from 'esbuild'
import { createEsbuildPlugin } from 'unplugin'
import { unpluginFactory } from './factory.ts'

const hlsl: (options?: PluginOptions) => Plugin = createEsbuildPlugin(unpluginFactory)

export type { PluginOptions as Options }
export { hlsl as default, hlsl as 'module.exports' }
