import { describe, expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { BUNDLERS } from './bundlers.ts'
import { drawPixel, importFrom } from './exports.ts'
import { EFFECT, LIT } from './program-files.ts'
import { load, MESH, Project } from './project.ts'

const LINKED = './src/ps/lit.hlsl?vertex=../../vs/lit.hlsl'

describe('vertex and fragment', () => {
  test('are exported by a file with one of each', async () => {
    const project = new Project({
      'mesh.hlsl': MESH,
      'three.hlsl': `${MESH}float4 Other() : SV_Target { return 0; }`,
      'named.hlsl': MESH.replace('VSMain', 'fragment'),
    })
    const mesh = (await importFrom(project, './mesh.hlsl')).exports
    expect(mesh.vertex).toBe(mesh.VSMain)
    expect(mesh.fragment).toBe(mesh.PSMain)
    expect(Object.keys((await importFrom(project, './three.hlsl')).exports).sort()).toEqual([
      'Other',
      'PSMain',
      'VSMain',
    ])
    expect((await importFrom(project, './named.hlsl')).exports.fragment.reflection.stage).toBe('vertex')
  })

  test.each(Object.keys(BUNDLERS))('of two files are in %s what link() gives', async (bundler) => {
    const { exports } = await importFrom(new Project(LIT), LINKED, { wgsl: true }, bundler)
    const stages = { vertex: { source: LIT['vs/lit.hlsl'] }, fragment: { source: LIT['src/ps/lit.hlsl'] } }
    const expected = load('unplugin-hlsl/compiler').link(stages, { wgsl: true })
    for (const stage of ['vertex', 'fragment']) {
      const { spirv, reflection, wgsl } = expected[stage]
      expect([[...exports[stage]], exports[stage].reflection, exports[stage].wgsl]).toEqual([
        [...spirv],
        reflection,
        wgsl,
      ])
    }
    expect(exports.default).toBe(exports.fragment)
  })

  test('of two files are compiled again when the vertex shader changes, and can be chosen by name', async () => {
    const project = new Project({ 'a.hlsl': `${MESH}float4 Other() : SV_Target { return 0; }` })
    for (const name of ['First', 'First', 'Second']) {
      project.write({ 'b.hlsl': `${MESH}float4 Pick(float4 p : ${name}) : SV_Position { return p; }` })
      const { vertex, fragment } = (await importFrom(project, './a.hlsl?entry=Other&vertex=b.hlsl&vertexEntry=Pick'))
        .exports
      expect([vertex.reflection.inputs[0].semantic.toUpperCase(), fragment.reflection.entryPoint]).toEqual([
        name.toUpperCase(),
        'Other',
      ])
    }
    expect(project.takeCompiled()).toEqual(['a.hlsl', 'a.hlsl'])
  })

  test('of two files fail with both places for a semantic that nothing writes, and for a file that is not there', async () => {
    const project = new Project({ ...LIT, 'vs/lit.hlsl': MESH })
    await expect(importFrom(project, LINKED)).rejects.toThrow(/ps\/lit\.hlsl:\d+.*vs\/lit\.hlsl:\d+/s)
    await expect(importFrom(project, './src/ps/lit.hlsl?vertex=./gone.hlsl')).rejects.toThrow(
      "vertex shader './gone.hlsl'",
    )
  })
})

test('entry points of one name in two namespaces are both exported', async () => {
  const kernel = (space: string, name: string, width: number) =>
    `namespace ${space} { [numthreads(${width}, 1, 1)] void ${name}() {} }\n`
  const project = new Project({
    'a.hlsl': kernel('blur', 'CS', 1) + kernel('sharpen', 'CS', 2) + kernel('other', 'Own', 3),
  })
  const { exports } = await importFrom(project, './a.hlsl')
  const widths = Object.entries(exports).map(([name, shader]) => [name, shader.reflection.workgroupSize[0]])
  expect(Object.fromEntries(widths)).toEqual({ blur_CS: 1, sharpen_CS: 2, other_Own: 3, Own: 3 })
})

test.each(['rollup', 'webpack 4 loader'])('%s keeps the defaults that JSON has no words for', async (bundler) => {
  const project = new Project({
    'a.hlsl': `
      [[vk::constant_id(0)]] const float far = 1.#INF;
      [[vk::constant_id(1)]] const float below = -1.#INF;
      [[vk::constant_id(2)]] const float zero = -0.0;
      [[vk::constant_id(3)]] const uint64_t large = 18446744073709551615ull;
      [numthreads(1, 1, 1)] void main() {}`,
  })
  const { specConstants } = (await importFrom(project, './a.hlsl', {}, bundler)).exports.reflection
  expect(specConstants.map((constant) => constant.default)).toEqual([Infinity, -Infinity, -0, '18446744073709551615'])
})

test.each(['vite 8', 'esbuild', 'webpack 4 loader'])('%s exports the techniques of an effect file', async (bundler) => {
  const { exports, code } = await importFrom(
    new Project({ 'a.fx': EFFECT }),
    './a.fx',
    { wgsl: true, include: /\.fx$/ },
    bundler,
  )
  const [{ passes, annotations }] = load('unplugin-hlsl/compiler').compileAll(EFFECT, { wgsl: true }).techniques
  const { Glow } = exports.techniques
  expect(Glow.annotations).toEqual(annotations)
  expect(Glow.map(({ name, state, fragment }) => [name, state, [...fragment], fragment.wgsl])).toEqual(
    passes.map(({ name, state, fragment }) => [name, state, [...fragment.spirv], fragment.wgsl]),
  )
  expect(Glow[0].vertex).toBe(Glow[1].vertex)
  expect(code.split('@vertex')).toHaveLength(2)
})

describeWith(['dawn'], 'in Dawn', () => {
  test('two imported files draw as one program', async () => {
    const { exports } = await importFrom(new Project(LIT), LINKED, { spirv: false })
    expect(await drawPixel(exports, { red: 10, blue: 30 })).toEqual([10, 20, 30, 255])
  })

  test('the passes of an imported effect draw with their states', async () => {
    const { exports } = await importFrom(new Project({ 'a.fx': EFFECT }), './a.fx', { spirv: false })
    expect(await drawPixel(exports.techniques.Glow)).toEqual([50, 0, 0, 0])
  })
})
