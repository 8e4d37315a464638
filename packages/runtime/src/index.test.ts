import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { buildSync } from 'esbuild'
import ts from 'typescript'
import { expect, onTestFinished, test } from 'vitest'
import { compileAll } from '../../core/src/compiler.ts'
import { declarationsText } from '../../host/src/text/declarations.ts'

const pathOf = (entry) => fileURLToPath(new URL(entry, import.meta.url))

test.each(['index.ts', 'webgpu/index.ts', 'webgl/index.ts', 'webgl/states/index.ts'])(
  '%s is under 6 KB, minified and gzipped',
  (entry) => {
    const options = { entryPoints: [pathOf(entry)], bundle: true, minify: true, format: 'esm', write: false }
    expect(gzipSync(buildSync(options).outputFiles[0].contents, { level: 9 }).length).toBeLessThan(6 * 1024)
  },
)

const SHADER = `
  struct Light { float3 direction; bool on; };
  cbuffer Frame : register(b0) { float4x4 view; float time; Light lights[2]; uint grid[2][3]; };
  StructuredBuffer<Light> extra : register(t1);
  Texture2D albedo : register(t2);
  struct Look { float gain; }; ConstantBuffer<Look> look : register(b1);
  float exposure = 1, contrast;
  [[vk::constant_id(0)]] const int TAPS = 3;
  Texture2D idle : register(t3);
  float4 VSMain(float4 at : POSITION) : SV_Position { return mul(view, at) + extra[0].on; }
  float4 PSMain() : SV_Target { return albedo.Load(0); }`

const RIGHT = [
  `frame.set({ view: new Float32Array(16), time: 1, lights: [{ direction: [0, 1, 0], on: true }], grid: [[1, 2, 3]] })`,
  `frame.update({ view: [[1, 0, 0, 0]], lights: [{ on: false }] })`,
  `createPacker(VSMain, 'extra', 8).set([{ direction: [0, 1, 0], on: 1 }])`,
  `layout.createBindGroups({ Frame: buffer, extra: { buffer }, albedo: texture })`,
  `layout.createBindGroup(0, { Frame: buffer, idle: texture })`,
  `vertexBuffers(VSMain, { formats: { POSITION: 'unorm8x4' }, buffers: [{ inputs: ['at'] }] })`,
  `createPacker(untyped, 'Any').update({ any: [1] })`,
  `createLayout(device, [untyped]).createBindGroups({ any: buffer })`,
  `vertexBuffers(untyped, { formats: { any: 'unorm8x4' } })`,
  `vertexBuffers(VSMain, { formats: { at: 'unorm8x4' }, buffers: [{ inputs: ['at'] }] } as const)`,
  `createLayout(device, [untyped] as const).createBindGroups({ any: [[texture, device.createSampler()]] } as const)`,
  `layout.createBindGroups({ 'vertex.Frame': buffer, extra: buffer, albedo: texture })`,
  `createPacker(VSMain, '$Globals').set({ contrast: 1 })`,
  `pipeline.set({ time: 1, exposure: 2, lights: [{ on: true }], look: { gain: 1 }, albedo: texture, extra: buffer })`,
  `pipeline.set({ Frame: buffer, 'vertex.Frame': { time: 1 } })`,
  `createRenderPipeline(device, { vertex: VSMain }, { constants: { TAPS: 5 }, targets: [{ format: 'r8unorm' }] } as const)`,
  `createComputePipeline(device, untyped, { constants: { any: 1 } }).set({ any: [1] })`,
  `program.set({ time: 1, view: new Float32Array(16), albedo: image, extra: new Uint8Array(16) })`,
]

const WRONG = [
  `createPacker(VSMain, 'Frames')`,
  `createPacker(VSMain, 'albedo')`,
  `frame.set({ time: 1 })`,
  `frame.update({ tiem: 1 })`,
  `frame.update({ time: [1] })`,
  `frame.update({ grid: [1, 2] })`,
  `frame.update({ lights: [{ of: true }] })`,
  `createPacker(VSMain, 'extra', 8).set({ direction: [0, 1, 0], on: true })`,
  `layout.createBindGroups({ Frame: buffer, extra: buffer })`,
  `layout.createBindGroup(0, { albeda: texture })`,
  `createLayout(device, [VSMain], { Frames: {} })`,
  `vertexBuffers(VSMain, { formats: { NORMAL: 'unorm8x4' } })`,
  `createPacker(VSMain, '$Globals').set({ exposure: 1 })`,
  `pipeline.set({ tiem: 1 })`,
  `pipeline.set({ time: [1] })`,
  `pipeline.set({ gain: 1 })`,
  `pipeline.set({ look: { gian: 1 } })`,
  `pipeline.set({ albedo: 1 })`,
  `createRenderPipeline(device, stages, { constants: { TAP: 5 } })`,
  `createRenderPipeline(device, stages, { formats: { NORMAL: 'unorm8x4' } })`,
  `program.set({ tiem: 1 })`,
  `program.set({ view: 1 })`,
  `program.set({ albedo: 1 })`,
]

test("a shader's generated types reach its resource names and buffer members", () => {
  const folder = mkdtempSync(join(tmpdir(), 'runtime-types-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const app = [
    `import { createLayout, createPacker, vertexBuffers, type Shader } from ${JSON.stringify(pathOf('index.ts'))}`,
    `import { createComputePipeline, createRenderPipeline } from ${JSON.stringify(pathOf('webgpu/index.ts'))}`,
    `import { createProgram } from ${JSON.stringify(pathOf('webgl/index.ts'))}`,
    `import { VSMain, PSMain } from './mesh.js'`,
    `declare const device: GPUDevice, buffer: GPUBuffer, texture: GPUTexture, untyped: Shader`,
    `const frame = createPacker(VSMain, 'Frame'), layout = createLayout(device, [VSMain, PSMain])`,
    `declare const gl: WebGL2RenderingContext, image: WebGLTexture`,
    `const stages = { vertex: VSMain, fragment: PSMain }`,
    `const pipeline = createRenderPipeline(device, stages), program = createProgram(gl, stages)`,
    ...RIGHT,
    ...WRONG,
  ]
  writeFileSync(join(folder, 'mesh.d.ts'), declarationsText({ plain: compileAll(SHADER, { wgsl: true, glsl: true }) }))
  writeFileSync(join(folder, 'app.ts'), app.join('\n'))

  const program = ts.createProgram([join(folder, 'app.ts')], {
    strict: true,
    module: ts.ModuleKind.Preserve,
    lib: ['lib.es2023.d.ts'],
    types: [],
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  })
  const refused = program
    .getSemanticDiagnostics(program.getSourceFile(join(folder, 'app.ts')))
    .map(({ file, start }) => app[file.getLineAndCharacterOfPosition(start).line])
  expect([...new Set(refused)]).toEqual(WRONG)
})
