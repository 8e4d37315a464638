import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core'
import { publint } from 'publint'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { load, Project, REPOSITORY, size, sized } from '../plugin/project.ts'
import { command, install, INSTALL_TIMEOUT, packInto } from './npm.ts'

const scratch = mkdtempSync(join(tmpdir(), 'hlsl-package-'))
afterAll(() => rmSync(scratch, { recursive: true, force: true }))

let packed
beforeAll(() => {
  packed = packInto(scratch)
})
const tarball = () => new Uint8Array(readFileSync(join(scratch, packed.filename)))

test('the package is small, and holds no source', () => {
  expect(packed.unpackedSize).toBeLessThanOrEqual(4_000_000)
  expect(packed.files.find(({ path }) => path === 'dist/compiler.js').size).toBeLessThanOrEqual(800_000)
  const others = packed.files.map(({ path }) => path).filter((path) => !/^(dist\/|README)/.test(path))
  expect(others.sort()).toEqual(['LICENSE', 'loader/package.json', 'package.json'])
})

test('publint finds no fault', async () => {
  const { messages } = await publint({ pack: { tarball: tarball().buffer }, level: 'warning' })
  expect(messages).toEqual([])
})

test('Are the Types Wrong finds no fault', async () => {
  const { problems, types } = await checkPackage(createPackageFromTarballData(tarball()))
  expect(types).toEqual({ kind: 'included' })
  // Every Node that we support can require() an ES module, which its `node16` model cannot.
  expect(problems.filter(({ kind }) => kind !== 'CJSResolvesToESM')).toEqual([])
})

function installAndBuild(specifier: string) {
  const project = new Project({
    'index.html': '<script type="module" src="/main.js"></script>',
    'main.js': "import a from './a.hlsl'\nimport b from './b.hlsl'\nconsole.log(a, b)",
    'a.hlsl': sized(),
    'b.hlsl': sized(size(1)),
    'size.hlsli': size(2),
    'vite.config.js': `
      import { basename } from 'node:path'
      import hlsl from 'unplugin-hlsl/vite'
      const onCompile = ({ file, cached }) => cached || console.log(basename(file))
      export default { logLevel: 'error', plugins: [hlsl({ onCompile })] }`,
  })
  const vite = `vite@${load('vite/package.json').version}`
  install(project.root, specifier, vite)
  const build = () => command(project.root, 'npx', '--no', 'vite', 'build').split('\n').filter(Boolean).sort()

  expect(build()).toEqual(['a.hlsl', 'b.hlsl'])
  expect(build()).toEqual([])
  project.write({ 'size.hlsli': size(3) })
  expect(build()).toEqual(['a.hlsl'])
  expect(command(project.root, 'npx', '--no', '--', 'hlslc', '--version')).toContain(packed.version)
  expect(command(project.root, 'npx', '--no', '--', 'hlsl-language-server', '--version')).toContain(packed.version)
  expect(existsSync(project.path('node_modules/unplugin-hlsl/dist/vite.d.ts'))).toBe(true)
}

test('installs from a tarball, and builds with Vite', { timeout: INSTALL_TIMEOUT }, () => {
  installAndBuild(join(scratch, packed.filename))
})

test('installs from a git URL, and builds with Vite', { timeout: INSTALL_TIMEOUT }, () => {
  // A new repository of the working tree, so that what is tested is not the last commit.
  const repository = join(scratch, 'repository')
  const filter = (path: string) => !/[\\/](node_modules|dist|\.git|\.tools)$/.test(path)
  cpSync(REPOSITORY, repository, { recursive: true, filter })
  command(repository, 'git', 'init')
  command(repository, 'git', 'add', '.')
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'].flatMap((pair) => [
    '-c',
    pair,
  ])
  command(repository, 'git', ...settings, 'commit', '--message', 'Test')
  installAndBuild(`git+${pathToFileURL(repository)}`)
})
