// Every input must end as a located refusal, or as output that the validators accept. Anything else throws.
import { compileAll, CompileError } from '../../packages/core/src/compiler.ts'
import { bindGroupLayoutEntries } from '../../packages/runtime/src/index.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import { validateGlsl } from '../support/webgl.ts'
import { validateWgsl } from '../support/webgpu.ts'

/** Gives nothing for a refusal. */
export function compileOrRefuse(source: string, options) {
  try {
    return compileAll(source, options)
  } catch (error) {
    if (!(error instanceof CompileError)) throw error
    const first = error.diagnostics.find(({ severity }) => severity === 'error')
    const lowestLine = /#\s*line/.test(source) ? 0 : 1
    if (!(first.line >= lowestLine && first.column >= 1))
      throw new Error(`no location: ${first.message}`, { cause: error })
    const [, target] = /^(wgsl|glsl)-unsupported$/.exec(first.code) ?? []
    return target && compileOrRefuse(source, { ...options, [target]: false })
  }
}

/** A layout is an array by group, so it cannot be made for a very high one. */
const MOST_GROUPS = 1000

function checkLayout(shader) {
  if (shader.reflection.resources.some(({ set }) => set >= MOST_GROUPS)) return
  const groups = bindGroupLayoutEntries([shader])
  for (const [attributes, group, binding] of shader.wgsl.matchAll(/@group\((\d+)\) @binding\((\d+)\)/g)) {
    if (!groups[group]?.some((entry) => entry.binding === +binding)) throw new Error(`the layout lacks ${attributes}`)
  }
}

export async function validate({ entryPoints }, options) {
  for (const shader of entryPoints) {
    validateSpirv(shader.spirv, options)
    if (shader.glsl !== undefined) await validateGlsl(shader)
    if (shader.wgsl === undefined) continue
    await validateWgsl(shader.wgsl)
    checkLayout(shader)
  }
}
