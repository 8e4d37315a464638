import { chromium } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { describeWith, programPath } from '../support/programs.ts'
import { installNoise, noisePackage } from './noise-package.ts'
import { BROKEN, eventually, load, Project, size, sized } from './project.ts'

const VITES = ['vite', 'vite7']
const PAGE = '<!doctype html><script type="module" src="/main.js"></script>'

const HOT_MAIN = `
  import a from './a.hlsl?entry=main'
  import b from './b.hlsl'
  const sizeOf = (shader) => shader.reflection.workgroupSize[0]
  window.sizes = [a, b].map(sizeOf)
  import.meta.hot.accept('./a.hlsl?entry=main', (module) => module && (window.sizes[0] = sizeOf(module.default)))
  import.meta.hot.accept('./b.hlsl', (module) => module && (window.sizes[1] = sizeOf(module.default)))`

const LIBRARY = {
  'package.json': '{ "type": "module", "dependencies": { "effects": "1" } }',
  'node_modules/effects/package.json': '{ "name": "effects", "type": "module", "keywords": ["hlsl"] }',
  'node_modules/effects/index.js': `
    import blur from './blur.hlsl'
    import wide from './blur.hlsl?define=WIDE'
    export const sizes = [blur, wide].map((shader) => shader.reflection.workgroupSize[0])`,
  'node_modules/effects/blur.hlsl': sized(),
  'config/size.hlsli': size(6),
}

function configOf(project: Project, options = {}) {
  const plugins = [load('unplugin-hlsl/vite')({ onCompile: project.onCompile, ...options })]
  return { root: project.root, configFile: false, logLevel: 'silent', plugins }
}

async function serve(vite: string, project: Project, options = {}, server = {}) {
  const started = await load(vite).createServer({ ...configOf(project, options), server })
  onTestFinished(() => started.close())
  return started
}

describeWith(['chromium'], 'in Chromium', () => {
  let browser
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: programPath('chromium') })
  })
  afterAll(() => browser?.close())

  async function visit(url: string) {
    const page = await browser.newPage()
    onTestFinished(() => page.close())
    await page.goto(url)
    const overlay = page.locator('vite-error-overlay')
    return {
      page,
      overlay,
      async shows(sizes: number[]) {
        await eventually(async () => expect(await page.evaluate('window.sizes')).toEqual(sizes))
        await eventually(async () => expect(await overlay.count()).toBe(0))
      },
      complains: (text: string) =>
        eventually(async () => expect(await overlay.locator('.message-body').textContent()).toContain(text)),
    }
  }

  async function open(vite: string, files, options = {}) {
    const project = new Project({ 'index.html': PAGE, 'main.js': HOT_MAIN, 'b.hlsl': sized(size(1)), ...files })
    const server = await serve(vite, project, options, { host: '127.0.0.1', port: 0 })
    await server.listen()
    return { project, ...(await visit(server.resolvedUrls.local[0])) }
  }

  describe.each(VITES)('%s', (vite) => {
    test('swaps just the edited shaders, shows the overlay, and recovers, all without a reload', async () => {
      const files = { 'a.hlsl': sized(), '../lib/size.hlsli': size(2) }
      const { project, page, overlay, shows, complains } = await open(vite, files, { includeDirs: ['../lib'] })
      await shows([2, 1])
      await page.evaluate('window.neverReloaded = true')
      project.takeCompiled()

      project.write({ '../lib/size.hlsli': size(3) })
      await shows([3, 1])
      expect(project.takeCompiled()).toEqual(['a.hlsl'])
      project.write({ 'b.hlsl': sized(size(4)) })
      await shows([3, 4])
      expect(project.takeCompiled()).toEqual(['b.hlsl'])

      project.write({ 'size.hlsli': BROKEN })
      await complains('oops')
      expect(await overlay.locator('.file').textContent()).toBe(`${project.path('size.hlsli')}:2:28`)
      const [line, underline] = (await overlay.locator('.frame').textContent()).split('\n')
      expect(line).toContain('static const float value = oops;')
      expect(underline.indexOf('^^^^')).toBe(line.indexOf('oops'))
      project.write({ 'size.hlsli': size(5) })
      await shows([5, 4])
      expect(await page.evaluate('window.neverReloaded')).toBe(true)
    })

    test.each([
      ['the shader', { 'a.hlsl': sized(BROKEN) }, 'oops', { 'a.hlsl': sized(size(2)) }],
      ['an include', { 'a.hlsl': sized(), 'size.hlsli': BROKEN }, 'oops', { 'size.hlsli': size(2) }],
      ['a missing folder', { 'a.hlsl': sized('#include "x/y/s.h"') }, 'x/y/s.h', { 'x/y/s.h': size(2) }],
      ['a missing folder outside', { 'a.hlsl': sized('#include "../x/y/s.h"') }, 'x/y/s.h', { '../x/y/s.h': size(2) }],
    ])('recovers when the first load failed for %s', async (_, files, complaint, fix) => {
      const { project, shows, complains } = await open(vite, files)
      await complains(complaint)
      project.write(fix)
      await shows([2, 1])
    })

    test('recovers when the package of a missing include is installed, and follows its upgrade', async () => {
      const files = { 'a.hlsl': sized('#include "noise/size.hlsli"'), ...noisePackage(2), ...noisePackage(3) }
      const { project, shows, complains } = await open(vite, files)
      await complains('noise/size.hlsli')
      for (const version of [2, 3]) {
        installNoise(project, version)
        await shows([version, 1])
      }
    })

    test('updates a linked program hot, whichever of its files is edited', async () => {
      const specifier = './src/ps/lit.hlsl?vertex=../../vs/lit.hlsl&vary=FOG'
      const vertex = (name: string) => `#include "size.hlsli"
        float4 ${name}[SIZE];
        float4 main() : SV_Position { return ${name}[0]; }`
      const pixel = (count: number) => `float4 colours[${count}];\nfloat4 main() : SV_Target { return colours[0]; }`
      const { project, page, shows } = await open(vite, {
        'main.js': `
          import { variants } from '${specifier}'
          const sizeOf = ({ reflection }) => reflection.resources[0].layout.size / 16
          const show = ({ vertex, fragment }) =>
            (window.sizes = [sizeOf(vertex), sizeOf(fragment), vertex.reflection.resources[0].layout.members[0].name])
          show(variants({ FOG: true }))
          import.meta.hot.accept('${specifier}', (module) => show(module.variants({ FOG: true })))`,
        'vs/lit.hlsl': vertex('places'),
        'vs/size.hlsli': size(2),
        'src/ps/lit.hlsl': pixel(3),
      })
      await shows([2, 3, 'places'])
      await page.evaluate('window.neverReloaded = true')
      project.write({ 'vs/lit.hlsl': vertex('corners') })
      await shows([2, 3, 'corners'])
      project.write({ 'vs/size.hlsli': size(4) })
      await shows([4, 3, 'corners'])
      project.write({ 'src/ps/lit.hlsl': pixel(5) })
      await shows([4, 5, 'corners'])
      expect(await page.evaluate('window.neverReloaded')).toBe(true)
    })

    test('decodes a query once, and updates its shader hot', async () => {
      const specifier = './a.hlsl?define=A=17%2510&define=B=5%3&define=C=1%263&define=D=1%20+%201'
      const { project, page, shows } = await open(vite, {
        'main.js': `
          import a from '${specifier}'
          window.sizes = a.reflection.workgroupSize
          import.meta.hot.accept('${specifier}', (module) => (window.sizes = module.default.reflection.workgroupSize))`,
        'a.hlsl': '[numthreads(A, B, (C) + (D))] void main() {}',
      })
      await shows([7, 2, 3])
      await page.evaluate('window.neverReloaded = true')
      project.write({ 'a.hlsl': '[numthreads(B, A, 1)] void main() {}' })
      await shows([2, 7, 1])
      expect(await page.evaluate('window.neverReloaded')).toBe(true)
    })

    test('follows aliases and paths from the root, and gives ?inline the meaning that it has for assets', async () => {
      const project = new Project({
        'index.html': PAGE,
        'main.js': `
          import a from './src/a.hlsl'
          import url from './src/a.hlsl?inline'
          const text = await (await fetch(url)).text()
          window.sizes = [a.reflection.workgroupSize[0], url.slice(0, 5), text.slice(0, 8)]`,
        'src/a.hlsl': sized('#include "@lib/outer.hlsli"'),
        'lib/outer.hlsli': '#include "/config/size.hlsli"\n',
        'config/size.hlsli': size(2),
      })
      const resolve = { alias: { '@lib': project.path('lib') } }
      const server = await load(vite).createServer({
        ...configOf(project),
        resolve,
        server: { host: '127.0.0.1', port: 0 },
      })
      onTestFinished(() => server.close())
      await server.listen()
      const { shows } = await visit(server.resolvedUrls.local[0])
      await shows([2, 'data:', '#include'])
      project.write({ 'config/size.hlsli': size(3) })
      await shows([3, 'data:', '#include'])
    })

    test("keeps a pre-bundled dependency's shaders up to date", async () => {
      const main = "import { sizes } from 'effects'\nwindow.sizes = sizes"
      const { project, shows } = await open(vite, { ...LIBRARY, 'main.js': main }, { includeDirs: ['config'] })
      await shows([6, 6])
      expect(project.read('node_modules/.vite/deps/effects.js')).toContain('blur.hlsl')
      project.write({ 'config/size.hlsli': size(7) })
      await shows([7, 7])
    })

    test('loads shaders in a worker, in the dev server and in a build', async () => {
      const { project, shows } = await open(vite, {
        'main.js': `
          const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })
          worker.onmessage = (event) => (window.sizes = event.data)`,
        'worker.js': "import b from './b.hlsl'\npostMessage(b.reflection.workgroupSize)",
      })
      await shows([1, 1, 1])
      await load(vite).build(configOf(project))
      const preview = await load(vite).preview({ ...configOf(project), preview: { host: '127.0.0.1', port: 0 } })
      onTestFinished(() => preview.close())
      await (await visit(preview.resolvedUrls.local[0])).shows([1, 1, 1])
    })
  })
})

describe.each(VITES)('%s on the server', (vite) => {
  const files = { ...LIBRARY, 'server.js': "export { sizes } from 'effects'" }

  test("loads a dependency's shaders, and notices a shadowing include with hot updates off", async () => {
    const project = new Project({ ...files, 'first/other.txt': '' })
    const server = await serve(
      vite,
      project,
      { includeDirs: ['first', 'config'] },
      { middlewareMode: true, hmr: false, ws: false },
    )
    const sizes = async () => (await server.ssrLoadModule('/server.js')).sizes
    expect(await sizes()).toEqual([6, 6])
    await eventually(() => expect(server.watcher.getWatched()).toHaveProperty([project.path('first')]))
    project.write({ 'first/size.hlsli': size(8) })
    await eventually(async () => expect(await sizes()).toEqual([8, 8]))
  })

  test('builds for SSR', async () => {
    const project = new Project(files)
    await load(vite).build({ ...configOf(project, { includeDirs: ['config'] }), build: { ssr: 'server.js' } })
    expect(load(project.path('dist/server.js')).sizes).toEqual([6, 6])
  })
})
