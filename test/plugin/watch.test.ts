import { readdirSync } from 'node:fs'
import { setTimeout as pause } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { BUNDLERS, run, type Bundler, type Outcome } from './bundlers.ts'
import { installNoise, noisePackage } from './noise-package.ts'
import { BROKEN, eventually, Project, size, sized } from './project.ts'

const MAIN = `
  import a from './a.hlsl?entry=main'
  import b from './b.hlsl'
  report([a, b].map((shader) => shader.reflection.workgroupSize[0]))`

async function watch(bundler: Bundler, files: Record<string, string>, options = {}, configure?) {
  const project = new Project({ 'main.js': MAIN, 'a.hlsl': sized(), 'b.hlsl': sized(size(1)), ...files })
  let latest: Outcome = { code: '', errors: ['no build yet'], warnings: [] }
  await bundler.watch(project, options, (outcome) => (latest = outcome), configure?.(project))
  return {
    project,
    gives: (sizes: number[]) => eventually(() => expect(run(latest)).toEqual(sizes)),
    fails: (text: string) => eventually(() => expect(latest.errors.join()).toContain(text)),
    async save(changes: Record<string, string> | (() => void)) {
      // No bundler says when its watchers are in place, which is a moment after it reports a build.
      await pause(700)
      if (typeof changes === 'function') changes()
      else project.write(changes)
    },
  }
}

describe.each(Object.entries(BUNDLERS))('%s in watch mode', (_, bundler) => {
  test('compiles just the shaders that an edit touches', async () => {
    const { project, gives, save } = await watch(bundler, { '../lib/size.hlsli': size(2) }, { includeDirs: ['../lib'] })
    await gives([2, 1])
    project.takeCompiled()
    await save({ '../lib/size.hlsli': size(3) })
    await gives([3, 1])
    expect(project.takeCompiled()).toEqual(['a.hlsl'])
    await save({ 'b.hlsl': sized(size(4)) })
    await gives([3, 4])
    expect(project.takeCompiled()).toEqual(['b.hlsl'])
    await save({ 'size.hlsli': size(5) })
    await gives([5, 4])
  })

  test('recovers from a first build that failed, and from missing files and folders', async () => {
    const { gives, fails, save } = await watch(bundler, { 'size.hlsli': BROKEN })
    await fails('oops')
    await save({ 'size.hlsli': size(2) })
    await gives([2, 1])
    await save({ 'a.hlsl': sized('#include "new.hlsli"') })
    await fails('new.hlsli')
    await save({ 'new.hlsli': '#include "deep/er/size.hlsli"\n' })
    await fails('deep/er/size.hlsli')
    await save({ 'deep/er/size.hlsli': size(3) })
    await gives([3, 1])
    for (const value of [4, 5]) {
      await save({ 'deep/er/size.hlsli': size(value) })
      await gives([value, 1])
    }
  })

  test('recovers when the package of a missing include is installed, and follows its upgrade', async () => {
    const { project, gives, fails, save } = await watch(bundler, {
      'a.hlsl': sized('#include "noise/size.hlsli"'),
      ...noisePackage(2),
      ...noisePackage(3),
    })
    await fails('noise/size.hlsli')
    await save(() => installNoise(project, 2))
    await gives([2, 1])
    await save(() => installNoise(project, 3))
    await gives([3, 1])
  })

  test('follows an include through an alias, from before it exists', async () => {
    const files = { 'a.hlsl': sized('#include "@lib/size.hlsli"'), 'lib/other.txt': '' }
    const { gives, fails, save } = await watch(bundler, files, {}, (project) =>
      bundler.alias('@lib', project.path('lib')),
    )
    await fails('@lib/size.hlsli')
    for (const value of [2, 3]) {
      await save({ 'lib/size.hlsli': size(value) })
      await gives([value, 1])
    }
  })
})

test.each(['vite 8', 'vite 7'])("%s in watch mode follows the includes of a worker's shader", async (name) => {
  const { project, fails, save } = await watch(BUNDLERS[name], {
    'main.js': "import Started from './worker.js?worker'\nreport(Started)",
    'worker.js': "import a from './a.hlsl'\npostMessage(a.reflection)",
  })
  const workerHas = (value: number) =>
    eventually(() => {
      const assets = readdirSync(project.path('out/assets')).map((file) => project.read(`out/assets/${file}`))
      expect(assets.join().replaceAll('\\', '')).toContain(`"workgroupSize":[${value},`)
    })
  await fails('size.hlsli')
  for (const value of [2, 3]) {
    await save({ 'size.hlsli': size(value) })
    await workerHas(value)
  }
  await save({ 'size.hlsli': BROKEN })
  await fails('oops')
  await save({ 'size.hlsli': size(4) })
  await workerHas(4)
})
