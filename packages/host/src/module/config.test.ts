import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { main } from '../../../cli/src/main.ts'
import schema from './config.schema.json'
import { readConfig } from './config.ts'
import { ShaderModules } from './shader-modules.ts'

// Node itself cannot load the compiler's source.
vi.mock('./load-compiler.ts', async () => {
  const compiler = await import('@unplugin-hlsl/core')
  return { loadCompiler: () => compiler }
})

function createProject(config: string) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'hlsl-config-')))
  onTestFinished(() => rmSync(root, { recursive: true }))
  const write = (name: string, text: string) => {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), text)
    return join(root, name)
  }
  write('lib/size.hlsli', '#define SIZE WIDTH, HEIGHT, 1')
  const file = write('src/a.hlsl', '#include "size.hlsli"\n[numthreads(SIZE)] void main() {}')
  return { root, file, write, configPath: write('hlsl.config.json', config) }
}

const configWith = (width: number) =>
  JSON.stringify({ $schema: '', includeDirs: ['lib'], defines: { WIDTH: width, HEIGHT: 2 }, wgsl: true })

test("a plugin's options lie over the file, and an edit to it is watched and misses the cache", () => {
  const { root, file, write, configPath } = createProject(`\ufeff${configWith(3)}`)
  const modules = new ShaderModules({ defines: { HEIGHT: 5 }, wgsl: undefined, cache: false }, join(root, 'src'))
  const first = modules.load({ file, query: '' })
  expect(first.code).toContain('@workgroup_size(3, 5')
  expect(first.signposts).toContain(configPath)
  write('hlsl.config.json', configWith(4))
  expect(modules.load({ file, query: '' }).code).toContain('@workgroup_size(4, 5')
})

test('a broken file is an error of that file, which stays watched', () => {
  const { root, file, configPath } = createProject('{ "wgsl": true, // for WebGPU\n }')
  const { errors, signposts } = new ShaderModules({ cache: false }, root).load({ file, query: '' })
  expect(errors).toMatchObject([{ code: 'bad-config', file: configPath, message: expect.stringContaining('comments') }])
  expect(signposts).toEqual([configPath])
})

test('hlslc reads it, lists it as a dependency, and still writes SPIR-V', async () => {
  const { root, file } = createProject(configWith(3))
  let printed = ''
  const terminal = { print: (text) => (printed += text), printError: (text) => (printed += text) }
  const args = ['-DHEIGHT=7', '--reflect', '-o', join(root, 'a.spv'), '--depfile', '-', file]
  expect(await main(args, terminal), printed).toBe(0)
  expect(printed.replace(/\s/g, '')).toContain('"workgroupSize":[3,7,1]')
  expect(printed).toContain('hlsl.config.json')
  expect(printed).not.toContain('webgpu')
})

test.each([
  ['{ "includeDir": [] }', "did you mean 'includeDirs'"],
  ['{ "hlslVersion": 2020 }', '2021'],
  ['{ "cache": false }', 'an option of the plugin'],
])('refuses %s', (text, message) => {
  expect(() => readConfig('/hlsl.config.json', text)).toThrow(message)
})

test('every value that the schema lists is taken', () => {
  for (const [key, property] of Object.entries(schema.properties)) {
    for (const value of property.enum ?? (property.type.includes('boolean') ? [true] : [])) {
      expect(readConfig('/hlsl.config.json', JSON.stringify({ [key]: value }))).toMatchObject({ [key]: value })
    }
  }
})
