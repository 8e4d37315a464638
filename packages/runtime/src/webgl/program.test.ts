import { fileURLToPath } from 'node:url'
import { buildSync } from 'esbuild'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { describeWith, programPath } from '../../../../test/support/programs.ts'
import { beginPass, bufferOf, createTexture, picture, TARGETS } from '../../../../test/support/webgpu-picture.ts'
import { webgpuDevice } from '../../../../test/support/webgpu.ts'
import { compileAll } from '../../../core/src/compiler.ts'
import { createRenderPipeline } from '../webgpu/index.ts'

const OPTIONS = { wgsl: true, glsl: true, spirv: false }
const SIZE = 8

const COVER = `float4 VS(uint id : SV_VertexID, out float2 uv : TEXCOORD) : SV_Position {
  uv = 2 * float2(id == 1, id == 2); return float4(uv * float2(2, -2) + float2(-1, 1), 0.5, 1); }`

function programOf(source) {
  const { entryPoints } = compileAll(source, OPTIONS)
  return Object.fromEntries(entryPoints.map((shader) => [shader.reflection.stage, shader]))
}

/** Its pixel is `color`, in 255ths. */
const covering = (globals, color) =>
  programOf(`${globals} ${COVER} float4 PS(float2 uv : TEXCOORD) : SV_Target { return (${color}) / 255.0; }`)

/** The globals of the page. */
const IN_PAGE = `
  export * from './index.ts'
  export * from './states/index.ts'
  export const gl = new OffscreenCanvas(${SIZE}, ${SIZE}).getContext('webgl2', { antialias: false, stencil: true })

  /** The canvas, top row first. */
  export function pixels() {
    const bytes = new Uint8Array(${SIZE * SIZE * 4})
    gl.readPixels(0, 0, ${SIZE}, ${SIZE}, gl.RGBA, gl.UNSIGNED_BYTE, bytes)
    const error = gl.getError()
    if (error) throw new Error('WebGL error ' + error)
    const all = Array.from({ length: ${SIZE * SIZE} }, (_, i) => [...bytes.subarray(4 * i, 4 * i + 4)])
    return all.map((_, i) => all[(${SIZE - 1} - Math.floor(i / ${SIZE})) * ${SIZE} + (i % ${SIZE})])
  }

  export function firstPixel(program, values = {}) {
    program.set(values)
    program.bind()
    gl.drawArrays(gl.TRIANGLES, 0, 3)
    return pixels()[0]
  }

  export function textureOf(...bytes) {
    const texture = gl.createTexture()
    gl.bindTexture(gl.TEXTURE_2D, texture)
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, bytes.length / 4, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.from(bytes))
    return texture
  }`

describeWith(['chromium', 'dawn'], 'a WebGL2 program', () => {
  let browser
  let page
  beforeAll(async () => {
    const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']
    browser = await chromium.launch({ executablePath: programPath('chromium'), args })
    page = await browser.newPage()
    const stdin = { contents: IN_PAGE, resolveDir: fileURLToPath(new URL('.', import.meta.url)) }
    const { outputFiles } = buildSync({ stdin, bundle: true, globalName: 'library', write: false })
    await page.addScriptTag({ content: `${outputFiles[0].text}; Object.assign(window, library)` })
  })
  afterAll(() => browser?.close())

  /** Runs `work` in the page, on a cleared canvas with WebGL's first states. */
  async function run(work, input) {
    await page.evaluate(() => {
      for (const capability of [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.STENCIL_TEST]) gl.disable(capability)
      gl.bindFramebuffer(gl.FRAMEBUFFER, null)
      gl.bindVertexArray(null)
      gl.colorMask(true, true, true, true)
      gl.depthMask(true)
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
    })
    return page.evaluate(work, input)
  }

  test('draws to a texture and then to the canvas what WebGPU does', async () => {
    // Each channel tells up from down in its own way. No edge passes through the centre of a pixel.
    const scene = programOf(`
      float4 VS(float3 at : POSITION, out float height : HEIGHT) : SV_Position { height = at.y; return float4(at, 1); }
      float4 PS(float4 at : SV_Position, float height : HEIGHT, bool isFront : SV_IsFrontFace) : SV_Target {
        return float4(at.y / 8, at.z, isFront, ddy(height) < 0 ? 0.2 : 0.8); }`)
    const post = programOf(`Texture2D drawn; Texture2D<float> depth; SamplerState nearest; ${COVER}
      float4 PS(float4 at : SV_Position, float2 uv : TEXCOORD, bool isFront : SV_IsFrontFace) : SV_Target {
        float4 color = drawn.Sample(nearest, uv);
        float z = depth.Load(int3(at.xy, 0));
        return float4(color.r, 0.5 * (color.g + z), 0.6 * color.b + 0.2 * isFront, color.a + ddy(uv.y)); }`)
    const corners = [-1, 0.9, 0.2, -1, -0.62, 0.2, 0.93, 0.9, 0.2, -0.8, 1, 0.6, 1, 1, 0.6, 1, -0.91, 0.6]

    const device = await webgpuDevice()
    const expected = await picture(device, [SIZE, SIZE], (encoder, canvas) => {
      const drawn = createTexture(device, [SIZE, SIZE])
      const depth = createTexture(device, [SIZE, SIZE], { format: 'depth32float' })
      const first = beginPass(encoder, drawn, depth)
      createRenderPipeline(device, scene, { targets: TARGETS, depthStencil: { format: depth.format } }).bind(first)
      first.setVertexBuffer(0, bufferOf(device, Float32Array.from(corners), 0x20))
      first.draw(6)
      first.end()
      const second = beginPass(encoder, canvas)
      const pipeline = createRenderPipeline(device, post, { targets: TARGETS })
      pipeline.set({ drawn, depth, nearest: device.createSampler() })
      pipeline.bind(second)
      second.draw(3)
      second.end()
    })

    const got = await run(
      ({ scene, post, corners, size }) => {
        const target = createTarget(gl, size, size, { depthFormat: gl.DEPTH_COMPONENT32F })
        const [first, second] = [scene, post].map((stages) => createProgram(gl, stages))
        gl.bindVertexArray(first.createVertexArray([Float32Array.from(corners)]))
        first.bind(target)
        gl.enable(gl.DEPTH_TEST)
        gl.clear(gl.DEPTH_BUFFER_BIT)
        gl.drawArrays(gl.TRIANGLES, 0, 6)
        firstPixel(second, { drawn: target.textures[0], depth: target.depth, nearest: createSampler(gl) })
        return pixels()
      },
      { scene, post, corners, size: SIZE },
    )
    expect(new Set(expected.map(String)).size).toBeGreaterThan(10)
    expect(got).toEqual(expected.map((pixel) => pixel.map((value) => expect.closeTo(value, -0.5))))
  })

  test('takes uniforms by name, from the initialisers on, or the bytes of a packer', async () => {
    const stages = covering('cbuffer Frame { float a; float2 b; }; float gain = 4;', 'float4(a, b, gain)')
    const drawn = await run((stages) => {
      const program = createProgram(gl, stages)
      const Frame = createPacker(stages.fragment, 'Frame').set({ a: 7, b: [8, 9] })
      return [{ a: 1, b: [2, 3] }, { a: 5, gain: 6 }, { Frame }].map((values) => firstPixel(program, values))
    }, stages)
    expect(drawn).toEqual([
      [1, 2, 3, 4],
      [5, 2, 3, 6],
      [7, 8, 9, 6],
    ])
  })

  test('reads buffers from typed arrays of any length, whatever is set for images', async () => {
    const stages = covering(
      'StructuredBuffer<float> many; Buffer<uint2> pairs;',
      'float4(many[1], many[8999], many[9000], pairs[1].y)',
    )
    const pixel = await run((stages) => {
      const many = new Float32Array(9000).fill(1, 1, 2).fill(2, -1)
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true)
      const drawn = firstPixel(createProgram(gl, stages), { many, pairs: Uint32Array.of(9, 0, 0, 0, 4).subarray(1) })
      const isKept = gl.getParameter(gl.UNPACK_FLIP_Y_WEBGL)
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false)
      return [...drawn, isKept]
    }, stages)
    expect(pixel).toEqual([1, 2, 0, 4, true])
  })

  test('loads from a texture that has no settings, and samples one with two samplers', async () => {
    const stages = covering(
      'Texture2D maps[2]; SamplerState sharp, smooth;',
      '255 * float4(maps[0].Load(0).r, maps[1].Sample(sharp, 0.51).r, maps[1].Sample(smooth, 0.5).r, 0)',
    )
    const pixel = await run((stages) => {
      const maps = [textureOf(5, 0, 0, 0), textureOf(10, 0, 0, 0, 30, 0, 0, 0)]
      const smooth = createSampler(gl, { magFilter: 'linear' })
      return firstPixel(createProgram(gl, stages), { maps, smooth, sharp: createSampler(gl) })
    }, stages)
    expect(pixel).toEqual([5, 30, 20, 0])
  })

  test('lays out vertex buffers of any format, and sets specialization constants', async () => {
    const stages = programOf(`[[vk::constant_id(0)]] const float GAIN = 1; [[vk::constant_id(1)]] const uint PLUS = 0;
      float4 VS(float2 at : POSITION, float2 tint : COLOR, int2 cell : CELL, out float4 color : COLOR) : SV_Position {
        color = float4(tint, (-cell * GAIN + PLUS) / 255); return float4(at, 0, 1); }
      float4 PS(float4 color : COLOR) : SV_Target { return color; }`)
    const pixel = await run((stages) => {
      const program = createProgram(gl, stages, {
        formats: { COLOR: 'unorm8x2', CELL: 'sint8x2' },
        buffers: [{ inputs: ['at'] }, { inputs: ['COLOR', 'CELL'], stepMode: 'instance' }],
        constants: { GAIN: 2, PLUS: 1 },
      })
      gl.bindVertexArray(program.createVertexArray([Float32Array.of(-1, -1, 5, -1, -1, 5), Int8Array.of(1, 2, -3, -4)]))
      return firstPixel(program)
    }, stages)
    expect(pixel).toEqual([1, 2, 7, 9])
  })

  test('clips by SV_ClipDistance', async () => {
    const stages = programOf(`float4 VS(uint id : SV_VertexID, out float2 distances : SV_ClipDistance) : SV_Position {
        float2 at = 4 * float2(id == 1, id == 2) - 1; distances = at; return float4(at, 0, 1); }
      float4 PS() : SV_Target { return 1; }`)
    const drawn = await run((stages) => (firstPixel(createProgram(gl, stages)), pixels()), stages)
    expect(drawn.filter(([red]) => red === 255)).toHaveLength((SIZE * SIZE) / 4)
  })

  test('makes no WebGL object in a frame, and deletes all that it made', async () => {
    const stages = covering('float a; Texture2D image; StructuredBuffer<float> list;', 'a + image.Load(0) + list[0]')
    const counts = await run((stages) => {
      const values = { a: 1, image: textureOf(0, 0, 0, 0), list: Float32Array.of(1) }
      const calls = { create: 0, delete: 0 }
      const counting = new Proxy(gl, {
        get: (_, key) =>
          typeof gl[key] !== 'function'
            ? gl[key]
            : (...all) => {
                if (all[0] !== null && key.slice(0, 6) in calls) calls[key.slice(0, 6)]++
                return gl[key](...all)
              },
      })
      const program = createProgram(counting, stages)
      program.createVertexArray([], Uint16Array.of(0))
      const made = calls.create
      for (let frame = 0; frame < 3; frame++) firstPixel(program, values)
      program.destroy()
      return { made, ...calls }
    }, stages)
    expect(counts.made).toBeGreaterThan(5)
    expect(counts).toEqual({ made: counts.made, create: counts.made, delete: counts.made })
  })

  describe('from an effect file', () => {
    const { techniques } = compileAll(
      `texture picture; float4 tint;
      sampler2D image = sampler_state { Texture = <picture>; MagFilter = LINEAR; MinFilter = LINEAR; AddressU = WRAP; };
      ${COVER}
      float4 Sampled() : COLOR { return tex2D(image, float2(0, 0.5)); }
      float4 Tinted() : COLOR { return tint / 255; }
      technique Both {
        pass Base { ZEnable = true; StencilEnable = true; StencilRef = 3; StencilPass = REPLACE; CullMode = CCW;
          VertexShader = compile vs_3_0 VS(); PixelShader = compile ps_3_0 Sampled(); }
        pass Added { AlphaBlendEnable = true; SrcBlend = ONE; DestBlend = ONE; ZFunc = EQUAL; StencilFunc = EQUAL;
          ColorWriteEnable = RED | GREEN; VertexShader = compile vs_3_0 VS(); PixelShader = compile ps_3_0 Tinted(); }
        pass Culled { CullMode = CW; VertexShader = compile vs_3_0 VS(); PixelShader = compile ps_3_0 Tinted(); }
        pass Hidden { CullMode = NONE; ZFunc = LESS; VertexShader = compile vs_3_0 VS(); PixelShader = compile ps_3_0 Tinted(); }
      }`,
      OPTIONS,
    )
    const { passes } = techniques[0]

    test('follows the states of each pass and sampler', async () => {
      const drawn = await run((passes) => {
        const values = { picture: textureOf(10, 0, 0, 0, 30, 0, 0, 0), tint: [1, 2, 3, 4] }
        return passes.map((pass) => firstPixel(createProgram(gl, pass, { states: effectStates }), values))
      }, passes)
      expect(drawn).toEqual([[20, 0, 0, 0], ...Array(3).fill([21, 2, 0, 0])])
    })

    test('does not ignore them', async () => {
      await expect(run((pass) => createProgram(gl, pass), passes[0])).rejects.toThrow('pass { states: effectStates }')
    })
  })

  test.each([
    [{ gian: 1 }, 'no uniform or resource gian, only'],
    [{}, '$Globals.gain is missing'],
    [{ gain: 1 }, 'the resource image is missing'],
    [{ gain: 1, image: 3 }, 'image takes a WebGLTexture'],
  ])('names the mistake in %j', async (values, message) => {
    const stages = covering('float gain; Texture2D image;', 'gain * image.Load(0)')
    const drawn = run(({ stages, values }) => firstPixel(createProgram(gl, stages), values), { stages, values })
    await expect(drawn).rejects.toThrow(message)
  })
})
