import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { dirname, join } from 'node:path'
import { build } from 'esbuild'
import { chromium } from 'playwright-core'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { load, REPOSITORY } from '../plugin/project.ts'
import { describeWith, programPath, SOFTWARE_WEBGPU } from '../support/programs.ts'

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 3))

function withIncludes(path: string) {
  return readFileSync(path, 'utf8').replace(/#include "(.*)"/g, (_, name) => withIncludes(join(dirname(path), name)))
}

describeWith(['chromium'], 'exported functions', () => {
  let browser, page, server, script
  /** Of lygia's own GLSL, at the points that the tests ask its HLSL for. */
  let noise
  const complaints = []

  async function openPage() {
    await page.goto(`http://127.0.0.1:${server.address().port}`)
    await page.addScriptTag({ content: script })
  }
  const drawSpliced = (scene) => page.evaluate(`drawSpliced(${scene})`)

  beforeAll(async () => {
    const plugins = [load('unplugin-hlsl/esbuild')({ cache: false })]
    const entryPoints = [join(import.meta.dirname, 'page.ts')]
    script = (await build({ entryPoints, plugins, bundle: true, write: false })).outputFiles[0].text
    // WebGPU needs a secure context, which a blank page is not.
    server = createServer((_, response) => response.end('<!doctype html>'))
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
    browser = await chromium.launch({ executablePath: programPath('chromium'), args: SOFTWARE_WEBGPU })
    page = await browser.newPage()
    page.on('console', (message) => {
      const isComplaint = ['warning', 'error'].includes(message.type()) && !/GPU stall/.test(message.text())
      if (isComplaint) complaints.push(message.text())
    })
    await openPage()
    const text = withIncludes(join(REPOSITORY, 'node_modules/lygia/generative/snoise.glsl'))
    const color = 'vec4(snoise(vec2(0.3, 1.7)), snoise(vec3(0.3, 1.7, 2.2)), 0, 1)'
    noise = (await drawSpliced(`() => (${JSON.stringify({ text, color })})`)).slice(0, 2)
    expect(Math.min(...noise.map(Math.abs))).toBeGreaterThan(0.01)
  })
  afterEach(() => expect(complaints.splice(0)).toEqual([]))
  afterAll(async () => {
    await browser?.close()
    server?.close()
  })

  describe("in WebGLRenderer's onBeforeCompile", () => {
    test("share a shader with each other, with themselves and with three's macros", async () => {
      const pixel = await drawSpliced(({ wrapped, wrappedAgain, wrappedTwice }) => ({
        text: wrapped.glsl + wrappedAgain.glsl + wrappedTwice.glsl + wrapped.glsl,
        color: `vec4(${wrapped.name}(5., 2., 3.), ${wrappedAgain.name}(4., 1., 1.).x, ${wrappedTwice.name}(-5.))`,
      }))
      expect(pixel).toEqual(near([2, -3, 1, -4]))
    })

    test("take textures, and three's matrices as they are", async () => {
      const pixel = await drawSpliced(({ blended, moved, corners }) => ({
        text: `uniform sampler2D picture;\n${blended.glsl}${moved.glsl}`,
        color: `vec4(${blended.name}(vec2(0.25, 0.75), picture, picture).rg,
          ${moved.name}(vec3(1), mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 20, 30, 1), vec3(0)).xy)`,
        uniforms: { picture: { value: corners() } },
      }))
      expect(pixel).toEqual(near([0, 1, 11, 21]))
    })

    test("of lygia give what lygia's GLSL does, with all overloads under one name", async () => {
      const pixel = await drawSpliced(({ snoise, hsv2rgb }) => ({
        text: snoise.glsl + hsv2rgb.glsl,
        color: `vec4(${snoise.name}(vec2(0.3, 1.7)), ${snoise.name}(vec3(0.3, 1.7, 2.2)), ${hsv2rgb.name}(vec3(0.25, 1, 1)).rg)`,
      }))
      expect(pixel).toEqual(near([...noise, 0.5, 1]))
    })
  })

  describe.each(['webgpu', 'fallback'])('as nodes on %s', (backEnd) => {
    beforeAll(openPage)
    const draw = (scene) => page.evaluate(`drawNodes('${backEnd}', ${scene})`)

    test('share a shader, and take defaults, numbers and nodes, in order or by name', async () => {
      const pixel = await draw(({ vec4, uniform, wrapped, wrappedAgain, wrappedTwice }) =>
        vec4(
          wrapped(5).y,
          wrapped(uniform(5), 2, { gain: 3 }).y,
          wrappedAgain({ EPSILON: 4 }).x,
          wrappedTwice(wrapped(-5).x),
        ),
      )
      expect(pixel).toEqual(near([-3, -3, 1, -4]))
    })

    test("take three's matrices as they are, and lists row by row", async () => {
      const pixel = await draw(({ vec4, uniform, moved, narrowed, THREE }) => {
        const world = uniform(new THREE.Matrix4().makeTranslation(10, 20, 30))
        const position = moved(new THREE.Vector3(1, 2, 3), { world, tint: new THREE.Color(1, 0, 0) })
        return vec4(position.xz, narrowed([1, 2, 3, 4, 5, 6], [1, 10, 100]))
      })
      expect(pixel).toEqual(near([12, 33, 321, 654]))
      const columns = await draw(({ vec4, widened }) => vec4(widened([1, 10])[1], widened([1, 10])[0].z))
      expect(columns).toEqual(near([10, 20, 30, 3]))
    })

    test("take structs and arrays, and give them back with 'out' parameters", async () => {
      const pixel = await draw(({ vec3, vec4, uniformArray, trace }) => {
        const ray = { origin: vec3(1, 2, 3), filter: [0, 3, 4] }
        const { end, count, return: hit } = trace(ray, uniformArray([1, 2, 7], 'float'), 2)
        return vec4(end.y, count, hit.t, hit.corners[1].y)
      })
      expect(pixel).toEqual(near([23, 12, 5, 31]))
    })

    test('give arrays of arrays', async () => {
      expect(await draw(({ vec4, grid }) => vec4(...grid(1.5).cells.flat()))).toEqual(near([1.5, 3, 4.5, 6]))
    })

    test('sample as texture() does, from a picture and from what was drawn', async () => {
      const pixel = await draw(({ vec2, vec4, uv, texture, blended, corners, drawn }) => {
        const target = drawn(vec4(uv(), 0, 1)).texture
        const at = vec2(4.5 / 16, 12.5 / 16)
        const own = blended(at, texture(target), { albedo: corners() })
        return vec4(own.xy, own.w, texture(target, at).y)
      })
      expect(pixel).toEqual(near([0, 1, 3.5 / 16, 3.5 / 16]))
    })

    test('sample cubes, volumes and layers, and compare with depths', async () => {
      const pixel = await draw(({ layered, drawn, vec4, THREE }) => {
        const faces = [0, 1, 2, 3, 4, 5].map((i) => new THREE.DataTexture(new Uint8Array([i * 51, 0, 0, 0]), 1, 1))
        const cube = Object.assign(new THREE.CubeTexture(faces), { generateMipmaps: false })
        const texels = new Uint8Array([0, 0, 0, 0, 0, 0, 255, 0])
        const [volume, layers] = [THREE.Data3DTexture, THREE.DataArrayTexture].map((Kind) => new Kind(texels, 1, 1, 2))
        for (const each of [cube, volume, layers]) each.needsUpdate = true
        const depthTexture = Object.assign(new THREE.DepthTexture(), { compareFunction: THREE.LessCompare })
        drawn(vec4(1), { depthTexture })
        return layered(cube, volume, layers, depthTexture)
      })
      expect(pixel).toEqual(near([0.6, 1, 1, 1]))
    })

    test('load texels and buffers, with zeros out of range', async () => {
      const pixel = await draw(({ vec4, loaded, weight, corners, THREE }) => {
        const words = new Uint32Array(new Float32Array([1, 2, 3, 4, 5, 6, 7, 8]).buffer)
        const weights = new THREE.DataTexture(words, 2, 1, THREE.RGBAIntegerFormat, THREE.UnsignedIntType)
        weights.needsUpdate = true
        const albedo = corners()
        const [within, beyond] = [0, 1].map((level) => loaded([0, 1 - level], level, { albedo }))
        return vec4(within.g, beyond.a, weight(6, { weights }), weight(8, { weights }))
      })
      expect(pixel).toEqual(near([1, 0, 7, 0]))
    })

    test('keep a static variable between calls, and work in branches and in functions of TSL', async () => {
      const pixel = await draw(({ Fn, If, float, vec4, uniform, next, wrappedTwice }) => {
        const layout = { name: 'twice', type: 'float', inputs: [{ name: 'x', type: 'float' }] }
        const twice = Fn(([x]) => wrappedTwice(x)).setLayout(layout)
        return Fn(() => {
          const [first, second, sum] = [next().toVar(), next().toVar(), float(0).toVar()]
          const shared = wrappedTwice(uniform(4))
          If(uniform(0).greaterThan(1), () => void sum.addAssign(shared))
          return vec4(first, second, sum.add(shared), twice(5))
        })()
      })
      expect(pixel).toEqual(near([21, 22, 2, 4]))
    })

    test('choose an overload by the types of the nodes, in both stages', async () => {
      const pixel = await draw(({ int, vec4, positionLocal, varying, which }) =>
        vec4(which(0.5), varying(which(positionLocal)), which(int(1)), which(1, 2)),
      )
      expect(pixel).toEqual(near([1, 3, -1, 2]))
    })

    test('discard, and count y downwards', async () => {
      const scene = ({ Fn, vec4, screenCoordinate, cut, slope }, x) =>
        Fn(() => {
          cut(x)
          return vec4(slope(screenCoordinate.y), 1, 1, 1)
        })()
      expect(await draw(`(kit) => (${scene})(kit, 1)`)).toEqual(near([1, 1, 1, 1]))
      expect(await draw(`(kit) => (${scene})(kit, -1)`)).toEqual([0, 0, 0, 0])
    })

    test("of lygia give what lygia's GLSL does", async () => {
      const pixel = await draw(({ vec2, vec3, vec4, snoise, hsv2rgb }) =>
        vec4(snoise(vec2(0.3, 1.7)), snoise(vec3(0.3, 1.7, 2.2)), hsv2rgb(vec3(0.25, 1, 1)).rg),
      )
      expect(pixel).toEqual(near([...noise, 0.5, 1]))
    })

    test.each([
      [({ moved }) => moved([1, 2, 3]), "'world' of moved() needs a value"],
      [({ wrapped }) => wrapped(1, { gian: 1 }), "wrapped() takes no 'gian'; it takes EPSILON, step, gain"],
      [({ wrapped }) => wrapped(1, 2, 3), 'wrapped() takes (EPSILON, step) in order'],
      [({ widened }) => widened([1, 2, 3]), "'v' of widened() is a float2, so it takes 2 components, not 3"],
      [({ trace }) => trace({ origin: 0 }, [1, 2, 3], 0), 'takes an object with origin, filter'],
      [({ loaded }) => loaded([0, 0], 0, { albedo: 1 }), 'loaded() is a Texture2D<float4>, so it takes a Texture'],
      [({ weight, corners }) => weight(0, { weights: corners() }), 'a DataTexture of RGBAIntegerFormat'],
    ])('refuse a wrong call: %#', async (scene, message) => {
      await expect(draw(scene)).rejects.toThrow(message)
    })

    test.each([
      [({ vec2, vec4, which }) => vec4(which(vec2(1))), "'x' of which() takes float or vec3 or int, not vec2"],
      [({ vec4, varying, slope }) => vec4(varying(slope(1))), 'slope() cannot run in a vertex shader'],
    ])('report what shows only in a shader: %#', async (scene, message) => {
      await draw(scene).catch((error) => complaints.push(error.message))
      expect(complaints.splice(0).join('\n')).toContain(message)
    })
  })
})
