import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { eventually, load, Project, REPOSITORY } from '../plugin/project.ts'
import { describeWith, programPath, SOFTWARE_WEBGPU } from '../support/programs.ts'
import { buildExample, copyExample, typeErrors } from './copy.ts'

const NO_WEBGPU = 'delete Navigator.prototype.gpu'
const STILL = { reducedMotion: 'reduce' }
const LOCAL = { host: '127.0.0.1', port: 0 }

const COLOURS = {
  dark: ([r, g, b]) => Math.max(r, g, b) < 60,
  glaze: ([r, , b]) => b > 90 && b > r + 30,
  veins: ([r, , b]) => r > 170 && r > b + 30,
  highlight: ([r, g, b]) => Math.min(r, g, b) > 215,
  green: ([r, g, b]) => g > 250 && r + b < 10,
}

/** The canvas as the page shows it, without the text that lies over it. */
async function pixelsOf(page) {
  const png = await page.locator('canvas').screenshot({ style: 'header, footer { display: none !important }' })
  const bytes = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]))
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d')
    context.drawImage(image, 0, 0)
    return [...context.getImageData(0, 0, image.width, image.height).data].join()
  }, png.toString('base64'))
  const values = bytes.split(',').map(Number)
  return Array.from({ length: values.length / 4 }, (_, i) => values.slice(i * 4, i * 4 + 3))
}

const share = (pixels, colour) => pixels.filter(COLOURS[colour]).length / pixels.length

/** The block of code whose first line is a comment with the file's name. */
function listing(page, file) {
  return readFileSync(join(REPOSITORY, page), 'utf8')
    .split('```')
    .find((block) => block.includes(`\n// ${file}`))
    .replace(/.*/, '')
}

function showsKnot(page) {
  return eventually(async () => {
    const pixels = await pixelsOf(page)
    expect(share(pixels, 'dark')).toBeGreaterThan(0.3)
    expect(share(pixels, 'glaze')).toBeGreaterThan(0.05)
    expect(share(pixels, 'veins')).toBeGreaterThan(0.005)
    expect(share(pixels, 'highlight')).toBeGreaterThan(0)
    return pixels
  })
}

describeWith(['chromium'], 'the Vite example', () => {
  let browser
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: programPath('chromium'), args: SOFTWARE_WEBGPU })
  })
  afterAll(() => browser?.close())

  async function visit(server, options = {}, script = '') {
    onTestFinished(() => server.close())
    const page = await browser.newPage({ viewport: { width: 820, height: 360 }, ...options })
    onTestFinished(() => page.close())
    await page.addInitScript(script)
    await page.goto(server.resolvedUrls.local[0])
    return page
  }

  async function serve(project) {
    const server = await load('vite').createServer({ root: project.root, logLevel: 'silent', server: LOCAL })
    return server.listen()
  }

  test('builds, type-checks, and draws a lit, textured mesh that moves', async () => {
    const project = copyExample('vite-app')
    await buildExample(project)
    expect(typeErrors(project)).toBe('')

    const page = await visit(await load('vite').preview({ root: project.root, logLevel: 'silent', preview: LOCAL }))
    const first = await showsKnot(page)
    await eventually(async () => {
      const moved = (await pixelsOf(page)).filter((pixel, i) => COLOURS.dark(pixel) !== COLOURS.dark(first[i]))
      expect(moved.length / first.length).toBeGreaterThan(0.02)
    })
    expect(await page.locator('#message').isHidden()).toBe(true)
  })

  test('swaps an edited shader in with no reload, and draws the same picture without WebGPU', async () => {
    const project = copyExample('vite-app')
    const server = await serve(project)
    const pages = [await visit(server, STILL), await visit(server, STILL, NO_WEBGPU)]
    const [webgpu, webgl] = [await showsKnot(pages[0]), await showsKnot(pages[1])]
    expect(await pages[0].locator('header').innerText()).toContain('WebGPU')
    expect(await pages[1].locator('header').innerText()).toContain('WebGL2')
    // The two have their samples in other places, so the edges differ.
    const unlike = webgpu.filter((pixel, i) => pixel.some((value, channel) => Math.abs(value - webgl[i][channel]) > 8))
    expect(unlike.length / webgpu.length).toBeLessThan(0.02)
    for (const page of pages) await page.evaluate('window.survived = true')

    const edit = (file, from, to) => project.write({ [file]: project.read(file).replace(from, to) })
    edit('src/shaders/mesh.hlsl', 'Develop(color)', 'float4(0, 1, 0, 1)')
    for (const page of pages) {
      await eventually(async () => expect(share(await pixelsOf(page), 'green')).toBeGreaterThan(0.15))
    }

    edit('src/shaders/common.hlsli', /float time;([^]*)1\.4/, 'float time; float added;$1added')
    for (const page of pages) {
      const textOf = (selector) => page.locator(selector).innerText()
      await eventually(async () => expect(await textOf('#reflection')).toMatch(/float\s+added\s+byte 128/))
      await eventually(async () => expect(await textOf('#message')).toContain('Frame.added is missing'))
      expect(await page.evaluate('window.survived')).toBe(true)
    }
  })

  test.each([
    ['README.md', 'glsl'],
    ['docs/webgpu.md', 'wgsl'],
  ])('the first program of %s draws', async (document, target) => {
    const project = new Project({
      'index.html': '<canvas></canvas><script type="module" src="/main.js"></script>',
      'vite.config.mjs': listing('README.md', 'vite.config.js').replace('glsl', target),
      'glow.hlsl': listing('README.md', 'glow.hlsl'),
      'main.js': listing(document, 'main.js'),
    }).link('vite')
    const page = await visit(await serve(project))
    const eightyFromCentre = 75 * 300 + 230
    const halfTint = [127, 51, 13].map((value) => expect.closeTo(value, -0.5))
    await eventually(async () => expect((await pixelsOf(page))[eightyFromCentre]).toEqual(halfTint))
  })

  test('says so when the browser can draw with neither', async () => {
    const script = `${NO_WEBGPU}; HTMLCanvasElement.prototype.getContext = () => null`
    const page = await visit(await serve(copyExample('vite-app')), {}, script)
    await eventually(async () => expect(await page.locator('#message').innerText()).toContain('has neither'))
    expect(await page.locator('#reflection').innerText()).toMatch(/Texture2D\s+glaze\s+binding 100/)
  })
})
