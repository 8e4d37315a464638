import { setTimeout as pause } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { BUNDLERS, run, type Bundler, type Outcome } from './bundlers.ts'
import { BROKEN, eventually, Project, size, sized } from './project.ts'

const MAIN = `
  import a from './a.hlsl?entry=main'
  import b from './b.hlsl'
  report([a, b].map((shader) => shader.reflection.workgroupSize[0]))`

async function watch(bundler: Bundler, files: Record<string, string>, options = {}) {
  const project = new Project({ 'main.js': MAIN, 'a.hlsl': sized(), 'b.hlsl': sized(size(1)), ...files })
  let latest: Outcome = { code: '', errors: ['no build yet'], warnings: [] }
  await bundler.watch(project, options, (outcome) => (latest = outcome))
  return {
    project,
    gives: (sizes: number[]) => eventually(() => expect(run(latest)).toEqual(sizes)),
    fails: (text: string) => eventually(() => expect(latest.errors.join()).toContain(text)),
    async save(changes: Record<string, string>) {
      // No bundler says when its watchers are in place, which is a moment after it reports a build.
      await pause(700)
      project.write(changes)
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
  })
})
