import { describe, expect, test } from 'vitest'
import { BUNDLERS, run } from './bundlers.ts'
import { Project, size, sized } from './project.ts'

const REPORT_SIZE = "import shader from './src/a.hlsl'\nreport(shader.reflection.workgroupSize[0])"

describe.each(Object.entries(BUNDLERS))('%s', (_, bundler) => {
  test('follows aliases in includes, and asks again on a cache hit', async () => {
    const project = new Project({
      'main.js': REPORT_SIZE,
      'src/a.hlsl': sized('#include "@shaders/outer.hlsli"\n#include <@shaders/outer.hlsli>'),
      'one/outer.hlsli': '#pragma once\n#include "@shaders/deep/size.hlsli"\n',
      'one/deep/size.hlsli': size(2),
      'two/outer.hlsli': size(3),
    })
    const sizeWith = async (folder) =>
      run(await bundler.build(project, {}, bundler.alias('@shaders', project.path(folder))))
    expect([await sizeWith('one'), await sizeWith('one')]).toEqual([2, 2])
    expect(project.takeCompiled()).toEqual(['a.hlsl'])
    expect(await sizeWith('two')).toBe(3)
  })

  test('follows paths from the root, and those of tsconfig.json', async () => {
    const project = new Project({
      'main.js': REPORT_SIZE,
      'tsconfig.json': '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
      'tsconfig.app.json': '{ /* as Vite writes it */ "compilerOptions": { "paths": { "~/*": ["./mapped/*"] } } }',
      'src/a.hlsl': sized('#include "/lib/a.h"\n#include "lib/b.h"\n#include "~/c.h"\n#define SIZE (A + B + C)'),
      'lib/a.h': '#define A 1\n',
      'lib/b.h': '#define B 2\n',
      'mapped/c.h': '#define C 4\n',
    })
    expect(run(await bundler.build(project))).toBe(7)
  })
})

test.each(['esbuild', 'webpack 5 plugin', 'webpack 5 loader', 'rspack plugin'])(
  '%s gives the text or the bytes that an import attribute asks for',
  async (name) => {
    const source = sized(size(2))
    const project = new Project({
      'main.js': `
        import text from './a.hlsl' with { type: 'text' }
        import bytes from './a.hlsl' with { type: 'bytes' }
        import shader from './a.hlsl'
        report([text, String.fromCharCode(...bytes), shader.reflection.stage])`,
      'a.hlsl': source,
    })
    const config = name === 'esbuild' ? { target: 'es2022' } : {}
    expect(run(await BUNDLERS[name].build(project, {}, config))).toEqual([source, source, 'compute'])
  },
)
