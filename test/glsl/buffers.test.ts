// Each word of a buffer holds its own index, so a value that is read tells the offset that it was read from.
import { describe, expect, test } from 'vitest'
import { draw } from '../support/webgl.ts'
import { onEachDriver, toGlsl } from './support.ts'

const WORDS = Float32Array.from({ length: 512 }, (_, i) => i)

const TYPES = 'struct Inner { float a; float3 b; float2 c[2]; }; struct Outer { float2 d; Inner e[2]; float f; };'

const MEMBERS = {
  'unaligned vectors': 'float a; float3 b; float c; float2 d; float e;',
  matrices: 'float a; float2x3 b; row_major float3x2 c; float4x4 d[2]; float3x1 e;',
  'members after an array': 'float a[3]; float b; float2 c[2][2]; float2 d;',
  structs: 'float a; Outer b; Inner c[2]; float d;',
}

/** Each scalar of a value, with its offset by the reflection. Every index is computed at run time. */
function scalarsOf(layout, path, offset) {
  const [, rows = 1, columns, dimensions] = /^\D+?(?:(\d)(?:x(\d))?)?((?:\[\d+\])*)$/.exec(layout.type)
  const each = (count, visit) => Array.from({ length: count }, (_, i) => visit(`[${i} + zero]`, i)).flat()
  const [length, ...inner] = dimensions.match(/\d+/g) ?? []
  if (length !== undefined) {
    const element = { ...layout, type: layout.type.replace(/\[\d+\]/, ''), arrayStride: layout.arrayStride / inner[0] }
    return each(+length, (index, i) => scalarsOf(element, path + index, offset + i * layout.arrayStride))
  }
  if (layout.members)
    return layout.members.flatMap((member) => scalarsOf(member, `${path}.${member.name}`, offset + member.offset))
  if (columns === undefined)
    return +rows === 1
      ? [{ path, offset }]
      : each(+rows, (index, i) => ({ path: path + index, offset: offset + 4 * i }))
  const [rowStride, columnStride] = layout.rowMajor ? [layout.matrixStride, 4] : [4, layout.matrixStride]
  return each(+rows, (row, r) =>
    each(+columns, (column, c) => ({
      path: path + row + column,
      offset: offset + r * rowStride + c * (columnStride ?? 0),
    })),
  )
}

const FORMS = {
  block: ['ConstantBuffer<All> data;', 'data', true],
  'set of loose uniforms': ['ConstantBuffer<All> data;', 'data', { uniforms: 'loose' }],
  'data texture': ['StructuredBuffer<All> data;', 'data[1 + zero]', true],
}

onEachDriver((driver) => {
  const layouts = driver === 'swiftshader' ? ['vulkan', 'directx', 'gl', 'scalar'] : ['vulkan']
  describe.for(layouts)("with layout '%s'", (layout) => {
    test.for(Object.entries(FORMS))(
      'the offsets of the reflection hold for a %s',
      async ([, [declaration, root, glsl]]) => {
        for (const [kind, members] of Object.entries(MEMBERS)) {
          const head = `${TYPES} struct All { ${members} }; ${declaration}`
          const [resource] = toGlsl(`${head} void main() {}`, { layout }).reflection.resources
          const scalars = scalarsOf(resource.layout, root, root === 'data' ? 0 : resource.layout.size)
          const fragment = toGlsl(
            `${head} float4 main(float4 at : SV_Position) : SV_Target {
            int zero = at.y; float values[] = { ${scalars.map(({ path }) => path).join(', ')} }; return values[(int)at.x]; }`,
            { layout, glsl },
          )
          const pixels = await draw({ fragment, size: [scalars.length, 1], buffers: { data: WORDS } }, driver)
          expect(
            pixels.filter((_, i) => i % 4 === 0),
            kind,
          ).toEqual(scalars.map(({ offset }) => offset / 4))
        }
      },
    )
  })

  const run = (source, buffers, glsl: unknown = true) => draw({ fragment: toGlsl(source, { glsl }), buffers }, driver)

  test('whole structs are copied out of a block', async () => {
    const source = `struct Light { float4 color; float4 direction; }; struct All { Light lights[2]; }; ConstantBuffer<All> all;
      float4 sum(All given, int i) { Light light = given.lights[i]; return light.color + light.direction; }
      float4 main(float4 at : SV_Position) : SV_Target { Light first = all.lights[(int)at.x]; return sum(all, at.x + 1) + first.color; }`
    expect(await run(source, { all: WORDS })).toEqual([20, 23, 26, 29])
  })

  test('packoffset leaves gaps', async () => {
    const source = `cbuffer Gaps { float2 b : packoffset(c5.y); float a : packoffset(c0.z); float c : packoffset(c9.w); };
      float4 main() : SV_Target { return float4(a, b, c); }`
    expect(await run(source, { Gaps: WORDS })).toEqual([2, 21, 22, 39])
  })

  test('an array of constant buffers takes a run-time index', async () => {
    const source = `struct S { float x; }; ConstantBuffer<S> each[2];
      float4 main(float4 at : SV_Position) : SV_Target { return float4(each[(int)at.x].x, each[(int)at.x + 1].x, 0, 0); }`
    const buffers = { 'each[0]': Float32Array.of(5), 'each[1]': Float32Array.of(6) }
    expect(await run(source, buffers)).toEqual([5, 6, 0, 0])
    expect(await run(source, buffers, { uniforms: 'loose' })).toEqual([5, 6, 0, 0])
  })

  test('buffers know their length, and give zero past it', async () => {
    const source = `ByteAddressBuffer bytes; Buffer<float4> texels; StructuredBuffer<float3> points;
      float4 main(float4 at : SV_Position) : SV_Target {
        uint x = at.x, size, count, stride; bytes.GetDimensions(size); points.GetDimensions(count, stride);
        return float4(asfloat(bytes.Load2(x * 140 + 132)).y, texels[x * 9 + 1].z, points[x * 11 + 2].y, size + count); }`
    const words = WORDS.subarray(0, 36)
    const fragment = toGlsl(source, { layout: 'scalar' })
    const pixels = await draw(
      { fragment, size: [2, 1], buffers: { bytes: words, texels: words, points: words } },
      driver,
    )
    expect(pixels).toEqual([34, 6, 7, 156, 0, 0, 0, 156])
  })
})
