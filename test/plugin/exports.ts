import { beginPass, picture, TARGETS } from '../support/webgpu-picture.ts'
import { webgpuDevice } from '../support/webgpu.ts'
import { BUNDLERS, run } from './bundlers.ts'
import { load, type Project } from './project.ts'

/** Builds an import, and gives its exports with the bundle's text and warnings. */
export async function importFrom(project: Project, specifier: string, options = {}, bundler = 'rollup') {
  project.write({ 'main.js': `import * as all from ${JSON.stringify(specifier)}\nreport(all)` })
  const outcome = await BUNDLERS[bundler].build(project, options)
  return { ...outcome, exports: run(outcome) }
}

/** Draws three vertices with each program in turn, and gives the one pixel of the target. */
export async function drawPixel(programs, values = {}) {
  const { createRenderPipeline } = load('unplugin-hlsl/webgpu')
  const device = await webgpuDevice()
  const [pixel] = await picture(device, [1, 1], (encoder, texture) => {
    const pass = beginPass(encoder, texture)
    for (const program of [programs].flat()) {
      const pipeline = createRenderPipeline(device, program, { targets: TARGETS })
      pipeline.set(values)
      pipeline.bind(pass)
      pass.draw(3)
    }
    pass.end()
  })
  return pixel
}
