import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { BUNDLERS, run } from '../plugin/bundlers.ts'
import { load, Project } from '../plugin/project.ts'

const NOISE = `
  static float hash(float2 p) { return frac(sin(dot(p, 12.9898)) * 43758.5); }
  float noise(float2 p) { return hash(floor(p)); }
  float3 ripple(float2 p, out float2 slope, float wavelength) { slope = p; return hash(p / wavelength); }`

test.each(Object.keys(BUNDLERS))('%s shakes out the functions that are not imported', async (name) => {
  const project = new Project({
    'main.js': "import { noise } from './noise.hlsl?functions'\nreport(noise)",
    'noise.hlsl': NOISE,
  })
  const minified = /pack/.test(name) ? { optimization: { minimize: true } } : {}
  const outcome = await BUNDLERS[name].build(project, {}, minified)
  const noise = run(outcome)
  expect(noise.parameters).toMatchObject([{ name: 'p', type: 'float2' }])
  expect(noise.wgsl).toContain(`fn ${noise.name}(p: vec2f) -> f32`)
  expect(noise.glsl).toContain(`float ${noise.name}(vec2 p)`)
  expect(outcome.code).not.toContain('wavelength')
})

test('equal files, and the variants of one, get names of their own', async () => {
  const project = new Project({
    'main.js': `import { noise as a } from './a/noise.hlsl?functions'
      import { noise as b } from './b/noise.hlsl?functions'
      import { variants } from './a/noise.hlsl?vary=FOG&functions'
      report([a, b, variants({ FOG: true }).noise, variants({ FOG: false }).noise])`,
    'a/noise.hlsl': `#ifdef FOG\n#endif${NOISE}`,
    'b/noise.hlsl': `#ifdef FOG\n#endif${NOISE}`,
  })
  const names = run(await BUNDLERS.esbuild.build(project)).map(({ name }) => name)
  expect(new Set(names).size).toBe(4)
})

test.each([
  ['functions=noise', "'functions' takes no value"],
  ['functions&entry=noise', "'entry' does not go with 'functions'"],
  ['function', "did you mean 'functions'?"],
])('?%s is a mistake', async (query, message) => {
  const project = new Project({ 'main.js': `import './noise.hlsl?${query}'`, 'noise.hlsl': NOISE })
  expect((await BUNDLERS.esbuild.build(project)).errors.join()).toContain(message)
})

test('with dts, the signatures and the nodes have exact types, and without it any name can be imported', async () => {
  const compilerOptions = { strict: true, noEmit: true, module: 'preserve', target: 'es2022', skipLibCheck: true }
  const imports = "import { noise, ripple } from './noise.hlsl?functions'"
  const project = new Project({
    'tsconfig.json': JSON.stringify({
      compilerOptions: { ...compilerOptions, types: ['unplugin-hlsl/client'], allowArbitraryExtensions: true },
    }),
    'main.js': `${imports}\nreport(noise, ripple)`,
    'noise.hlsl': NOISE,
    'app.ts': `${imports}
      import { untyped } from './other.hlsl?functions'
      // @ts-expect-error
      import { hash } from './noise.hlsl?functions'
      import type { Node } from 'three/webgpu'
      import type { ShaderFunction } from 'unplugin-hlsl/compiler'
      import { toNode } from 'unplugin-hlsl/three/webgpu'
      export const general: ShaderFunction[] = [noise, ripple, untyped]
      export const type: 'float2' = noise.parameters[0].type
      export const value: Node<'float'> = toNode(noise)([1, 2])
      export const slope: Node<'vec2'> = toNode(ripple)([1, 2], 3).slope
      export const loose: Node<'vec3'> = toNode(untyped)(1)
      // @ts-expect-error
      export const wrong: Node<'vec3'> = toNode(noise)([1, 2])
      // @ts-expect-error
      toNode(ripple)([1, 2], 3).slop`,
  }).link('three', '@types/three')
  run(await BUNDLERS.esbuild.build(project, { dts: true }))
  const command = [load.resolve('typescript/lib/tsc.js'), '--pretty', 'false']
  expect(spawnSync(process.execPath, command, { cwd: project.root, encoding: 'utf8' }).stdout).toBe('')
})
