// Where guards stand. The other files here check what they do.
import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { disassemble } from '../../packages/core/src/inspect.ts'

const shader = (body) => `RWStructuredBuffer<uint> result; RWTexture2D<float> image;
  cbuffer Tables { uint4 table[4]; uint n; };
  static uint kept;
  [numthreads(8, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
    uint count, stride, width, height;
    ${body}
    result[0] = kept;
  }`
const wgslOf = (body, guards) => compile(shader(body), { wgsl: true, guards }).wgsl

test.each([
  'result.GetDimensions(count, stride); if (id.x >= count) return; result[id.x] += 1;',
  'result.GetDimensions(count, stride); for (uint i = id.x; i < count; i += 8) result[i] = i;',
  'result.GetDimensions(count, stride); int i = id.x - 1; if (i >= 0 && i < (int)count) kept = result[i];',
  'image.GetDimensions(width, height); if (id.x >= width || id.y >= height) return; image[id.xy] = 1;',
  'image.GetDimensions(width, height); int2 at = id.xy; if (all(at < uint2(width, height))) image[at] = 1;',
  'for (int i = 0; i < 4; i++) kept += table[i].x;',
  'for (int i = 1; i <= 4; ++i) kept += table[i - 1].x;',
  'kept = table[n & 3].x + table[n % 4].x + table[min(n, 3u)].x + table[n >> 30].x;',
  'if (n != 0) kept = id.x / n;',
  'uint size = 4; kept = id.x % size + id.x / max(n, 1u);',
  'kept = (uint)(saturate(asfloat(n)) * 255 + 0.5);',
])('there is no guard in: %s', (body) => {
  expect(wgslOf(body, true)).toBe(wgslOf(body, false))
})

test.each([
  'if (id.x < n) result[id.x] = 1;',
  'for (int i = 0; i <= 4; i++) kept += table[i].x;',
  'for (int i = 0; i < 4; i++) { kept += table[i].x; i -= n; }',
  'kept = table[(int)n % 4].x;',
  'image.GetDimensions(width, height); if (id.x < width) image[id.xy] = 1;',
  'kept = id.x / (n + 1);',
  'kept = (uint)asfloat(n);',
])('there is a guard in: %s', (body) => {
  expect(wgslOf(body, true)).not.toBe(wgslOf(body, false))
})

test('a guard holds a whole statement', () => {
  expect(wgslOf('result[id.x] += n * 2;')).toContain(`
  if id.x < arrayLength(&result) {
    result[id.x] += tables.n * 2u;
  }`)
})

test('a pixel position converts as it is', () => {
  const source = 'struct In { float4 at : SV_Position; }; int2 main(In input) : SV_Target { return input.at.xy; }'
  const { wgsl, spirv } = compile(source, { wgsl: true })
  expect(wgsl).not.toContain('clamp')
  expect(disassemble(spirv)).not.toContain('Clamp')
})

test.each([
  ['kept = n;', ['robustBufferAccess', 'robustBufferAccess2']],
  ['image[id.xy] = 1;', ['robustBufferAccess', 'robustBufferAccess2', 'robustImageAccess2']],
])('SPIR-V names the robust features for: %s', (body, features) => {
  const robust = (options) =>
    compile(shader(body), options).reflection.vulkan.features.filter((name) => name.startsWith('robust'))
  expect(robust({})).toEqual(features)
  expect(robust({ guards: false })).toEqual([])
})

test('a shader that cannot leave its resources needs no robust feature', () => {
  const source =
    'float4 tints[2]; Texture2D map; SamplerState s; float4 main() : SV_Target { return map.Sample(s, 0) * tints[1]; }'
  expect(compile(source).reflection.vulkan.features).toEqual([])
})
