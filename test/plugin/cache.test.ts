import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { BUNDLERS, run } from './bundlers.ts'
import { Project, REPOSITORY, size, sized, TRUNCATING } from './project.ts'

const CACHE = 'node_modules/.cache/unplugin-hlsl'

function createProject(files = {}) {
  return new Project({
    'main.js': `
      import a from './a.hlsl'
      import b from './b.hlsl'
      report([a, b].map((shader) => shader.reflection.workgroupSize[0]))`,
    'a.hlsl': sized(),
    'b.hlsl': sized(size(1)),
    'lib/size.hlsli': size(2),
    ...files,
  })
}

async function build(project: Project, options = {}) {
  const sizes = run(await BUNDLERS.rollup.build(project, { includeDirs: ['lib'], ...options }))
  return { sizes, compiled: project.takeCompiled() }
}

async function builtProject() {
  const project = createProject()
  expect(await build(project)).toEqual({ sizes: [2, 1], compiled: ['a.hlsl', 'b.hlsl'] })
  return project
}

const entriesOf = (project: Project) => readdirSync(project.path(CACHE)).map((name) => project.path(join(CACHE, name)))

describe('misses', () => {
  test('an include that changed but kept its length and its time', async () => {
    const project = await builtProject()
    const { atime, mtime } = statSync(project.path('lib/size.hlsli'))
    project.write({ 'lib/size.hlsli': size(3) })
    utimesSync(project.path('lib/size.hlsli'), atime, mtime)
    expect(await build(project)).toEqual({ sizes: [3, 1], compiled: ['a.hlsl'] })
  })

  test('a new file that shadows an include', async () => {
    const project = await builtProject()
    project.write({ 'size.hlsli': size(4) })
    expect(await build(project)).toEqual({ sizes: [4, 1], compiled: ['a.hlsl'] })
  })

  test('a link that now leads elsewhere', async () => {
    const project = createProject({ 'other/size.hlsli': size(5) })
    symlinkSync(project.path('lib'), project.path('linked'), 'junction')
    expect((await build(project, { includeDirs: ['linked'] })).sizes).toEqual([2, 1])
    rmSync(project.path('linked'))
    symlinkSync(project.path('other'), project.path('linked'), 'junction')
    expect((await build(project, { includeDirs: ['linked'] })).sizes).toEqual([5, 1])
  })

  test('an include that is gone', async () => {
    const project = await builtProject()
    rmSync(project.path('lib/size.hlsli'))
    await expect(build(project)).rejects.toThrow('size.hlsli')
  })

  test.each([{ defines: { X: 1 } }, { optimize: false }, { wgsl: true }, { spirv: false }, { dts: true }])(
    'the option %o',
    async (options) => {
      expect((await build(await builtProject(), options)).compiled).toEqual(['a.hlsl', 'b.hlsl'])
    },
  )
})

describe('hits', () => {
  test('files that were only touched, and options in another order', async () => {
    const project = createProject()
    await build(project, { invertY: true, dx9: false })
    for (const name of ['a.hlsl', 'lib/size.hlsli']) utimesSync(project.path(name), 1, 1)
    expect(await build(project, { dx9: false, stage: undefined, invertY: true })).toEqual({
      sizes: [2, 1],
      compiled: [],
    })
  })

  test('an edit to an include that was undone', async () => {
    const project = await builtProject()
    project.write({ 'lib/size.hlsli': size(3) })
    await build(project)
    project.write({ 'lib/size.hlsli': size(2) })
    expect(await build(project)).toEqual({ sizes: [2, 1], compiled: [] })
  })

  test('a checkout that moved, whose warnings then name the new place', async () => {
    const project = createProject({ 'lib/size.hlsli': TRUNCATING })
    await build(project)
    for (const entry of entriesOf(project)) expect(readFileSync(entry, 'utf8')).not.toContain(project.parent)
    project.moveTo('some/where else')
    const { warnings } = await BUNDLERS.rollup.build(project, { includeDirs: ['lib'] })
    expect(project.takeCompiled()).toEqual([])
    expect(warnings).toEqual([expect.stringContaining(project.path('lib/size.hlsli'))])
  })
})

describe('a damaged cache', () => {
  const DAMAGE = {
    emptied: () => '',
    truncated: (text: string) => text.slice(0, -20),
    altered: (text: string) => text.replace(/"workgroupSize":\[\d/, '"workgroupSize":[9'),
    swapped: (_: string, other: string) => other,
  }

  test.each(Object.entries(DAMAGE))('is mended when entries are %s', async (_, damage) => {
    const project = await builtProject()
    const entries = entriesOf(project)
    const texts = entries.map((entry) => readFileSync(entry, 'utf8'))
    entries.forEach((entry, i) => writeFileSync(entry, damage(texts[i], texts[1 - i])))
    expect(await build(project)).toEqual({ sizes: [2, 1], compiled: ['a.hlsl', 'b.hlsl'] })
    expect(await build(project)).toEqual({ sizes: [2, 1], compiled: [] })
  })

  test('whose folder cannot be made breaks nothing', async () => {
    expect((await build(createProject(), { cache: 'main.js/cache' })).sizes).toEqual([2, 1])
  })

  test('whose entries cannot be replaced breaks nothing, and gains no litter', async () => {
    const project = await builtProject()
    for (const entry of entriesOf(project)) {
      rmSync(entry)
      mkdirSync(entry)
    }
    expect((await build(project)).sizes).toEqual([2, 1])
    expect(entriesOf(project)).toHaveLength(2)
  })
})

test('with `cache: false`, nothing is written', async () => {
  const project = createProject()
  await build(project, { cache: false })
  expect(existsSync(project.path('node_modules'))).toBe(false)
})

test('the oldest entries make room, and files of others stay', async () => {
  const project = await builtProject()
  const oldest = entriesOf(project)
  for (const entry of oldest) utimesSync(entry, 1, 1)
  const bytesOf = (entries: string[]) => entries.reduce((total, entry) => total + statSync(entry).size, 0)
  const cacheSize = Math.floor(bytesOf(oldest) * 2.6)
  project.write({ [`${CACHE}/notes.txt`]: '' })
  utimesSync(project.path(`${CACHE}/notes.txt`), 0, 0)
  for (const N of [1, 2]) await build(project, { cacheSize, defines: { N } })

  expect(bytesOf(entriesOf(project))).toBeLessThanOrEqual(cacheSize)
  expect(oldest.filter((entry) => existsSync(entry))).toEqual([])
  expect(existsSync(project.path(`${CACHE}/notes.txt`))).toBe(true)
  expect((await build(project, { cacheSize, defines: { N: 2 } })).compiled).toEqual([])
})

describe('in processes of their own', () => {
  const COUNT = 24
  const numbers = Array.from({ length: COUNT }, (_, i) => i + 1)

  /** With a copy of the package, which a test may tamper with. */
  function createScriptedProject() {
    const project = new Project({
      ...Object.fromEntries(numbers.map((n) => [`${n}.hlsl`, sized(size(n))])),
      'main.js': numbers.map((n) => `export { default as s${n} } from './${n}.hlsl'`).join('\n'),
      'build.js': `
        import { rollup } from 'rollup'
        import hlsl from './copy/dist/rollup.js'
        let compiled = 0
        const onCompile = ({ cached }) => cached || compiled++
        const bundle = await rollup({ input: 'main.js', plugins: [hlsl({ onCompile, ...JSON.parse(process.argv[2]) })] })
        const [{ code }] = (await bundle.generate({})).output
        const shaders = await import('data:text/javascript,' + encodeURIComponent(code))
        const sizes = Object.values(shaders).map((shader) => shader.reflection.workgroupSize[0]).sort((a, b) => a - b)
        console.log(JSON.stringify({ sizes, compiled }))`,
    }).link('rollup', 'unplugin', 'resolve.exports')
    for (const name of ['dist', 'package.json'])
      cpSync(join(REPOSITORY, name), project.path(`copy/${name}`), { recursive: true })
    return project
  }

  async function buildInProcess(project: Project, options = {}, nodeFlags: string[] = []) {
    const command = [...nodeFlags, 'build.js', JSON.stringify(options)]
    return JSON.parse((await promisify(execFile)(process.execPath, command, { cwd: project.root })).stdout)
  }

  test('a hit does not load the compiler, and another build of it misses', async () => {
    const project = createScriptedProject()
    expect(await buildInProcess(project)).toEqual({ sizes: numbers, compiled: COUNT })
    const compiler = project.read('copy/dist/compiler.js')
    rmSync(project.path('copy/dist/compiler.js'))
    expect(await buildInProcess(project)).toEqual({ sizes: numbers, compiled: 0 })

    const rebuilt = project.read('copy/dist/host.js').replace(/"[\da-f]{32}"/, `"${'f'.repeat(32)}"`)
    project.write({ 'copy/dist/compiler.js': compiler, 'copy/dist/host.js': rebuilt })
    expect(await buildInProcess(project)).toEqual({ sizes: numbers, compiled: COUNT })
  })

  test('parallel builds are right while they evict each other', async () => {
    const project = createScriptedProject()
    const builds = await Promise.all([1, 2, 3].map(() => buildInProcess(project, { cacheSize: 10_000 })))
    for (const { sizes } of builds) expect(sizes).toEqual(numbers)
  })

  /** Makes the fifth write stop half way, with `then`. */
  const halfWrite = (then: string) => `
    const fs = require('node:fs')
    const { writeFileSync } = fs
    let writes = 0
    fs.writeFileSync = (path, text) => {
      if (++writes < 5) return writeFileSync(path, text)
      writeFileSync(path, text.slice(0, text.length / 2))
      ${then}
    }`

  test('a build that was killed while writing leaves only whole entries', async () => {
    const project = createScriptedProject()
    project.write({ 'kill.cjs': halfWrite("process.kill(process.pid, 'SIGKILL')") })
    await once(spawn(process.execPath, ['-r', './kill.cjs', 'build.js', '{}'], { cwd: project.root }), 'exit')
    expect(entriesOf(project).filter((entry) => entry.endsWith('.shader'))).toHaveLength(4)
    expect(await buildInProcess(project)).toEqual({ sizes: numbers, compiled: COUNT - 4 })
  })

  test.each(['ENOSPC', 'EROFS'])('a disk that answers %s breaks nothing', async (code) => {
    const project = createScriptedProject()
    project.write({ 'fail.cjs': halfWrite(`throw Object.assign(new Error('${code}'), { code: '${code}' })`) })
    expect(await buildInProcess(project, {}, ['-r', './fail.cjs'])).toEqual({ sizes: numbers, compiled: COUNT })
    expect(entriesOf(project)).toHaveLength(4)
  })
})
