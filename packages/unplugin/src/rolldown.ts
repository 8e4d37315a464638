import type { PluginOptions } from '@unplugin-hlsl/host'
import type { Plugin } from 'rolldown'
import { createRolldownPlugin } from 'unplugin'
import { unpluginFactory } from './factory.ts'

const hlsl = createRolldownPlugin(unpluginFactory) as (options?: PluginOptions) => Plugin

export type { PluginOptions as Options }
export { hlsl as default, hlsl as 'module.exports' }
