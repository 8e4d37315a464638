// Ask for it first: `describeWith(['spirv-val'], …)`.
import { spawnSync } from 'node:child_process'
import type { BufferLayoutRules } from '../../packages/core/src/api/options.ts'
import { programPath } from './programs.ts'

/** The oldest Vulkan that takes each minor version of SPIR-V. */
const ENVIRONMENTS = ['vulkan1.0', 'vulkan1.1', 'vulkan1.1', 'vulkan1.1', 'vulkan1.1spv1.4', 'vulkan1.2', 'vulkan1.3']

const LAYOUT_FLAGS: Record<BufferLayoutRules, string[]> = {
  vulkan: ['--relax-block-layout'],
  glslang: ['--relax-block-layout'],
  gl: [],
  directx: ['--scalar-block-layout'],
  scalar: ['--scalar-block-layout'],
}

/** Throws spirv-val's message unless the module is valid for Vulkan. The options may be those of the compile. */
export function validateSpirv(spirv: Uint32Array, { layout = 'vulkan' }: { layout?: BufferLayoutRules } = {}): void {
  const environment = ENVIRONMENTS[(spirv[1] >> 8) & 0xff]
  const run = spawnSync(programPath('spirv-val'), ['--target-env', environment, ...LAYOUT_FLAGS[layout], '-'], {
    input: new Uint8Array(spirv.buffer, spirv.byteOffset, spirv.byteLength),
    encoding: 'utf8',
  })
  if (run.status !== 0) throw new Error(`spirv-val: ${run.error?.message ?? run.stderr + run.stdout}`)
}
