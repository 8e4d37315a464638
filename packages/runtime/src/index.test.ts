import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { buildSync } from 'esbuild'
import ts from 'typescript'
import { expect, onTestFinished, test } from 'vitest'
import { compileAll } from '../../core/src/compiler.ts'
import { declarationsText } from '../../host/src/module/declarations.ts'

const ENTRY = fileURLToPath(new URL('index.ts', import.meta.url))

test('the whole runtime is under 4 KB, minified and gzipped', () => {
  const { outputFiles } = buildSync({ entryPoints: [ENTRY], bundle: true, minify: true, format: 'esm', write: false })
  expect(gzipSync(outputFiles[0].contents, { level: 9 }).length).toBeLessThan(4096)
})

const SHADER = `
  struct Light { float3 direction; bool on; };
  cbuffer Frame : register(b0) { float4x4 view; float time; Light lights[2]; uint grid[2][3]; };
  StructuredBuffer<Light> extra : register(t1);
  Texture2D albedo : register(t2);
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
]

test("a shader's generated types reach its resource names and buffer members", () => {
  const folder = mkdtempSync(join(tmpdir(), 'runtime-types-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const app = [
    `import { createLayout, createPacker, vertexBuffers, type Shader } from ${JSON.stringify(ENTRY)}`,
    `import { VSMain, PSMain } from './mesh.js'`,
    `declare const device: GPUDevice, buffer: GPUBuffer, texture: GPUTexture, untyped: Shader`,
    `const frame = createPacker(VSMain, 'Frame'), layout = createLayout(device, [VSMain, PSMain])`,
    ...RIGHT,
    ...WRONG,
  ]
  writeFileSync(join(folder, 'mesh.d.ts'), declarationsText(compileAll(SHADER, { wgsl: true }), true))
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
