import { INCLUDE_FOLDER } from '../app/shaders.ts'
import { minima, timed } from '../timing.ts'
import { nodeEntry, shaderPaths } from './built-package.ts'

const SHADER_COUNT = 90
const ROUNDS = 25

/** Milliseconds for the app's vertex and fragment shaders, warm, with one text target or with none. */
export function timeTextTargets(): Record<'neither' | 'wgsl' | 'glsl', number> {
  const { compileFile } = nodeEntry()
  const paths = shaderPaths(SHADER_COUNT).filter((path) => !path.endsWith('.comp.hlsl'))
  const compileAll = (target: { wgsl?: true; glsl?: true }) => (): number =>
    timed(() => paths.forEach((path) => compileFile(path, { includeDirs: [INCLUDE_FOLDER], spirv: false, ...target })))
  return minima(ROUNDS, { neither: compileAll({}), wgsl: compileAll({ wgsl: true }), glsl: compileAll({ glsl: true }) })
}
