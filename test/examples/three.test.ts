import { expect, onTestFinished, test } from 'vitest'
import { load } from '../plugin/project.ts'
import { describeWith } from '../support/programs.ts'
import { collectComplaints, launch } from '../three/support.ts'
import { buildExample, copyExample, typeErrors } from './copy.ts'

const TYPE_CHECKS = `import { Color, Matrix4, Texture, Vector2 } from 'three'
import { createMaterial } from 'unplugin-hlsl/three'
import * as nodes from 'unplugin-hlsl/three/webgpu'
import * as water from './water.hlsl'
const { values } = createMaterial(water, { modelMatrix: new Matrix4(), tint: [0, 1, 0], lanterns: [new Vector2()] })
values.time += 1
nodes.createMaterial(water).values.tint = new Color()
// @ts-expect-error
values.tiem = 1
// @ts-expect-error
values.tint = new Vector2()
// @ts-expect-error
nodes.createMaterial(water, { time: new Texture() })`

/** Runs in the page: lets one frame be drawn, and keeps its pixels. */
function keepFirstFrame() {
  const request = requestAnimationFrame
  globalThis.frame = new Promise((resolve) => {
    globalThis.requestAnimationFrame = (draw) => {
      globalThis.requestAnimationFrame = () => 0
      return request(() => {
        draw(0)
        const context = new OffscreenCanvas(innerWidth, innerHeight).getContext('2d')
        context.drawImage(document.querySelector('canvas'), 0, 0)
        resolve([...context.getImageData(0, 0, innerWidth, innerHeight).data])
      })
    }
  })
}

describeWith(['chromium'], 'the three.js example', () => {
  test('has exact types, and shows a sky above a sea with lanterns', { timeout: 180_000 }, async () => {
    const project = copyExample('three', 'three', '@types/three')
    await buildExample(project)
    project.write({ 'src/checks.ts': TYPE_CHECKS })
    expect(typeErrors(project)).toBe('')

    const preview = { host: '127.0.0.1', port: 0 }
    const server = await load('vite').preview({ root: project.root, logLevel: 'silent', preview })
    onTestFinished(() => server.close())
    const browser = await launch()
    onTestFinished(() => browser.close())
    const page = await browser.newPage({ viewport: { width: 200, height: 100 } })
    const complaints = collectComplaints(page)
    await page.addInitScript(keepFirstFrame)
    await page.goto(server.resolvedUrls.local[0])
    const bytes = await page.evaluate(() => globalThis.frame)

    const pixels = Array.from({ length: bytes.length / 4 }, (_, i) => bytes.slice(4 * i, 4 * i + 3))
    const [sky, sea] = [pixels.slice(0, 200 * 30), pixels.slice(200 * 50)]
    const share = (part, isOfColor) => part.filter(isOfColor).length / part.length
    expect(share(sky, ([, g, b]) => b > g + 20)).toBeGreaterThan(0.6)
    expect(share(sea, ([r, g]) => g > r + 10)).toBeGreaterThan(0.1)
    expect(share(sea, ([r, , b]) => r > 200 && b < 110)).toBeGreaterThan(0.02)
    expect(complaints).toEqual([])
  })
})
