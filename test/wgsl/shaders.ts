import { compile } from '../../packages/core/src/compiler.ts'
import { dispatch, validateWgsl } from '../support/webgpu.ts'

export function compileWgsl(source, options = {}) {
  return compile(source, { fileName: 'test.hlsl', wgsl: true, ...options })
}

/** Compiles, and has Tint check the text. */
export async function validated(source, options = {}) {
  const result = compileWgsl(source, options)
  await validateWgsl(result.wgsl).catch((error) => {
    throw new Error(`${error.message}\n${result.wgsl}`)
  })
  return result
}

/** Runs a compute shader on Dawn, and gives its buffer `result` as an array. */
export async function run(source, View, length, input = {}, options = {}) {
  const { wgsl, reflection } = await validated(source, { stage: 'compute', ...options })
  const buffers = { result: length * View.BYTES_PER_ELEMENT, ...input.buffers }
  const { result } = await dispatch(wgsl, reflection, { ...input, buffers })
  return [...new View(result.buffer)]
}

/** Runs a compute shader on one of Dawn's drivers, and gives every buffer's bytes. */
export function runOn(driver, source, input, options = {}) {
  const { wgsl, reflection } = compileWgsl(source, options)
  return dispatch(wgsl, reflection, input, driver)
}

/** The first error of a shader that compiles to SPIR-V but not to WGSL. */
export function refusal(source, options = {}) {
  compile(source, options)
  try {
    compileWgsl(source, options)
  } catch (error) {
    return error.diagnostics.find(({ severity }) => severity === 'error')
  }
  throw new Error('the shader was accepted')
}
