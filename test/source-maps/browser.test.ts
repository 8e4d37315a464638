import { createServer } from 'node:http'
import { join } from 'node:path'
import { build } from 'esbuild'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { compileAll, compileFunctions } from '../../packages/core/src/compiler.ts'
import { optionsForEngine } from '../../packages/host/src/module/engines.ts'
import { eventually } from '../plugin/project.ts'
import { describeWith, programPath, SOFTWARE_WEBGPU } from '../support/programs.ts'

const WAVE = '// A wave.\nfloat wave(float t) {\n  return sinh(t);\n}'
const TABLE = '\nstatic float table[4];\nfloat wave(float t) { table[t] = 1; return table[t + 1]; }'

const SHADER = `#include "wave.hlsli"
float4 VS(float4 corner : POSITION, out float2 uv : TEXCOORD0) : SV_Position { uv = corner.xy; return corner; }
float4 PS(float2 uv : TEXCOORD0) : SV_Target { return wave(uv.x); }`

function programOf(header: string, options) {
  const resolveInclude = () => ({ fileName: 'wave.hlsli', source: header })
  const { entryPoints } = compileAll(SHADER, { ...options, sourceMap: true, fileName: 'water.hlsl', resolveInclude })
  return Object.fromEntries(entryPoints.map((shader) => [shader.reflection.stage, shader]))
}

/** The compiler refuses what it knows a GPU would. So this stands for a driver that lacks a function. */
function withoutSinh(shader) {
  return { ...shader, wgsl: shader.wgsl?.replace('sinh(', 'lacking('), glsl: shader.glsl.replace('sinh(', 'lacking(') }
}

const engineOf = (user: string) => (user.startsWith('PixiJS') ? 'pixi' : 'three')

describeWith(['chromium'], 'in Chromium', () => {
  let browser, page, server, script
  const logged = []

  beforeAll(async () => {
    const entryPoints = [join(import.meta.dirname, 'page.ts')]
    script = (await build({ entryPoints, bundle: true, write: false })).outputFiles[0].text
    // WebGPU needs a secure context, which a blank page is not.
    server = createServer((_, response) => response.end('<!doctype html>'))
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
    browser = await chromium.launch({ executablePath: programPath('chromium'), args: SOFTWARE_WEBGPU })
    page = await browser.newPage()
    page.on('console', (message) => message.type() === 'error' && logged.push(message.text()))
  })
  beforeEach(async () => {
    await page.goto(`http://127.0.0.1:${server.address().port}`)
    await page.addScriptTag({ content: script })
    logged.length = 0
  })
  afterAll(async () => {
    await browser?.close()
    server?.close()
  })

  const handTo = (user: string, shaders) =>
    page.evaluate(([name, data]) => globalThis.users[name](data), [user, shaders])
  const expectLogged = (pattern: RegExp) =>
    eventually(() => expect(logged).toContainEqual(expect.stringMatching(pattern)))

  test("WebGL2's complaint of a constant is thrown with its line in the HLSL", async () => {
    const header = '\n\n[[vk::constant_id(0)]] const uint STEPS = 1;\nfloat wave(float t) { return t * STEPS; }'
    const program = { ...programOf(header, { glsl: true }), constants: { STEPS: 0.5 } }
    await expect(handTo('runtime', program)).rejects.toThrow(
      /WebGL2 refuses water\.hlsl:VS \+ water\.hlsl:PS: ERROR: wave\.hlsli:3:\d+: /,
    )
  })

  test("WebGL2's complaint of a statement counts no line that a constant adds", async () => {
    const header = '[[vk::constant_id(0)]] const int STEPS = 1;\nfloat wave(float t) {\n  return sinh(t * STEPS);\n}'
    const { vertex, fragment } = programOf(header, { glsl: true })
    const program = { vertex, fragment: withoutSinh(fragment), constants: { STEPS: 2 } }
    await expect(handTo('runtime', program)).rejects.toThrow("ERROR: wave.hlsli:3:10: 'lacking'")
  })

  test.each(['PixiJS on WebGL', 'PixiJS on WebGPU', 'three on WebGL', 'three on WebGPU', 'three on its fallback'])(
    "%s shows a shader's error at its line, with the file and the entry point",
    async (user) => {
      const { vertex, fragment } = programOf(WAVE, optionsForEngine(engineOf(user), {}))
      await handTo(user, { vertex, fragment: withoutSinh(fragment) })
      await expectLogged(/^(?=[^]*water\.hlsl:PS)[^]*wave\.hlsli:3:10.*lacking/)
    },
  )

  test.each(['PixiJS on WebGPU', 'three on WebGPU', 'three on WebGPU, ahead of time'])(
    "%s shows a pipeline's error at its line",
    async (user) => {
      const program = programOf(TABLE, optionsForEngine(engineOf(user), {}))
      // An engine's shader has GLSL too, for which the compiler refuses an array of this size.
      program.fragment.wgsl = program.fragment.wgsl.replace('f32, 4>', 'f32, 40000>')
      await handTo(user, program)
      await expectLogged(/wave\.hlsli:2:\d+ error: .*exceeds/)
    },
  )

  test.each(['toNode on WebGPU', 'toNode on the fallback'])("%s shows a function's error at its line", async (user) => {
    const { functions } = compileFunctions(WAVE, { sourceMap: true, fileName: 'wave.hlsl' })
    await handTo(user, { wave: withoutSinh(functions.wave) })
    await expectLogged(/^(?=[^]*wave\.hlsl:wave)[^]*wave\.hlsl:3:10.*lacking/)
  })
})
