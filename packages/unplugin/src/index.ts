import type { PluginOptions } from '../../core/src/module/options.ts'
import vite from '../../vite-plugin/src/index.ts'
import esbuild from './esbuild.ts'
import rolldown from './rolldown.ts'
import rollup from './rollup.ts'
import rspack from './rspack.ts'
import webpack from './webpack.ts'

export type { Diagnostic } from '../../core/src/api/diagnostic.ts'
export type * from '../../core/src/api/options.ts'
export type * from '../../core/src/api/reflection.ts'
export type { CompileEvent, FilePattern } from '../../core/src/module/options.ts'
export type { Shader } from './shader.ts'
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
