import { createServer } from 'node:http'
import { join } from 'node:path'
import { build } from 'esbuild'
import { chromium } from 'playwright-core'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { optionsForEngine } from '../../packages/host/src/module/engines.ts'
import { describeWith, programPath, SOFTWARE_WEBGPU } from '../support/programs.ts'

const SCENE = 'Texture2D scene : register(t0); SamplerState smooth : register(s0);'

const shader = (source: string, options = {}) => {
  const { reflection, wgsl, glsl } = compile(source, optionsForEngine('pixi', options))
  return { reflection, wgsl, glsl }
}
const pixelShader = (body: string, declarations = '') =>
  shader(`${SCENE} ${declarations} float4 main(float2 uv : TEXCOORD0) : SV_Target { ${body} }`)

const TINTED = pixelShader(
  'return float4(scene.Sample(smooth, uv).rg * gain, tint.z - tint.x, 1);',
  'float gain = 1; float3 tint;',
)
const FLIPPED = pixelShader('return scene.Sample(smooth, float2(uv.x, 1 - uv.y));')
const BY_POSITION = shader(`${SCENE} float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
  return float4(scene[int2(position.xy)].rg, ddy(uv.y) > 0 ? position.y * 10 / 255 : 1, 1); }`)

describeWith(['chromium'], 'a PixiJS filter', () => {
  let browser, page, server, script
  const complaints = []

  beforeAll(async () => {
    const entryPoints = [join(import.meta.dirname, 'page.ts')]
    const { outputFiles } = await build({ entryPoints, bundle: true, write: false })
    // WebGPU needs a secure context, which a blank page is not.
    server = createServer((_, response) => response.end('<!doctype html>'))
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
    browser = await chromium.launch({ executablePath: programPath('chromium'), args: SOFTWARE_WEBGPU })
    page = await browser.newPage()
    page.on('console', (message) => {
      const isComplaint = ['warning', 'error'].includes(message.type()) && !/GPU stall/.test(message.text())
      if (isComplaint) complaints.push(message.text())
    })
    script = outputFiles[0].text
  })
  async function openPage() {
    await page.goto(`http://127.0.0.1:${server.address().port}`)
    await page.addScriptTag({ content: script })
  }
  afterEach(() => expect(complaints.splice(0)).toEqual([]))
  afterAll(async () => {
    await browser?.close()
    server?.close()
  })

  describe.each(['webgl', 'webgpu'])('on %s', (preference) => {
    // PixiJS keeps one renderer's limits for the whole page.
    beforeAll(openPage)

    /** `scene` runs in the page. The result reads the canvas, from the corner where a sprite stands by default. */
    async function draw(scene, shaders) {
      const pixels = await page.evaluate(`kit.stageOn('${preference}').then((stage) => {
        (${scene})({ ...kit, ...stage }, ${JSON.stringify(shaders)}); return stage.draw() })`)
      return (x: number, y: number) => pixels.slice(((y + 3) * 32 + x + 5) * 4).slice(0, 3)
    }

    test("reads its uniforms at our offsets, and starts from the HLSL's defaults", async () => {
      const at = await draw(
        ({ sprite, createFilter }, tinted) => sprite([createFilter(tinted, { tint: [0.2, 0, 1] })]),
        TINTED,
      )
      expect([at(0, 0), at(19, 11), at(20, 11), at(3, -1)]).toEqual([
        [0, 0, 204],
        [190, 110, 204],
        [0, 0, 0],
        [0, 0, 0],
      ])
    })

    test('follows values that change, in place too, and takes a Color', async () => {
      const at = await draw(({ sprite, createFilter, PIXI, draw }, tinted) => {
        const filter = createFilter(tinted, { tint: new PIXI.Color('red') })
        sprite([filter])
        draw()
        filter.values.gain = 0.5
        filter.values.tint.setValue('#000066')
      }, TINTED)
      expect(at(4, 8)).toEqual([20, 40, 102])
    })

    test('has coordinates from 0 to 1 over the filtered area, from its top', async () => {
      const at = await draw(({ sprite, createFilter }, flipped) => sprite([createFilter(flipped)]), FLIPPED)
      expect([at(0, 0), at(19, 11)]).toEqual([
        [0, 110, 0],
        [190, 0, 0],
      ])
    })

    test("counts SV_Position from the area's top, alone or anywhere in a chain", async () => {
      for (const place of ['alone', 'first', 'last']) {
        const at = await draw(
          ({ sprite, createFilter, PIXI }, [byPosition, place]) => {
            const [ours, other] = [createFilter(byPosition), new PIXI.AlphaFilter()]
            sprite({ alone: [ours], first: [ours, other], last: [other, ours] }[place])
          },
          [BY_POSITION, place],
        )
        expect([at(2, 0), at(19, 11)], place).toEqual([
          [20, 0, 5],
          [190, 110, 115],
        ])
      }
    })

    test('serves objects of many sizes in one frame, in a chain of our own', async () => {
      const at = await draw(
        ({ sprite, createFilter, draw }, [flipped, tinted]) => {
          const filters = [createFilter(flipped), createFilter(tinted, { tint: [0, 0, 1] })]
          const sprites = Array.from({ length: 10 }, (_, i) =>
            sprite(filters, { x: 5 + 2 * i, width: 2, height: 3 + i }),
          )
          draw()
          sprites[0].height = 20
          sprites[1].visible = false
        },
        [FLIPPED, TINTED],
      )
      expect([at(5, 0), at(19, 0)]).toEqual([
        [10, 40, 255],
        [10, 110, 255],
      ])
    })

    test("samples each texture through the shader's sampler: given, declared, or else the first texture's", async () => {
      const declarations = `Texture2D ramp : register(t1, space2); SamplerState given, own;
        SamplerState declared { Filter = MIN_MAG_MIP_POINT; AddressU = Mirror; };`
      const sampled = pixelShader(
        `float2 past = float2(1.3, 0);
         return float4(ramp.Sample(given, past).r, ramp.Sample(declared, past).r, ramp.Sample(own, past).r, 1);`,
        declarations,
      )
      const at = await draw(({ sprite, createFilter, gradient, PIXI }, sampled) => {
        const given = new PIXI.TextureStyle({ addressMode: 'repeat', scaleMode: 'nearest' })
        sprite([createFilter(sampled, { ramp: gradient(4, 1), given })])
      }, sampled)
      expect(at(1, 1)).toEqual([10, 20, 30])
    })

    test('takes a Direct3D 9 sprite effect, whose vertex colour is white', async () => {
      const source =
        'sampler2D uTexture; float4 main(float4 tint : COLOR0, float2 uv : TEXCOORD0) : COLOR0 { return tex2D(uTexture, uv).grba * tint; }'
      const at = await draw(
        ({ sprite, createFilter }, swapped) => sprite([createFilter(swapped)]),
        shader(source, { dx9: true }),
      )
      expect(at(7, 2)).toEqual([20, 70, 0])
    })

    test('names a value that is missing when it draws', async () => {
      const scene = ({ sprite, createFilter }, tinted) => sprite([createFilter(tinted)])
      await expect(draw(scene, TINTED)).rejects.toThrow('$Globals.tint is missing')
    })
  })

  test.each([
    [TINTED, { tint: [1, 2] }, 'tint takes 3 numbers'],
    [TINTED, { gian: 1 }, 'no uniform or resource gian'],
    [TINTED, { scene: 1 }, "it is the filter's input"],
    [{ reflection: compile('float4 main() : SV_Target { return 1; }').reflection }, {}, "engine: 'pixi'"],
    [shader('float4 main() : SV_Target { return 1; }', { embedded: true }), {}, "engine: 'pixi'"],
    [shader('float4 main() : SV_Position { return 1; }'), {}, 'main is a vertex shader'],
    [shader('float4 main(float3 n : NORMAL) : SV_Target { return n.x; }'), {}, 'takes float3 NORMAL'],
    [pixelShader('return sky.Sample(smooth, uv.xyx);', 'TextureCube sky;'), {}, 'not TextureCube'],
  ])('is refused with advice: %#', async (refused, values, message) => {
    if (page.url() === 'about:blank') await openPage()
    const made = page.evaluate(
      ([refused, values]) => void globalThis.kit.createFilter(refused, values),
      [refused, values],
    )
    await expect(made).rejects.toThrow(message)
  })
})
