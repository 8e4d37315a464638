import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { moduleText } from '../../packages/host/src/text/module-text.ts'
import { load, MESH, Project, REPOSITORY, sized } from '../plugin/project.ts'

const DIST = join(REPOSITORY, 'dist')
const SHADERS = join(REPOSITORY, 'examples/vite-app/src/shaders')
const readDist = (name: string) => readFileSync(join(DIST, name), 'utf8')

test.each(['vite', 'rollup', 'rolldown', 'esbuild', 'webpack', 'rspack'])('require() of /%s is the plugin', (name) => {
  expect(load(`unplugin-hlsl/${name}`)).toBeTypeOf('function')
  expect(load('unplugin-hlsl')[name]).toBe(load(`unplugin-hlsl/${name}`))
})

test.each(['compiler.js', 'inspect.js', 'runtime.js'])('%s needs nothing of Node', (name) => {
  const usesOfNode = /["']node:|\bprocess\.getBuiltinModule|\bBuffer\.(from|alloc)/g
  expect(readDist(name).match(usesOfNode)).toBeNull()
})

test('/compiler and /node give the same words, and the same class of error', () => {
  const compiler = load('unplugin-hlsl/compiler')
  const node = load('unplugin-hlsl/node')
  const project = new Project({ 'mesh.hlsl': MESH, 'broken.hlsl': sized('#include "gone.hlsli"') })
  const { spirv } = node.compileFile(project.path('mesh.hlsl'), { entryPoint: 'PSMain' })
  expect(spirv).toEqual(compiler.compile(MESH, { fileName: 'mesh.hlsl', entryPoint: 'PSMain' }).spirv)
  for (const { CompileError } of [compiler, node]) {
    expect(() => node.compileFile(project.path('broken.hlsl'))).toThrow(CompileError)
  }
})

test.each(readdirSync(SHADERS).filter((name) => name.endsWith('.hlsl')))(
  'the module of %s, apart from its reflection, is under 1 byte for a byte of SPIR-V',
  (fileName) => {
    const read = (name: string) => readFileSync(join(SHADERS, name), 'utf8')
    const resolveInclude = (name: string) => ({ fileName: name, source: read(name) })
    const result = load('unplugin-hlsl/compiler').compileAll(read(fileName), { fileName, resolveInclude })
    const spirvBytes = result.entryPoints.reduce((total, { spirv }) => total + spirv.byteLength, 0)
    const reflectionBytes = JSON.stringify(result.entryPoints.map(({ reflection }) => reflection)).length
    expect(moduleText({ plain: result }).length - reflectionBytes).toBeLessThan(spirvBytes)
  },
)
