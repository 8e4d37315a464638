import { createServer } from 'node:http'
import { join } from 'node:path'
import { build } from 'esbuild'
import { chromium } from 'playwright-core'
import { compileAll } from '../../packages/core/src/compiler.ts'
import { optionsForEngine } from '../../packages/host/src/module/engines.ts'
import { programPath, SOFTWARE_WEBGPU } from '../support/programs.ts'

export const PATHS = ['webgl', 'webgpu', 'fallback']

/** What an import of the source gives, with `engine: 'three'`. */
export function program(source: string, options = optionsForEngine('three', {})) {
  const { entryPoints, techniques } = compileAll(source, options)
  const plain = (shader) => shader && { reflection: shader.reflection, wgsl: shader.wgsl, glsl: shader.glsl }
  const [vertex, fragment] = ['vertex', 'fragment'].map((stage) => {
    return techniques[0]?.passes[0][stage] ?? entryPoints.find(({ reflection }) => reflection.stage === stage)
  })
  return vertex
    ? { vertex: plain(vertex), fragment: plain(fragment), state: techniques[0]?.passes[0].state }
    : plain(fragment)
}

export function launch() {
  return chromium.launch({ executablePath: programPath('chromium'), args: SOFTWARE_WEBGPU })
}

/** three reports a shader that does not compile, and much else, only on the console. */
export function collectComplaints(page) {
  const complaints = []
  page.on('pageerror', (error) => complaints.push(error.message))
  page.on('console', (message) => {
    const isNoise = /GPU stall|THREE\.Clock|404/.test(message.text())
    if (['warning', 'error'].includes(message.type()) && !isNoise) complaints.push(message.text())
  })
  return complaints
}

export async function openBrowser() {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'page.ts')],
    bundle: true,
    write: false,
  })
  // WebGPU needs a secure context, which a blank page is not.
  const server = createServer((_, response) => response.end('<!doctype html>'))
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  const browser = await launch()
  const page = await browser.newPage()
  const complaints = collectComplaints(page)
  await page.goto(`http://127.0.0.1:${server.address().port}`)
  await page.addScriptTag({ content: outputFiles[0].text })
  const kits = new Map()
  return {
    complaints,
    /** Runs the function in the page, with the helpers of page.ts and the data. */
    async run(path, work, data) {
      if (!kits.has(path)) kits.set(path, await page.evaluateHandle((each) => globalThis.openThree(each), path))
      return kits.get(path).evaluate(work, data)
    },
    async close() {
      await browser.close()
      server.close()
    },
  }
}
