import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { needs } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import * as vulkan from '../support/vulkan.ts'
import * as webgpu from '../support/webgpu.ts'

/**
 * Runs a compute shader as SPIR-V, optimised and not, and as WGSL on two drivers. `expected` has the final contents of
 * some buffers. `onlyWgsl` is for what Vulkan leaves undefined even with its robust features.
 */
export function testEverywhere(title, source, { buffers, expected, options = {}, onlyWgsl = false }) {
  function check(result) {
    for (const [name, wanted] of Object.entries(expected)) {
      expect([...new wanted.constructor(result[name].buffer)], name).toEqual([...wanted])
    }
  }
  for (const optimize of onlyWgsl ? [] : [true, false]) {
    test(`${title} (${optimize ? 'optimised' : 'unoptimised'})`, (context) => {
      needs(context, 'spirv-val', 'lavapipe')
      const { spirv, reflection } = compile(source, { ...options, optimize })
      validateSpirv(spirv, options)
      check(vulkan.dispatch(spirv, reflection, { buffers }))
    })
  }
  for (const driver of ['dawn', 'swiftshader']) {
    test(`${title} (WGSL on ${driver})`, async (context) => {
      needs(context, driver)
      const { wgsl, reflection } = compile(source, { ...options, wgsl: true })
      check(await webgpu.dispatch(wgsl, reflection, { buffers }, driver))
    })
  }
}
