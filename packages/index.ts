import type { PluginOptions } from '@unplugin-hlsl/host'
import esbuild from '@unplugin-hlsl/unplugin/esbuild'
import rolldown from '@unplugin-hlsl/unplugin/rolldown'
import rollup from '@unplugin-hlsl/unplugin/rollup'
import rspack from '@unplugin-hlsl/unplugin/rspack'
import webpack from '@unplugin-hlsl/unplugin/webpack'
import vite from '@unplugin-hlsl/vite-plugin'

export type { Diagnostic } from '@unplugin-hlsl/core/api'
export type * from '@unplugin-hlsl/core/api'
export type * from '@unplugin-hlsl/core/api'
export type { CompileEvent, FilePattern } from '@unplugin-hlsl/host'
export type { Shader } from '@unplugin-hlsl/unplugin/shader'
export type Options = PluginOptions

interface Plugins {
  vite: typeof vite
  rollup: typeof rollup
  rolldown: typeof rolldown
  esbuild: typeof esbuild
  webpack: typeof webpack
  rspack: typeof rspack
}

const plugins: Plugins = { vite, rollup, rolldown, esbuild, webpack, rspack }

export { plugins as default, plugins as 'module.exports' }
