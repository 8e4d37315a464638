import { spawnSync } from 'node:child_process'
import { readdirSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { BUNDLERS } from './bundlers.ts'
import { EFFECT, LIT } from './program-files.ts'
import { load, MESH, Project, REPOSITORY, size, sized } from './project.ts'

const RESOLUTIONS = [
  { module: 'preserve', moduleResolution: 'bundler' },
  { module: 'nodenext', moduleResolution: 'nodenext' },
]

function tsconfig(options: object) {
  const types = ['unplugin-hlsl/client']
  return JSON.stringify({ compilerOptions: { strict: true, noEmit: true, lib: ['es2022'], types, ...options } })
}

function typeErrors(project: Project) {
  const command = [load.resolve('typescript/lib/tsc.js'), '--pretty', 'false']
  const { stdout, stderr } = spawnSync(process.execPath, command, { cwd: project.root, encoding: 'utf8' })
  return stdout + stderr
}

describe.each(RESOLUTIONS)('under $moduleResolution resolution', (resolution) => {
  test('the ambient types cover any shader', () => {
    const project = new Project({
      'tsconfig.json': tsconfig(resolution),
      'app.ts': `
        import shader, { spirv, reflection, wgsl, VSMain } from './a.hlsl'
        import blur, { reflection as blurReflection } from './a.hlsl?entry=Blur&hlsl'
        import { vertex, fragment } from './a.hlsl?vertex=./b.hlsl'
        import { variants } from './a.hlsl?vary=FOG&hlsl'
        import { techniques } from './water.fx'
        export const words: Uint32Array[] = [shader, spirv, VSMain, blur, vertex, fragment]
        export const more: Uint32Array[] = [variants({ FOG: true }).Blur, techniques.Water[0].vertex]
        export const texts: string[] = [wgsl, reflection.stage, blurReflection.stage, blur.reflection.resources[0].name]
        // @ts-expect-error
        shader.reflection.nothing
        // @ts-expect-error
        blur.reflection.nothing`,
    }).link()
    expect(typeErrors(project)).toBe('')
  })

  test('with dts, a renamed uniform is a type error', async () => {
    const imports = `
      import { PSMain, VSMain } from './mesh.hlsl'
      import shader from './a.comp.hlsl'
      import wide from './open.hlsl?define=SIZE=64'`
    const project = new Project({
      'tsconfig.json': tsconfig({ ...resolution, allowArbitraryExtensions: true }),
      'main.js': `${imports}\nreport(PSMain, VSMain, shader, wide)`,
      'app.ts': `${imports}
        import type { Reflection } from 'unplugin-hlsl/compiler'
        export const general: Reflection[] = [PSMain.reflection, shader.reflection]
        export const words: Uint32Array = shader
        export const stage: 'vertex' = VSMain.reflection.stage
        export const sizes: [4, 64] = [shader.reflection.workgroupSize[0], wide.reflection.workgroupSize[0]]
        export const block: 'Material' = PSMain.reflection.resources[0].name
        export const member: 'tint' = PSMain.reflection.resources[0].layout.members[0].name
        // @ts-expect-error: wgsl is off
        shader.wgsl
        // @ts-expect-error: no entry point is chosen
        export { reflection } from './mesh.hlsl'`,
      'mesh.hlsl': MESH,
      'a.comp.hlsl': sized(size(4)),
      'open.hlsl': sized(''),
    }).link()
    expect(await BUNDLERS.rollup.build(project, { dts: true })).toMatchObject({ errors: [], warnings: [] })
    expect(typeErrors(project)).toBe('')

    project.write({ 'mesh.hlsl': MESH.replaceAll('tint', 'colour') })
    await BUNDLERS.rollup.build(project, { dts: true })
    expect(typeErrors(project)).toMatch(/^app\.ts.*'"colour"' is not assignable to type '"tint"'\.\s*$/)
  })
})

describe.each(RESOLUTIONS)('under $moduleResolution resolution, with no build', (resolution) => {
  test('two shaders with one name and one query have types of their own', () => {
    const importer = (width: number, query = 'define=SIZE=2.5') => `
      import shader from './blur.hlsl?${query}'
      export const width: ${width} = shader.reflection.workgroupSize[0]`
    const project = new Project({
      'tsconfig.json': tsconfig({ ...resolution, allowArbitraryExtensions: true, paths: { '@/*': ['./*'] } }),
      'a/blur.hlsl': '[numthreads(1, 1, 1)] void main() {}',
      'a/index.ts': importer(1),
      'header.hlsl': 'float twice(float x) { return 2 * x; }',
      'open.hlsl': sized(''),
      'app.ts': `
        import starred from './open.hlsl?define=SIZE=2*3'
        import aliased from '@/open.hlsl?define=SIZE=7&hlsl'
        export const widths: [6, 7] = [starred.reflection.workgroupSize[0], aliased.reflection.workgroupSize[0]]`,
    }).link()
    const { writeTypes } = load(join(REPOSITORY, 'dist/host.js'))
    expect(writeTypes({ root: project.root }).diagnostics).toEqual([])
    project.write({ 'b/blur.hlsl': '[numthreads(2, 1, 1)] void main() {}', 'b/index.ts': importer(2) })
    expect(writeTypes({ root: project.root }).diagnostics).toEqual([])
    expect(typeErrors(project)).toBe('')

    project.write({ 'c.ts': "import './header.hlsl'\nimport './open.hlsl?defin=A'" })
    const codes = writeTypes({ root: project.root }).diagnostics.map(({ code }) => code)
    expect(codes).toEqual(['entry-point', 'bad-query'])
  })
})

test('programs, techniques and variants have exact types', async () => {
  const imports = `
    import * as lit from './src/ps/lit.hlsl?vertex=../../vs/lit.hlsl'
    import { techniques } from './glow.fx'
    import { variants } from './open.hlsl?vary=SIZE=2,4&vary=FOG'`
  const project = new Project({
    ...LIT,
    'glow.fx': EFFECT,
    'open.hlsl': sized(''),
    'tsconfig.json': tsconfig({ ...RESOLUTIONS[0], allowArbitraryExtensions: true }),
    'main.js': `${imports}\nreport(lit, techniques, variants)`,
    'app.ts': `/// <reference types="unplugin-hlsl/client" />${imports}
      export const blocks: ['Object', 'Material'] = [lit.vertex.reflection.resources[0].name, lit.fragment.reflection.resources[0].name]
      export const pass: ['Halo', 'fragment'] = [techniques.Glow[1].name, techniques.Glow[1].fragment.reflection.stage]
      export const label: "It's </script>" = techniques.Glow.annotations.UIName
      export const known: 4 = variants({ SIZE: 4 }).reflection.workgroupSize[0]
      export const either = (SIZE: 2 | 4, FOG: boolean): 2 | 4 => variants({ SIZE, FOG }).main.reflection.workgroupSize[0]
      export const passes: 2 = techniques.Glow.length
      // @ts-expect-error: that was not built
      variants({ SIZE: 3 })
      // @ts-expect-error: SIZE has no default
      variants({ FOG: true })`,
  }).link()
  expect(await BUNDLERS.rollup.build(project, { dts: true })).toMatchObject({ errors: [], warnings: [] })
  expect(typeErrors(project)).toBe('')
})

test('names and defines with quotes, backticks and tags stay text', async () => {
  const name = 'it\'s "a" `${b}`.hlsl'
  const specifier = JSON.stringify(`./${name}?define=NOTE="'\`</script>"`)
  const project = new Project({
    'tsconfig.json': tsconfig(RESOLUTIONS[0]),
    'main.js': `import shader from ${specifier}\nreport(shader)`,
    'app.ts': `import shader from ${specifier}\nexport const width: 4 = shader.reflection.workgroupSize[0]`,
    [name]: sized(size(4)),
  }).link()
  const { code, errors } = await BUNDLERS.rollup.build(project, { dts: true })
  expect(errors).toEqual([])
  const declarations = readdirSync(project.root).filter((file) => file.endsWith('.d.ts'))
  expect(code + project.read(declarations[0])).not.toContain('</script>')
  expect(typeErrors(project)).toBe('')
})

test('types come back on a cache hit, are not rewritten, and warn once of a tsconfig that ignores them', async () => {
  const project = new Project({
    'tsconfig.json': '{}',
    'main.js': "import a from './a.hlsl'\nimport b from './b.hlsl'\nreport(a, b)",
    'a.hlsl': sized(size(1)),
    'b.hlsl': sized(size(2)),
  })
  const { warnings } = await BUNDLERS.rollup.build(project, { dts: true })
  expect(warnings).toEqual([expect.stringContaining('allowArbitraryExtensions')])
  const types = project.read('a.d.hlsl.ts')
  project.write({ 'a.d.hlsl.ts': '' })
  utimesSync(project.path('b.d.hlsl.ts'), 1, 1)
  project.takeCompiled()

  await BUNDLERS.rollup.build(project, { dts: true })
  expect(project.takeCompiled()).toEqual([])
  expect(project.read('a.d.hlsl.ts')).toBe(types)
  expect(statSync(project.path('b.d.hlsl.ts')).mtimeMs).toBe(1000)
})
