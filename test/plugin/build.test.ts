import { describe, expect, test } from 'vitest'
import { BUNDLERS, run } from './bundlers.ts'
import { BROKEN, load, MESH, Project, size, sized, TRUNCATING } from './project.ts'

const REPORT_SIZE = "import shader from './a.hlsl'\nreport(shader.reflection.workgroupSize[0])"

describe.each(Object.entries(BUNDLERS))('%s', (name, bundler) => {
  test('gives every form of import what compileFile gives', async () => {
    const project = new Project({
      'main.js': `
        import shader, { spirv, reflection, wgsl, main } from './a.hlsl'
        import * as mesh from './mesh.hlsl'
        import pixel from './mesh.hlsl?entry=PSMain&stage=fragment'
        import defined from './open.hlsl?define=SIZE=A+B&define=A=2&define=B&hlsl'
        import wide from './utf16.hlsl'
        report({ shader, spirv, reflection, wgsl, main, mesh, pixel, defined, wide })`,
      'a.hlsl': sized(),
      'lib/size.hlsli': '#include "shaders/size.hlsli"\n',
      'node_modules/shaders/size.hlsli': size(7),
      'mesh.hlsl': MESH,
      'open.hlsl': sized(''),
      'utf16.hlsl': Buffer.from(`\uFEFF${sized(size(9))}`, 'utf16le'),
    })
    const got = run(await bundler.build(project, { includeDirs: ['lib'], wgsl: true }))
    const { compileFile } = load('unplugin-hlsl/node')
    const expected = compileFile(project.path('a.hlsl'), { includeDirs: [project.path('lib')], wgsl: true })

    expect(got.shader).toBeInstanceOf(Uint32Array)
    expect([...got.shader]).toEqual([...expected.spirv])
    expect(got.shader.reflection).toEqual(expected.reflection)
    expect(got.shader.wgsl).toBe(expected.wgsl)
    expect(got.reflection.workgroupSize).toEqual([7, 1, 1])
    expect([got.spirv, got.main, got.wgsl]).toEqual([got.shader, got.shader, expected.wgsl])
    expect(Object.keys(got.mesh)).not.toContain('default')
    expect(got.mesh.VSMain.reflection.stage).toBe('vertex')
    expect([...got.pixel]).toEqual([...got.mesh.PSMain])
    expect(got.defined.reflection.workgroupSize[0]).toBe(3)
    expect(got.wide.reflection.workgroupSize[0]).toBe(9)
  })

  test('shakes out the parts and entry points that are not used', async () => {
    const project = new Project({
      'main.js': `
        import { wgsl } from './a.hlsl'
        import { reflection } from './mesh.hlsl?entry=PSMain'
        report([wgsl, reflection.stage])`,
      'a.hlsl': sized(size(4)),
      'mesh.hlsl': MESH,
    })
    const minified = /pack/.test(name) ? { optimization: { minimize: true } } : {}
    const outcome = await bundler.build(project, { wgsl: true }, minified)
    expect(run(outcome)).toEqual([expect.stringContaining('@compute'), 'fragment'])
    expect(outcome.code).not.toMatch(/Uint32Array|workgroupSize|@fragment/)

    project.write({ 'main.js': "import { VSMain } from './mesh.hlsl'\nreport(VSMain.reflection.stage)" })
    const vertexOnly = await bundler.build(project, {}, minified)
    expect(run(vertexOnly)).toBe('vertex')
    expect(vertexOnly.code).not.toContain('fragment')
  })

  test("reports an error at the include's line, with its frame", async () => {
    const project = new Project({ 'main.js': REPORT_SIZE, 'a.hlsl': sized(), 'size.hlsli': BROKEN })
    const errors = (await bundler.build(project)).errors.join('\n')
    expect(errors).toContain(name === 'esbuild' ? 'size.hlsli:2:27' : 'size.hlsli:2:28')
    expect(errors).toContain('static const float value = oops;')
    expect(errors).not.toMatch(/a\.hlsl:2/)
  })

  test('reports warnings on a miss and on a hit', async () => {
    const project = new Project({ 'main.js': REPORT_SIZE, 'a.hlsl': sized(), 'size.hlsli': TRUNCATING })
    const first = await bundler.build(project)
    expect(project.takeCompiled()).toEqual(['a.hlsl'])
    expect(first.warnings).toEqual([expect.stringMatching(/size\.hlsli:2:/)])
    expect(await bundler.build(project)).toEqual(first)
    expect(project.takeCompiled()).toEqual([])
  })

  test('names a misspelt query key', async () => {
    const project = new Project({ 'main.js': "import s from './mesh.hlsl?enrty=PSMain'\nreport(s)", 'mesh.hlsl': MESH })
    expect((await bundler.build(project)).errors.join()).toContain("Unknown query key 'enrty'; did you mean 'entry'?")
  })

  test('names a misspelt option', async () => {
    const project = new Project({ 'main.js': REPORT_SIZE, 'a.hlsl': sized(size(1)) })
    const { errors } = await bundler.build(project, { includeDir: [] }).catch((error) => ({ errors: [error.message] }))
    expect(errors.join()).toContain("Unknown option 'includeDir'; did you mean 'includeDirs'?")
  })

  test('takes other files for shaders, and leaves out the SPIR-V, when asked to', async () => {
    const project = new Project({ 'main.js': "import s from './é b/a.fx'\nreport(s)", 'é b/a.fx': sized(size(5)) })
    const shader = run(await bundler.build(project, { include: /\.fx$/, spirv: false }))
    expect(shader).toEqual({
      reflection: expect.objectContaining({ workgroupSize: [5, 1, 1] }),
      wgsl: expect.any(String),
    })
  })
})

describe('imports of the file itself', () => {
  const files = { 'main.js': "import text from './size.hlsl?raw'\nreport(text)", 'size.hlsl': BROKEN }

  test.each(['vite 8', 'vite 7'])('%s keeps ?raw and ?url', async (name) => {
    const project = new Project(files)
    expect(run(await BUNDLERS[name].build(project))).toBe(BROKEN)
    project.write({ 'main.js': "import url from './size.hlsl?url'\nreport(url)" })
    expect(run(await BUNDLERS[name].build(project))).toMatch(/^data:/)
  })

  test.each(['webpack 5 plugin', 'rspack plugin'])('%s leaves ?raw to an asset rule', async (name) => {
    const module = { rules: [{ resourceQuery: /raw/, type: 'asset/source' }] }
    expect(run(await BUNDLERS[name].build(new Project(files), {}, { module }))).toBe(BROKEN)
  })
})

describe.each([
  ['webpack 5 plugin', (folder) => ({ type: 'filesystem', cacheDirectory: folder })],
  ['webpack 5 loader', (folder) => ({ type: 'filesystem', cacheDirectory: folder })],
  ['rspack plugin', (directory) => ({ type: 'persistent', storage: { type: 'filesystem', directory } })],
])("%s under the bundler's own cache on disk", (name, cacheIn) => {
  test('is never stale', async () => {
    const project = new Project({
      'main.js': REPORT_SIZE,
      'a.hlsl': sized('#include "shaders/size.hlsli"'),
      'node_modules/shaders/package.json': '{ "name": "shaders", "version": "1.0.0" }',
      'node_modules/shaders/size.hlsli': '#define SIZE N\n',
    })
    const config = { cache: cacheIn(project.path('.bundler-cache')) }
    const sizeWith = async (N: number) => run(await BUNDLERS[name].build(project, { defines: { N } }, config))
    expect(await sizeWith(2)).toBe(2)
    expect(await sizeWith(3)).toBe(3)
    project.write({ 'node_modules/shaders/size.hlsli': size(4) })
    expect(await sizeWith(3)).toBe(4)
    project.write({ 'shaders/size.hlsli': size(5) })
    expect(await sizeWith(3)).toBe(5)
  })
})

test('the plugins and the loader share one cache', async () => {
  const project = new Project({ 'main.js': REPORT_SIZE, 'a.hlsl': sized(), 'size.hlsli': size(2) })
  for (const bundler of Object.values(BUNDLERS)) expect(run(await bundler.build(project))).toBe(2)
  expect(project.takeCompiled()).toEqual(['a.hlsl'])
})

test.each(['webpack 5 loader', 'webpack 4 loader'])('%s resolves by name, with inline options', async (name) => {
  const main = `
    import a from 'unplugin-hlsl/loader?{"defines":{"SIZE":6}}!./open.txt'
    import b from 'unplugin-hlsl/loader?spirv=false&entryPoint=PSMain!./mesh.txt'
    report([a.reflection.workgroupSize[0], b.reflection.stage, b.length])`
  const project = new Project({ 'main.js': main, 'open.txt': sized(''), 'mesh.txt': MESH }).link()
  expect(run(await BUNDLERS[name].build(project))).toEqual([6, 'fragment', undefined])
})
