import { expect, test } from 'vitest'
import { BUNDLERS, run } from './bundlers.ts'
import { load, MESH, Project } from './project.ts'

test('a module may have GLSL alone, and a compute entry point in it has none', async () => {
  const project = new Project({
    'main.js': "import { PSMain, CSMain } from './mesh.hlsl'\nreport({ PSMain, CSMain })",
    'mesh.hlsl': `${MESH}\n[numthreads(1, 1, 1)] void CSMain() {}`,
  })
  const options = { spirv: false, wgsl: false, glsl: { uniforms: 'loose' } }
  const { PSMain, CSMain } = run(await BUNDLERS.esbuild.build(project, options))
  const { compileFile } = load('unplugin-hlsl/node')
  const { glsl, reflection } = compileFile(project.path('mesh.hlsl'), { ...options, entryPoint: 'PSMain' })

  expect(glsl).toMatch(/^#version 300 es\n/)
  expect(PSMain).toEqual({ glsl, reflection })
  expect(Object.keys(CSMain)).toEqual(['reflection'])
})
