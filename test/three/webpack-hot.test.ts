import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { eventually, load, Project } from '../plugin/project.ts'

const shader = (gain) => `float gain = ${gain} * N, kept = 0; float4 main() : SV_Target { return gain + kept; }`

const MAIN = `import { createMaterial } from 'unplugin-hlsl/three'
import plain from './paint.hlsl?define=N=1'
import { variants } from './paint.hlsl?vary=N=2,3'
export const make = () => [plain, variants({ N: 2 })].map((each) => createMaterial(each, { kept: 7 }))
export const later = () => createMaterial(variants({ N: 3 }))
export const update = () => module.hot.check(true)`

test.each([
  ['webpack', 'webpack'],
  ['rspack', '@rspack/core'],
])("%s's hot update reaches materials, those of variants too", async (name, bundlerName) => {
  const bundler = load(bundlerName)
  const project = new Project({ 'package.json': '{}', 'main.js': MAIN, 'paint.hlsl': shader(1) }).link('three')
  const compiler = bundler({
    mode: 'development',
    devtool: false,
    target: 'node',
    context: project.root,
    entry: './main.js',
    externals: { three: 'commonjs three' },
    output: { path: project.path('out'), library: { type: 'commonjs2' } },
    plugins: [load(`unplugin-hlsl/${name}`)({ engine: 'three' }), new bundler.HotModuleReplacementPlugin()],
  })
  const builds = []
  const watching = compiler.watch({}, (error, stats) => builds.push(error ?? stats))
  try {
    await eventually(() => expect(builds).not.toEqual([]))
    const app = load(project.path('out/main.js'))
    const materials = app.make()
    project.write({ 'paint.hlsl': shader(10) })
    await eventually(async () => {
      await app.update()
      expect(materials.map(({ values }) => ({ ...values }))).toEqual([
        { gain: 10, kept: 7 },
        { gain: 20, kept: 7 },
      ])
    })
    expect(app.later().values.gain).toBe(30)
  } finally {
    await promisify(watching.close.bind(watching))()
  }
})
