import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { MODULE_HEAD, MODULE_TAIL } from '../../packages/core/src/cache/compiler-script.ts'
import { Project, REPOSITORY, size, sized } from '../plugin/project.ts'

const DIST = join(REPOSITORY, 'dist')
const readCompiler = () => readFileSync(join(DIST, 'compiler.js'), 'utf8')
const shippedIn = (folder: string) => join(folder, `compiler.${readCompiler().trim().slice(-32)}.v8`)

function isAccepted(path: string) {
  const text = readCompiler()
  const expression = text.slice(MODULE_HEAD.length, text.lastIndexOf(MODULE_TAIL))
  const check = `const { readFileSync } = require('node:fs')
    const script = new (require('node:vm').Script)(readFileSync(0, 'utf8'), { cachedData: readFileSync(process.argv[1]) })
    process.stdout.write(String(script.cachedDataRejected))`
  // Within one process, V8 would answer from the script that it has already compiled.
  return execFileSync(process.execPath, ['-e', check, path], { input: expression, encoding: 'utf8' }) === 'false'
}

const asFromAnotherV8 = (path: string) => writeFileSync(path, readFileSync(path).fill(1, 4, 8))
const cutShort = (path: string) => writeFileSync(path, readFileSync(path).subarray(0, 1000))

/** An app with a copy of the package. Node 20 has no compile cache, so the app names the folder in Node's place. */
function app() {
  const project = new Project({
    'good.hlsl': sized(size(3)),
    'bad.hlsl': sized(''),
    'main.js': `import module from 'node:module'
      import { compileFile } from './copy/node.js'
      module.getCompileCacheDir = () => process.argv[3]
      try {
        process.stdout.write(compileFile(process.argv[2]).reflection.workgroupSize.join())
      } catch (error) {
        process.stdout.write(error.name)
      }`,
  })
  cpSync(DIST, project.path('copy'), { recursive: true })
  mkdirSync(project.path('kept'))
  return {
    shipped: shippedIn(project.path('copy')),
    saved: () => readdirSync(project.path('kept')).map((name) => project.path(`kept/${name}`)),
    compile: (...parameters: string[]) =>
      execFileSync(process.execPath, ['main.js', ...parameters], { cwd: project.root, encoding: 'utf8' }),
  }
}

describe('the code cache that is shipped', () => {
  test('is accepted by the Node that built it, which saves none of its own', () => {
    const { shipped, saved, compile } = app()
    expect(isAccepted(shipped)).toBe(true)
    expect(compile('good.hlsl', 'kept')).toBe('3,1,1')
    expect(saved()).toEqual([])
  })

  test.each([
    ['missing', (path: string) => rmSync(path)],
    ['from another V8', asFromAnotherV8],
    ['cut short', cutShort],
  ])('is done without when it is %s', (_, damage) => {
    const { shipped, compile } = app()
    damage(shipped)
    expect(compile('good.hlsl')).toBe('3,1,1')
  })
})

describe("another V8, with Node's compile cache on,", () => {
  function otherV8() {
    const made = app()
    asFromAnotherV8(made.shipped)
    return made
  }

  test('saves a code cache once a shader has compiled, and then only reads it', () => {
    const { saved, compile } = otherV8()
    expect(compile('bad.hlsl', 'kept')).toBe('CompileError')
    expect(saved()).toEqual([])

    expect(compile('good.hlsl', 'kept')).toBe('3,1,1')
    const [path] = saved()
    expect(isAccepted(path)).toBe(true)

    const { ino } = statSync(path)
    expect(compile('good.hlsl', 'kept')).toBe('3,1,1')
    expect(saved().map((one) => statSync(one).ino)).toEqual([ino])
  })

  test.each([
    ['from another V8', asFromAnotherV8],
    ['cut short', cutShort],
  ])('replaces a saved one that is %s', (_, damage) => {
    const { saved, compile } = otherV8()
    compile('good.hlsl', 'kept')
    damage(saved()[0])
    expect(compile('good.hlsl', 'kept')).toBe('3,1,1')
    expect(saved().map(isAccepted)).toEqual([true])
  })

  test('compiles where the folder cannot be written', () => {
    expect(otherV8().compile('good.hlsl', 'good.hlsl/kept')).toBe('3,1,1')
  })
})
