/** The package as the generated app has it installed. Only the types come from the source. */
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import type * as Compiler from '../../packages/core/src/compiler.ts'
import type * as NodeEntry from '../../packages/host/src/node.ts'
import type { default as hlsl, Options } from '../../packages/vite-plugin/src/index.ts'
import { INCLUDE_FOLDER, shaderName } from '../app/shaders.ts'

const load = createRequire(import.meta.url)
export const OWN_NAME = 'unplugin-hlsl'

export const compilerEntry = (): typeof Compiler => load('unplugin-hlsl/compiler')
export const nodeEntry = (packageName = OWN_NAME): typeof NodeEntry => load(`${packageName}/node`)

export function vitePlugin(options: Options, packageName = OWN_NAME): ReturnType<typeof hlsl> {
  return load(`${packageName}/vite`)({ includeDirs: [INCLUDE_FOLDER], ...options })
}

export function shaderPaths(count: number): string[] {
  return Array.from({ length: count }, (_, index) => resolve('shaders', shaderName(index)))
}

interface LoadingHooks {
  buildStart(): void
  load: { handler(id: string): { code: string } }
}

/** Calls the plugin's hooks as a bundler does, without the bundler's own time. It returns a shader's module. */
export function startBuild(
  mode: 'once' | 'watching',
  options: Options,
  packageName = OWN_NAME,
): (path: string) => string {
  const hooks = vitePlugin(options, packageName) as unknown as LoadingHooks
  const fail = ({ message }: { message: string }): never => {
    throw new Error(message)
  }
  const context = { meta: { watchMode: mode === 'watching' }, addWatchFile(): void {}, warn: fail, error: fail }
  hooks.buildStart.call(context)
  return (path) => hooks.load.handler.call(context, path).code
}

/** As `onCompile`, it keeps a run of hits from passing for a run of compiles, and the reverse. */
export function expectCached(expected: boolean): Options['onCompile'] {
  return ({ file, cached }) => {
    if (cached !== expected) throw new Error(`${file} was ${cached ? 'found in' : 'missing from'} the cache`)
  }
}
