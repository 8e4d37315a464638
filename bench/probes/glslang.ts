import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import module from 'node:module'
import { Opcode } from '../../packages/core/src/back/spirv/numbers.generated.ts'
import { INCLUDE_FOLDER } from '../app/shaders.ts'
import { timed } from '../timing.ts'
import { nodeEntry, shaderPaths } from './built-package.ts'

export interface Build {
  ms: number
  /** For each shader, those from its first function on. */
  instructions: number[]
}

const HEADER_WORDS = 5

function countCode(words: Uint32Array): number {
  let count = 0
  for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
    if (count > 0 || (words[at] & 0xffff) === Opcode.Function) count++
  }
  return count
}

/** From before the package is loaded. */
export function buildCold(count: number): Build {
  // Bundlers turn this on. Node has it from version 22.
  ;(module as { enableCompileCache?(): void }).enableCompileCache?.()
  let modules: Uint32Array[] = []
  const ms = timed(() => {
    const { compileFile } = nodeEntry()
    modules = shaderPaths(count).map((path) => compileFile(path, { includeDirs: [INCLUDE_FOLDER] }).spirv)
  })
  return { ms, instructions: modules.map(countCode) }
}

/** One process for each shader, as build scripts run it. It legalises and optimises HLSL by default. */
export function buildWithGlslang(program: string, count: number): Build {
  const build: Build = { ms: 0, instructions: [] }
  for (const path of shaderPaths(count)) {
    build.ms += timed(() =>
      execFileSync(program, ['-V', '-D', '-e', 'main', `-I${INCLUDE_FOLDER}`, '-o', 'glslang.spv', path]),
    )
    build.instructions.push(countCode(new Uint32Array(Uint8Array.from(readFileSync('glslang.spv')).buffer)))
  }
  return build
}
