import { expect, test } from 'vitest'
import { compile, compileAll, CompileError, link } from '../../packages/core/src/compiler.ts'
import { bindGroupLayoutEntries, vulkanLayout } from '../../packages/runtime/src/index.ts'
import { refusal } from '../interface/stage-support.ts'
import { describeWith } from '../support/programs.ts'
import { seededRandom } from '../support/random.ts'
import { validateSpirv } from '../support/spirv-val.ts'

const places = (varyings) => varyings.map(({ semantic, location }) => `${semantic} ${location}`)
const bindings = ({ reflection }) => reflection.resources.map(({ name, binding }) => `${name} ${binding}`)
const byName = (source, options = {}) =>
  Object.fromEntries(compileAll(source, options).entryPoints.map((each) => [each.name, each]))

function errorOf(work) {
  try {
    work()
  } catch (error) {
    if (error instanceof CompileError) return error
    throw error
  }
  throw new Error('it was accepted')
}

const VERTEX = `cbuffer Camera : register(b0) { float4 eye; }
  float4 VS(out float2 a : A, out float3 b : B) : SV_Position { a = 1; b = 2; return eye; }`

test('a pair that already agrees is compiled as each stage is by itself', () => {
  const shared = 'Texture2D spare; cbuffer Frame { float time; }'
  const vertex = `${shared} ${VERTEX}`
  const fragment = `cbuffer Paint { float4 paint; } Texture2D albedo : register(t5); SamplerState smooth : register(s5);
    float4 PS(float2 a : A, float3 b : B) : SV_Target { return albedo.Sample(smooth, a) * b.x; }`
  const options = { wgsl: true }
  const linked = link({ vertex: { source: vertex }, fragment: { source: fragment } }, options)
  expect(linked).toEqual({ vertex: compile(vertex, options), fragment: compile(fragment, options) })
  for (const entryPoint of ['VS', 'PS']) {
    const alone = compile(vertex + fragment, { ...options, entryPoint, linkStages: false })
    expect(compile(vertex + fragment, { ...options, entryPoint })).toEqual(alone)
  }
})

test('pixel shaders that are never drawn together keep one register', () => {
  const { One, Two } = byName(`${VERTEX} Texture2D first : register(t1); Texture2D second : register(t1);
    float4 One() : SV_Target { return first.Load(0); }
    float4 Two() : SV_Target { return second.Load(0); }`)
  expect(bindings(One)).toEqual(['Camera 0', 'first 1', 'second 1'])
  expect(bindings(Two)).toEqual(bindings(One))
})

test('a bindingShift is obeyed, and still leaves each stage its own b0', () => {
  const source = `${VERTEX} cbuffer Paint : register(b0) { float4 paint; } Texture2D albedo : register(t0);
    float4 PS() : SV_Target { return albedo.Load(0) * paint; }`
  expect(bindings(byName(source, { bindingShift: { t: 1 } }).PS)).toEqual(['Camera 0', 'Paint 2', 'albedo 1'])
})

test('hidden counters and push constants of two stages get numbers of their own', () => {
  const stage = (name, signature) => `struct ${name}Data { uint value; }; [[vk::push_constant]] ${name}Data ${name}Push;
    RWStructuredBuffer<uint> ${name}Items; float4 ${name}() : ${signature} { return ${name}Items.IncrementCounter() + ${name}Push.value; }`
  const shaders = compileAll(stage('VS', 'SV_Position') + stage('PS', 'SV_Target')).entryPoints
  expect(vulkanLayout(shaders).sets[0].map(({ names }) => names.length)).toEqual([1, 1, 1, 1])
  const pushed = (name, signature) => `struct Data { uint ${name}; }; [[vk::push_constant]] Data push;
    float4 main() : ${signature} { return push.${name}; }`
  const program = link(
    { vertex: { source: pushed('a', 'SV_Position') }, fragment: { source: pushed('b', 'SV_Target') } },
    { wgsl: true },
  )
  expect(Object.values(program).map(({ reflection }) => reflection.pushConstants.webgpu.binding)).toEqual([400, 401])
})

test('pinned locations stay, and the other stage comes to them', () => {
  const pinnedReader = byName(`${VERTEX} float4 PS([[vk::location(0)]] float3 b : B) : SV_Target { return b.x; }`)
  expect(places(pinnedReader.VS.reflection.outputs)).toEqual(['A 1', 'B 0'])
  const bothPinned = byName(`float4 VS([[vk::location(3)]] out float a : NORMAL) : SV_Position { a = 1; return 0; }
    float4 ByNumber([[vk::location(3)]] float a : TEXCOORD) : SV_Target { return a; }
    float4 ByName([[vk::location(5)]] float a : NORMAL) : SV_Target { return a; }`)
  expect(places(bothPinned.VS.reflection.outputs)).toEqual(['NORMAL 3', 'NORMAL 5'])
})

test('a semantic that nothing writes is an error at both places, in two files or one', () => {
  const fragment = 'float4 PS(\n  float2 c : C) : SV_Target { return c.x; }'
  const error = errorOf(() =>
    link(
      {
        vertex: { source: `#include "empty.h"\n${VERTEX}`, fileName: 'v.hlsl' },
        fragment: { source: fragment, fileName: 'p.hlsl' },
      },
      { resolveInclude: (fileName) => ({ fileName, source: '' }) },
    ),
  )
  expect(error.includes).toEqual(['empty.h'])
  expect(error.diagnostics).toMatchObject([
    {
      code: 'unmatched-varying',
      message: "the fragment shader 'PS' reads C, which the vertex shader 'VS' does not write",
      file: 'p.hlsl',
      line: 2,
      notes: [{ file: 'v.hlsl', line: 3, message: "'VS' writes SV_Position, A, B" }],
    },
  ])
  expect(refusal(`${VERTEX}\n${fragment}`, { entryPoint: 'PS' })).toMatch(/^4 unmatched-varying/)
  expect(refusal(`${VERTEX}\n${fragment}`, { entryPoint: 'VS' })).toBe('accepted')
})

test.each([
  ['float4 a : A', "reads A as 'float4', but the vertex shader 'VS' writes 'float2'"],
  ['uint2 a : A', "reads A as 'uint2', but the vertex shader 'VS' writes 'float2'"],
])('a reader of %s is refused', (input, message) => {
  expect(refusal(`${VERTEX} float4 PS(${input}) : SV_Target { return a.x; }`, { entryPoint: 'PS' })).toContain(message)
})

test("a pixel shader that may be for another file's vertex shader only gets a warning", () => {
  const source = `${VERTEX} float4 Own(float2 a : A) : SV_Target { return a.x; } float4 Other(float c : C) : SV_Target { return c; }`
  expect(compileAll(source).warnings.map(({ code }) => code)).toEqual(['unlinked-stages'])
})

test('the pair of a file is named, and so is each entry point of a namespace', () => {
  const source = `${VERTEX} namespace lit { float4 PS() : SV_Target { return 1; } }`
  expect(compileAll(source).program).toEqual({ vertex: 'VS', fragment: 'lit::PS' })
  const several = compileAll(`${source} namespace flat { float4 PS() : SV_Target { return 0; } }`)
  expect(several.entryPoints.map(({ name }) => name)).toEqual(['VS', 'lit::PS', 'flat::PS'])
  expect(several.program).toBeUndefined()
})

test('link() gives each stage its own entry point and macros, and names a mistake in its arguments', () => {
  const source = `${VERTEX} float4 Unused() : SV_Target { return 0; } float4 PS(float x : WANTED) : SV_Target { return x; }`
  const { fragment } = link({ vertex: { source }, fragment: { source, entryPoint: 'PS', defines: { WANTED: 'B' } } })
  expect(fragment.reflection.inputs).toMatchObject([{ semantic: 'B', location: 1, type: 'float3' }])
  expect(() => link({ vertex: { source } })).toThrow(/needs 'fragment: { source }'/)
  expect(() => link({ vertex: { source, entry: 'VS' }, fragment: { source } })).toThrow(/'vertex.entry'/)
  expect(() => link({ vertex: { source }, fragment: { source } }, { stage: 'vertex' })).toThrow(TypeError)
})

describeWith(['spirv-val'], 'stages between', () => {
  test('meet by semantic too', () => {
    const stages = byName(`${VERTEX}
      struct Point { float b : B; float2 a : A; };
      struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float2 p : P; float q : Q; };
      Patch constants(OutputPatch<Point, 3> made) { return (Patch)made[1].b; }
      [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("constants")]
      Point HS(InputPatch<Point, 3> points, uint i : SV_OutputControlPointID) { return points[i]; }
      struct Read { float a : A; };
      [domain("tri")] float4 DS(OutputPatch<Read, 3> points, float q : Q, out float c : C, out float2 d[2] : D) : SV_Position {
        c = q; d[0] = d[1] = 1; return points[2].a;
      }
      struct Corner { float d : D1; };
      struct Made { float4 position : SV_Position; float e : E; float3 f : F; };
      [maxvertexcount(3)] void GS(triangle Corner corners[3], inout TriangleStream<Made> stream) { stream.Append((Made)corners[1].d); }
      float4 PS(nointerpolation float f : F) : SV_Target { return f; }`)
    const order = ['VS', 'HS', 'DS', 'GS', 'PS'].map((name) => stages[name])
    for (const { spirv } of order) validateSpirv(spirv)
    const spell = (varyings) => varyings.map(({ semantic, location, type }) => `${semantic} ${location} ${type}`)
    order.slice(1).forEach(({ reflection }, i) => {
      expect(spell(order[i].reflection.outputs)).toEqual(expect.arrayContaining(spell(reflection.inputs)))
    })
  })
})

test.each(Array.from({ length: 40 }, (_, seed) => seed))('in random file %i, every pair that can work does', (seed) => {
  const random = seededRandom(seed)
  const someOf = (items) =>
    items
      .filter(() => random(3) > 0)
      .map((item) => [random(99), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item)
  const resources = ['b', 'b', 't', 't', 't'].map((letter, i) => ({ name: `r${i}`, letter, register: random(3) }))
  const declare = ({ name, letter, register }) =>
    `${letter === 'b' ? 'ConstantBuffer' : 'StructuredBuffer'}<Data> ${name}${register < 2 ? ` : register(${letter}${register})` : ''};`
  const stageOf = (name) => ({
    name,
    varyings: someOf(['A', 'B', 'C', 'D']).map((semantic) => ({
      semantic,
      width: name[0] === 'V' ? 2 + random(3) : 1 + random(2),
    })),
    sum: someOf(resources).reduce((sum, each) => `${sum} + ${each.name}${each.letter === 'b' ? '' : '[0]'}.x`, '0'),
  })
  const [writers, readers] = [['V0', 'V1', 'V2'].map(stageOf), ['P0', 'P1', 'P2'].map(stageOf)]
  const parameters = ({ varyings }, direction) =>
    varyings.map(
      ({ semantic, width }) =>
        `${['', 'centroid', 'nointerpolation'][random(3)]} ${direction} float${width} _${semantic} : ${semantic}`,
    )
  const shaders = byName(
    `struct Data { float x; }; ${resources.map(declare).join(' ')}
    ${writers.map((each) => `float4 ${each.name}(${parameters(each, 'out')}) : SV_Position { return ${each.sum}; }`).join('\n')}
    ${readers.map((each) => `float4 ${each.name}(${parameters(each, 'in')}) : SV_Target { return ${each.sum}; }`).join('\n')}`,
    { wgsl: true },
  )
  const supplies = (writer, reader) =>
    reader.varyings.every(({ semantic }) => writer.varyings.some((each) => each.semantic === semantic))
  const wire = ({ semantic, location, type, interpolation }) =>
    [semantic, location, type.replace('1', ''), interpolation].join()
  for (const [writer, reader] of writers.flatMap((each) => readers.map((other) => [each, other]))) {
    const pair = [shaders[writer.name], shaders[reader.name]]
    const { outputs } = pair[0].reflection
    expect(new Set(outputs.map(({ location }) => location)).size).toBe(outputs.length)
    if (!supplies(writer, reader)) continue
    expect(outputs.map(wire)).toEqual(expect.arrayContaining(pair[1].reflection.inputs.map(wire)))
    const used = new Set(
      pair.flatMap(({ reflection }) => reflection.resources.filter((each) => each.used).map(({ name }) => name)),
    )
    expect(vulkanLayout(pair).sets.flat()).toHaveLength(used.size)
    expect(bindGroupLayoutEntries(pair).flat()).toHaveLength(used.size)
  }
})
