import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { eventually, load, Project } from '../plugin/project.ts'
import { describeWith } from '../support/programs.ts'
import { collectComplaints, launch } from './support.ts'

const shader = (color, declarations = 'float green;') => `#include "blue.hlsli"
${declarations}
float4 VS(float4 position : POSITION) : SV_Position { return float4(position.xy, 0, 1); }
float4 PS() : SV_Target { return float4(${color}, 1); }`

const app = (three, adapter, renderer) => `
import * as THREE from '${three}'
import { createMaterial } from '${adapter}'
import * as program from './paint.hlsl'
const renderer = ${renderer}
renderer.setSize(2, 2)
renderer.outputColorSpace = THREE.LinearSRGBColorSpace
const mesh = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), createMaterial(program, { green: 0.2 }))
function colorOf(object) {
  renderer.render(object, new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1))
  const context = new OffscreenCanvas(2, 2).getContext('2d')
  context.drawImage(renderer.domElement, 0, 0)
  return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)]
}
globalThis.app = {
  values: mesh.material.values,
  color: () => colorOf(mesh),
  colorOfAnother: () => colorOf(new THREE.Mesh(mesh.geometry, createMaterial(program, { green: 1 }))),
}`

const APPS = {
  webgl: app('three', 'unplugin-hlsl/three', 'new THREE.WebGLRenderer()'),
  webgpu: app('three/webgpu', 'unplugin-hlsl/three/webgpu', 'await new THREE.WebGPURenderer().init()'),
}

describeWith(['chromium'], "an edit in Vite's server", () => {
  let browser
  beforeAll(async () => void (browser = await launch()))
  afterAll(() => browser?.close())

  test.each(Object.keys(APPS))(
    'updates a material on %s in place, with its values',
    { timeout: 180_000 },
    async (path) => {
      const project = new Project({
        'index.html': '<script type="module" src="/main.js"></script>',
        'main.js': APPS[path],
        'paint.hlsl': shader('1, green, BLUE'),
        'blue.hlsli': '#define BLUE 0\n',
      }).link('three')
      const server = await load('vite').createServer({
        root: project.root,
        logLevel: 'silent',
        plugins: [load('unplugin-hlsl/vite')({ engine: 'three' })],
        optimizeDeps: { noDiscovery: true },
        server: { host: '127.0.0.1', port: 0, fs: { strict: false } },
      })
      onTestFinished(() => server.close())
      const page = await browser.newPage()
      onTestFinished(() => page.close())
      const complaints = collectComplaints(page)
      await page.goto((await server.listen()).resolvedUrls.local[0])
      const shows = (color) =>
        eventually(async () => expect(await page.evaluate(() => globalThis.app.color())).toEqual(color))

      await shows([255, 51, 0])
      // A reload would lose this.
      await page.evaluate(() => (globalThis.app.values.green = 0.4))
      project.write({ 'paint.hlsl': shader('red, green, BLUE', 'float red = 0.2; float green;') })
      await shows([51, 102, 0])
      project.write({ 'blue.hlsli': '#define BLUE 1\n' })
      await shows([51, 102, 255])
      expect(await page.evaluate(() => globalThis.app.colorOfAnother())).toEqual([51, 255, 255])

      project.write({ 'paint.hlsl': shader('red, 0, 0', 'float red = 0.6;') })
      await shows([153, 0, 0])
      await page.evaluate(() => (globalThis.app.values.green = 0.8))
      expect(complaints).toEqual([])

      project.write({ 'paint.hlsl': shader('unknown, green, 0', 'float unknown, green;') })
      await eventually(() =>
        expect(complaints[0]).toContain('stays as it was before the edit: the shader reads unknown'),
      )
      await shows([153, 0, 0])
      project.write({ 'paint.hlsl': shader('0, green, 0') })
      await shows([0, 204, 0])
    },
  )
})
