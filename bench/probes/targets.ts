import { INCLUDE_FOLDER } from '../app/shaders.ts'
import { sumsOfMinima } from '../timing.ts'
import { nodeEntry, shaderPaths } from './built-package.ts'

const SHADER_COUNT = 90
const ROUNDS = 48

/** Milliseconds for the app's vertex and fragment shaders, warm, with one text target or with none. */
export function timeTextTargets(): Record<'neither' | 'wgsl' | 'glsl', number> {
  const { compileFile } = nodeEntry()
  const paths = shaderPaths(SHADER_COUNT).filter((path) => !path.endsWith('.comp.hlsl'))
  const sides = [{}, { wgsl: true }, { glsl: true }].map(
    (target) => (item: number) => compileFile(paths[item], { includeDirs: [INCLUDE_FOLDER], spirv: false, ...target }),
  )
  const [neither, wgsl, glsl] = sumsOfMinima(ROUNDS, paths.length, sides)
  return { neither, wgsl, glsl }
}
