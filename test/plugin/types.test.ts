import { spawnSync } from 'node:child_process'
import { readdirSync, statSync, utimesSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { BUNDLERS } from './bundlers.ts'
import { load, MESH, Project, size, sized } from './project.ts'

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
        export const words: Uint32Array[] = [shader, spirv, VSMain, blur]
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
