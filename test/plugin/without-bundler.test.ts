import { spawn, spawnSync } from 'node:child_process'
import { setTimeout as pause } from 'node:timers/promises'
import { describe, expect, onTestFinished, test } from 'vitest'
import { describeWith, programPath } from '../support/programs.ts'
import { BROKEN, eventually, load, Project, size, sized, TRUNCATING } from './project.ts'

function execute(project: Project, program: string, ...args: string[]) {
  const env = { ...process.env, DO_NOT_TRACK: '1', NO_COLOR: '1', TMPDIR: project.parent }
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: project.root, env, encoding: 'utf8' })
  return { status, stdout: stdout.trim(), stderr }
}

const node = (project: Project, ...args: string[]) => execute(project, process.execPath, ...args)

const SHADERS = {
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@lib/*": ["./lib/*"] } } }',
  'é b/a.hlsl': sized('#include "@lib/size.hlsli"'),
  'lib/size.hlsli': size(2),
  'open.hlsl': sized(''),
}

const PRINT_SIZES = `
  import a, { reflection } from './é b/a.hlsl'
  import open from './open.hlsl?define=SIZE=17%2510'
  console.log(a instanceof Uint32Array, reflection.workgroupSize[0], open.reflection.workgroupSize[0], typeof a.wgsl)`

describe('unplugin-hlsl/register', () => {
  test('lets Node import shaders, in a program and under node:test', () => {
    const project = new Project({
      ...SHADERS,
      'main.js': PRINT_SIZES,
      'a.test.js': `
        import { equal } from 'node:assert'
        import { test } from 'node:test'
        import a from './é b/a.hlsl'
        test('size', () => equal(a.reflection.workgroupSize[0], 3))`,
    }).link()
    const flags = ['--import', 'unplugin-hlsl/register']
    expect(node(project, ...flags, 'main.js')).toEqual({ status: 0, stdout: 'true 2 7 undefined', stderr: '' })
    expect(node(project, ...flags, '--test', 'a.test.js').status).toBe(1)
    project.write({ 'lib/size.hlsli': size(3) })
    expect(node(project, ...flags, '--test', 'a.test.js').status).toBe(0)
  })

  test('takes options, and uses the cache', () => {
    const project = new Project({
      ...SHADERS,
      'main.js': PRINT_SIZES,
      'hlsl.js': `
        import { register } from 'unplugin-hlsl/register'
        register({ wgsl: true, onCompile: ({ cached }) => console.error(cached) })`,
    }).link()
    const run = () => node(project, '--import', './hlsl.js', 'main.js')
    expect(run()).toMatchObject({ stdout: 'true 2 7 string', stderr: 'false\nfalse\n' })
    expect(run()).toMatchObject({ stdout: 'true 2 7 string', stderr: 'true\ntrue\n' })
  })

  test('prints warnings and errors with their places', () => {
    const project = new Project({ 'main.js': "import './a.hlsl'", 'a.hlsl': sized(), 'size.hlsli': TRUNCATING }).link()
    const run = () => node(project, '--import', 'unplugin-hlsl/register', 'main.js')
    expect(run()).toMatchObject({ status: 0, stderr: expect.stringMatching(/size\.hlsli:2:\d+: warning/) })
    project.write({ 'size.hlsli': BROKEN })
    expect(run()).toMatchObject({ status: 1, stderr: expect.stringContaining('size.hlsli:2:28: error') })
  })
})

describeWith(['bun'], 'unplugin-hlsl/bun', () => {
  const bun = (project: Project, ...args: string[]) => execute(project, programPath('bun'), '--no-install', ...args)

  test("serves Bun's runtime, and leaves other files to it", () => {
    const project = new Project({
      ...SHADERS,
      'main.js': `${PRINT_SIZES}
        import text from './open.hlsl?raw'
        import path from './skipped/a.hlsl'
        console.log(text.includes('numthreads'), path.endsWith('a.hlsl'))`,
      'skipped/a.hlsl': BROKEN,
      'hlsl.js': `
        import hlsl from 'unplugin-hlsl/bun'
        Bun.plugin(hlsl({ wgsl: true, include: '*.hlsl', exclude: 'skipped/**' }))`,
    }).link()
    const run = () => bun(project, '--preload', './hlsl.js', 'main.js')
    expect(run()).toEqual({ status: 0, stdout: 'true 2 7 string\ntrue true', stderr: '' })
    project.write({ 'lib/size.hlsli': BROKEN })
    expect(run()).toMatchObject({ status: 1, stderr: expect.stringContaining('size.hlsli:2:28: error') })
  })

  test('follows edits under --watch, past an error', async () => {
    const project = new Project({
      'a.hlsl': sized(),
      'size.hlsli': size(2),
      'main.js': "import a from './a.hlsl'\nconsole.log('size ' + a.reflection.workgroupSize[0])",
      'hlsl.js': "import hlsl from 'unplugin-hlsl/bun'\nBun.plugin(hlsl())",
    }).link()
    const args = ['--no-install', '--watch', '--preload', './hlsl.js', 'main.js']
    const child = spawn(programPath('bun'), args, { cwd: project.root, env: { ...process.env, DO_NOT_TRACK: '1' } })
    onTestFinished(() => void child.kill())
    let output = ''
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text))
    const steps = [
      [{}, 'size 2'],
      [{ 'size.hlsli': BROKEN }, 'oops'],
      [{ 'size.hlsli': size(3) }, 'size 3'],
      [{ 'a.hlsl': sized(size(4)) }, 'size 4'],
    ]
    for (const [files, expected] of steps) {
      // The watchers are in place a moment after the program's output.
      await pause(700)
      project.write(files)
      await eventually(() => expect(output).toContain(expected))
    }
  })

  test("serves Bun's bundler", () => {
    const project = new Project({
      ...SHADERS,
      'main.js': PRINT_SIZES,
      'build.js': `
        import hlsl from 'unplugin-hlsl/bun'
        await Bun.build({ entrypoints: ['main.js'], outdir: 'out', plugins: [hlsl()] })`,
    }).link()
    expect(bun(project, 'build.js')).toMatchObject({ status: 0, stderr: '' })
    expect(node(project, 'out/main.js').stdout).toBe('true 2 7 undefined')
  })
})

describe('Jest', () => {
  const JEST = load.resolve('jest/bin/jest')
  const configWith = (more: object) =>
    JSON.stringify({
      transform: { '\\.hlsl$': ['unplugin-hlsl/jest', { wgsl: true }], '\\.js$': load.resolve('babel-jest') },
      moduleNameMapper: { '^@mapped/(.*)$': '<rootDir>/lib/$1' },
      watchman: false,
      ...more,
    })
  const FILES = { 'a.hlsl': sized('#include "@mapped/size.hlsli"'), 'lib/size.hlsli': size(2), 'open.hlsl': sized('') }
  const CHECKS = `
    test('shaders', () => {
      expect(shader).toBeInstanceOf(Uint32Array)
      expect(shader.reflection.workgroupSize).toEqual([2, 1, 1])
      expect(wgsl).toContain('@compute')
    })
    test('the package', () => {
      const { spirv, reflection } = compileFile('open.hlsl', { defines: { SIZE: 2 } })
      expect(spirv).toBeInstanceOf(Uint32Array)
      expect(reflection.workgroupSize).toStrictEqual([2, 1, 1])
      expect(compile('[numthreads(1, 1, 1)] void main() {}').spirv).toBeInstanceOf(Uint32Array)
      expect(Object.keys(runtime)).toContain('createLayout')
    })`

  /** As `npm install` leaves it. Jest would take a link for the project's own code, and transform it. */
  const withPackage = (files) => new Project({ ...FILES, ...files }).install()

  test('as CommonJS, with queries, and past its own cache', () => {
    const project = withPackage({
      'package.json': '{}',
      'jest.config.json': configWith({ resolver: 'unplugin-hlsl/jest' }),
      'a.test.js': `
        const { default: shader, wgsl } = require('./a.hlsl')
        const { compile } = require('unplugin-hlsl/compiler')
        const { compileFile } = require('unplugin-hlsl/node')
        const runtime = require('unplugin-hlsl/runtime')
        ${CHECKS}
        test.each([4, 5])('a query', (size) => {
          expect(require('./open.hlsl?define=SIZE=' + size).reflection.workgroupSize[0]).toBe(size)
        })`,
    })
    expect(node(project, JEST).stderr).toContain('4 passed, 4 total')
    project.write({ 'lib/size.hlsli': size(3) })
    expect(node(project, JEST).stderr).toContain('1 failed, 3 passed')
  })

  test('as ES modules, where a query is an error', () => {
    const project = withPackage({
      'jest.config.json': configWith({ extensionsToTreatAsEsm: ['.hlsl'] }),
      'a.test.js': `
        import shader, { wgsl } from './a.hlsl'
        import { compile } from 'unplugin-hlsl/compiler'
        import { compileFile } from 'unplugin-hlsl/node'
        import * as runtime from 'unplugin-hlsl/runtime'
        ${CHECKS}
        test('a query', () => expect(import('./a.hlsl?define=X')).rejects.toThrow('hides the query'))`,
    })
    expect(node(project, '--experimental-vm-modules', JEST).stderr).toContain('3 passed, 3 total')
  })
})

describe('unplugin-hlsl/node in another tool', () => {
  const TOOL = `
    import { compileFile } from 'unplugin-hlsl/node'
    console.log(compileFile(process.argv[2]).reflection.workgroupSize[0])`
  const FILES = { 'tool.js': TOOL, 'a.hlsl': sized(), 'size.hlsli': size(2), 'broken.hlsl': sized(BROKEN) }

  test.each([
    ['esm', '../out/tool.mjs'],
    ['cjs', '../out/tool.cjs'],
  ])('works when esbuild bundles it to %s, away from any node_modules', (format, outfile) => {
    const project = new Project(FILES).link()
    const settings = { entryPoints: ['tool.js'], bundle: true, platform: 'node', logLevel: 'silent' }
    expect(load('esbuild').buildSync({ ...settings, absWorkingDir: project.root, format, outfile }).warnings).toEqual(
      [],
    )
    expect(node(project, outfile, 'a.hlsl')).toEqual({ status: 0, stdout: '2', stderr: '' })
  })

  test('prints the message of an uncaught CompileError, and no wall of source', () => {
    const { status, stderr } = node(new Project(FILES).link(), 'tool.js', 'broken.hlsl')
    expect(status).toBe(1)
    expect(stderr).toContain('broken.hlsl:2:28: error')
    expect(stderr.length).toBeLessThan(3000)
  })
})
