import type { PluginOptions } from '@unplugin-hlsl/host'
import type { Plugin } from 'rollup'
import { createRollupPlugin } from 'unplugin'
import { unpluginFactory } from './factory.ts'

const hlsl = createRollupPlugin(unpluginFactory) as (options?: PluginOptions) => Plugin

export type { PluginOptions as Options }
export { hlsl as default, hlsl as 'module.exports' }
