import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { BUNDLERS, run } from '../plugin/bundlers.ts'
import { load, Project } from '../plugin/project.ts'

const SECRET = 'a comment that is not for players'
const OPTIONS = { wgsl: true, glsl: true }

const createProject = (query = '') =>
  new Project({
    'main.js': `import * as water from './src/water.hlsl${query}'\nreport(water)`,
    'src/water.hlsl': `#include "../lib/wave.hlsli"
      float4 VS(float4 corner : POSITION) : SV_Position { return wave(corner.x); }
      float4 PS(float4 at : SV_Position) : SV_Target { return wave(at.x) * GAIN; }`,
    'lib/wave.hlsli': `// ${SECRET}\n#ifndef GAIN\n#define GAIN 1\n#endif\nfloat wave(float t) { return sin(t); }`,
  })

function expectMaps({ PS }) {
  expect(PS.sourceMaps.label).toBe('src/water.hlsl:PS')
  for (const language of ['wgsl', 'glsl']) {
    expect(PS.sourceMaps[language].sources.toSorted()).toEqual(['lib/wave.hlsli', 'src/water.hlsl'])
  }
}

afterEach(() => vi.unstubAllEnvs())

const DEVELOPMENT_BY_MODE = { mode: 'development', devtool: false }

describe.each([
  ['vite 8', { mode: 'development' }, 'development'],
  ['rollup', {}, 'development'],
  ['rolldown', {}, 'development'],
  ['esbuild', {}, 'development'],
  ['esbuild', { define: { 'process.env.NODE_ENV': '"development"' } }, 'test'],
  ['webpack 5 plugin', DEVELOPMENT_BY_MODE, 'test'],
  ['rspack plugin', DEVELOPMENT_BY_MODE, 'test'],
  ['webpack 4 loader', DEVELOPMENT_BY_MODE, 'test'],
])('%s with %j, and NODE_ENV=%s', (name, config, environment) => {
  test('has source maps, which the next plain build does not get from the cache', async () => {
    const project = createProject()
    vi.stubEnv('NODE_ENV', environment)
    const development = await BUNDLERS[name].build(project, OPTIONS, config)
    expectMaps(run(development))

    vi.stubEnv('NODE_ENV', 'staging')
    const production = await BUNDLERS[name].build(project, OPTIONS)
    expect(run(production).PS).not.toHaveProperty('sourceMaps')
    expect(production.code).not.toContain(SECRET)
  })
})

test.each(['vite 8', 'webpack 5 plugin'])("%s's production mode wins over NODE_ENV", async (name) => {
  vi.stubEnv('NODE_ENV', 'development')
  expect(run(await BUNDLERS[name].build(createProject(), OPTIONS)).PS).not.toHaveProperty('sourceMaps')
})

test("Vite's server has them, unless the option says no", async () => {
  const { root } = createProject()
  async function served(options) {
    const plugins = [load('unplugin-hlsl/vite')(options)]
    const server = await load('vite').createServer({ root, configFile: false, logLevel: 'silent', plugins })
    onTestFinished(() => server.close())
    return server.ssrLoadModule('/src/water.hlsl')
  }
  expectMaps(await served(OPTIONS))
  expect((await served({ ...OPTIONS, sourceMap: false })).PS).not.toHaveProperty('sourceMaps')
})

test('variants share one copy of each file, and no path is absolute', async () => {
  const project = createProject('?vary=GAIN=2,3,4')
  const outcome = await BUNDLERS.rollup.build(project, { ...OPTIONS, sourceMap: true })
  expectMaps(run(outcome).variants({ GAIN: 3 }))
  expect(outcome.code.split(SECRET)).toHaveLength(2)
  expect(outcome.code).not.toContain(project.parent)
})

test('types are the same with and without them', async () => {
  const project = createProject()
  const types = []
  for (const sourceMap of [false, true]) {
    await BUNDLERS.rollup.build(project, { ...OPTIONS, dts: true, sourceMap })
    types.push(project.read('src/water.d.hlsl.ts'))
  }
  expect(types[1]).toBe(types[0])
})
