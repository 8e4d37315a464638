import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { eventually, load } from '../plugin/project.ts'
import { describeWith, programPath, SOFTWARE_WEBGPU } from '../support/programs.ts'
import { buildExample, copyExample, typeErrors } from './copy.ts'

/** The colour that the page shows at a point. */
async function colourAt(page, x: number, y: number) {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 }, style: 'footer { display: none }' })
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d')
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0)
      return [...context.getImageData(0, 0, 1, 1).data]
    },
    [...png],
  )
}

describeWith(['chromium'], 'the PixiJS example', () => {
  test('has exact types, and shows the sun in the lake on both renderers', async () => {
    const project = copyExample('pixi', 'pixi.js')
    await buildExample(project)
    project.write({
      'src/wrong.ts': `import { createFilter } from 'unplugin-hlsl/pixi'
        import lake from './lake.hlsl'
        // @ts-expect-error
        createFilter(lake).values.tiem = 1
        // @ts-expect-error
        createFilter(lake, { shore: [1] })`,
    })
    expect(typeErrors(project)).toBe('')

    const server = await load('vite').preview({
      root: project.root,
      logLevel: 'silent',
      preview: { host: '127.0.0.1', port: 0 },
    })
    onTestFinished(() => server.close())
    const browser = await chromium.launch({ executablePath: programPath('chromium'), args: SOFTWARE_WEBGPU })
    onTestFinished(() => browser.close())
    const page = await browser.newPage({ viewport: { width: 200, height: 100 } })
    for (const renderer of ['webgl', 'webgpu']) {
      await page.goto(`${server.resolvedUrls.local[0]}?renderer=${renderer}`)
      await eventually(async () => {
        const [, sun] = await colourAt(page, 124, 38)
        const [, reflection] = await colourAt(page, 124, 82)
        const [, water] = await colourAt(page, 30, 82)
        expect(sun).toBeGreaterThan(220)
        expect(reflection).toBeGreaterThan(water + 40)
        expect(reflection).toBeLessThan(sun)
      })
    }
  })
})
