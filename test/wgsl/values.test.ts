import { expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { webgpuDevice } from '../support/webgpu.ts'
import { run } from './shaders.ts'

/** `given` holds 0, 1, 2 …, so that nothing folds. */
function ints(body, length, declarations = '', threads = 1, input = {}) {
  const source = `
    RWStructuredBuffer<int> result;
    StructuredBuffer<int> given;
    ${declarations}
    [numthreads(${threads}, 1, 1)] void main(uint t : SV_GroupIndex, uint3 group : SV_GroupID) { ${body} }`
  const given = Int32Array.from({ length: 256 }, (_, i) => i)
  return run(source, Int32Array, length, { ...input, buffers: { given, ...input.buffers } })
}

describeWith(['dawn'], 'order of evaluation', () => {
  test('a value that was read before a write keeps what it read', async () => {
    const body = `
      int a = given[1]; int b = a++; result[0] = a + b * 10;
      int c = given[2]; result[1] = c + bump(c); result[2] = c;
      result[3] = total + add(5) + total;
      int v[2] = { 1, 2 }; int i = given[0]; v[i++] += 10; result[4] = v[0] * 100 + v[1] * 10 + i;`
    const declarations = `
      static int total = 1;
      int add(int n) { total += n; return 100; }
      int bump(inout int x) { x += 10; return 100; }`
    expect(await ints(body, 5, declarations)).toEqual([12, 102, 12, 107, 1121])
  })

  test('the right side of && and || and the arms of ?: run only when chosen', async () => {
    const body = `
      bool no = given[0] != 0, yes = given[1] != 0;
      result[0] = no && count(1); result[1] = yes || count(10); result[2] = yes && count(100);
      result[3] = no ? count(1000) + 5 : 7; result[4] = calls;
      result[5] = (no || given[2] > 1) && (yes && given[3] == 3);`
    const declarations = 'static int calls = 0; bool count(int n) { calls += n; return true; }'
    expect(await ints(body, 6, declarations)).toEqual([0, 1, 1, 7, 100, 1])
  })

  test('two buffer elements swap', async () => {
    const body = 'result[0] = 3; result[1] = 4; int kept = result[0]; result[0] = result[1]; result[1] = kept;'
    expect(await ints(body, 2)).toEqual([4, 3])
  })
})

describeWith(['dawn'], 'control flow', () => {
  test('continue reaches the step and the test of each kind of loop', async () => {
    const body = `
      for (int i = 0, j = 10; i < given[5]; i++, j--) { if (i == 2) continue; result[0] += j; }
      int k = 0; do { if (k == 1) continue; result[1] += 1 << k; } while (++k < given[4]);
      int n = given[3]; while (n-- > 0) { switch (n) { case 1: continue; default: break; } result[2] += n + 1; }
      int last = 0; for (; last < given[6]; last++); result[3] = last;`
    expect(await ints(body, 4)).toEqual([32, 13, 4, 6])
  })

  test('a function may return only from within a loop or a switch', async () => {
    const declarations = `
      int root(int n) { for (int i = 0; ; i++) if (i * i >= n) return i; }
      int pick(int n) { switch (n) { case 0: case 1: n += 5; case 2: return n; default: return -1; } }`
    const body = 'result[0] = root(given[50]); for (int i = 0; i < 4; i++) result[1 + i] = pick(given[i]);'
    expect(await ints(body, 5, declarations)).toEqual([8, 5, 6, 2, -1])
  })

  test('a chain of 200 else-ifs takes just one branch', async () => {
    const chain = Array.from({ length: 200 }, (_, i) => `if (n <= ${i}) sum += ${i + 1};`).join(' else ')
    const declarations = `int find(int n) { int sum = 0; ${chain} else sum = -1; return sum; }`
    const buffers = { result: Int32Array.of(0, 23, 24, 25, 199, 200) }
    expect(await ints('result[t] = find(result[t]);', 6, declarations, 6, { buffers })).toEqual([
      1, 24, 25, 26, 200, -1,
    ])
  })

  test('a sum of 900 terms', async () => {
    const terms = Array.from({ length: 900 }, (_, i) => `given[${i % 3}]`)
    expect(await ints(`result[0] = ${terms.join(' + ')};`, 1)).toEqual([900])
  })
})

describeWith(['dawn'], 'operations', () => {
  test('operators keep their grouping', async () => {
    const body = `
      int a = given[12], b = given[5], c = given[2];
      result[0] = a - (b - c); result[1] = a & b | c; result[2] = a << c + 1; result[3] = a / (b * c);
      result[4] = - -a; result[5] = (a < b) == (b > c); result[6] = dot(int2(a < b, b > c), int2(1, 2));
      result[7] = -(uint)c >> 28; result[8] = -a >> (c + 32); result[9] = -a % b;`
    expect(await ints(body, 10)).toEqual([9, 6, 96, 1, 12, 0, 2, 15, -3, -2])
  })

  test('swizzle stores leave the other components', async () => {
    const body = `
      int4 v = int4(given[1], 2, 3, 4); v.wy = v.xz * 10; v.zx += int2(100, 200);
      for (int i = 0; i < 4; i++) result[i] = v[i];`
    expect(await ints(body, 4)).toEqual([201, 30, 103, 10])
  })

  test('infinities and NaNs are values, in tables too', async () => {
    const declarations = 'static const float limits[2] = { 1.0 / 0.0, -3.402823466e38 };'
    const body = `
      result[0] = asint(limits[given[0]]); result[1] = asint(limits[given[1]]);
      result[2] = isinf(asfloat(given[0] | 0xff800000)); result[3] = isnan(asfloat(given[1] | 0x7f800000));
      result[4] = isnan((float)given[1]); result[5] = asint(min((float)given[1], 1.0 / 0.0));`
    expect(await ints(body, 6, declarations)).toEqual([0x7f800000, 0xff7fffff | 0, 1, 1, 0, 0x3f800000])
  })

  test('geometric functions take scalars', async () => {
    const body = `
      float x = -given[3]; float exponent;
      result[0] = normalize(x); result[1] = reflect(x, 1.0); result[2] = frexp(x * -4, exponent) * 100; result[3] = exponent;`
    expect(await ints(body, 4)).toEqual([-1, 3, 75, 4])
  })

  test('specialization constants are overrides, whatever is done with them', async () => {
    const declarations = '[[vk::constant_id(3)]] const int divisor = 0; [[vk::constant_id(4)]] const bool on = false;'
    const body = 'int table[2] = { 7, 8 }; if (on) { result[0] = 100 / divisor; result[1] = table[divisor - 3]; }'
    expect(await ints(body, 2, declarations)).toEqual([0, 0])
    expect(await ints(body, 2, declarations, 1, { specConstants: { divisor: 4, on: true } })).toEqual([25, 8])
  })

  test('names that WGSL reserves or predeclares', async () => {
    const declarations = `
      struct vec3f { int loop; int let; };
      static int f32 = 2;
      int fn(int var, int array) { int _ = var, __x = array, min = 1; return _ * __x + min; }`
    const body = 'vec3f self = { given[3], given[4] }; result[0] = min(fn(self.loop, self.let), 99) * f32;'
    expect(await ints(body, 1, declarations)).toEqual([26])
  })
})

describeWith(['dawn'], 'threads', () => {
  test('atomics reach members, components and plain uses of the same memory', async () => {
    const declarations = `
      struct Tally { int plain; int low; uint2 pair; };
      groupshared Tally tally;`
    const body = `
      if (t == 0) { Tally first = { 5, 0, uint2(0, 0) }; tally = first; }
      GroupMemoryBarrierWithGroupSync();
      InterlockedMin(tally.low, -(int)t); InterlockedAdd(tally.pair[t & 1], t);
      int old; InterlockedCompareExchange(result[4], 0, 77, old); InterlockedAdd(result[5], old == 0);
      GroupMemoryBarrierWithGroupSync();
      if (t == 0) { Tally last = tally; result[0] = last.plain; result[1] = last.low; result[2] = last.pair.x; result[3] = last.pair.y; }`
    expect(await ints(body, 6, declarations, 8)).toEqual([5, -7, 12, 16, 77, 1])
  })

  test('barriers under conditions that were read from groupshared, static and writable memory', async () => {
    const declarations = `
      groupshared int rounds, cells[4];
      static int extra;
      void rotate(uint t) {
        int next = cells[(t + 1) % 4];
        GroupMemoryBarrierWithGroupSync();
        cells[t] = next;
        GroupMemoryBarrierWithGroupSync();
      }`
    const body = `
      extra = given[1] + group.x;
      cells[t] = t;
      if (t == 3) rounds = given[2];
      GroupMemoryBarrierWithGroupSync();
      if (result[4] != 0) return;
      int i;
      for (i = 0; i < (int)t; i++) result[t] += 10;
      for (i = 0; i < rounds; i++) rotate(t);
      if (extra == 1) rotate(t);
      result[t] += cells[t];`
    expect(await ints(body, 5, declarations, 4)).toEqual([3, 10, 21, 32, 0])
  })

  test('a barrier under the thread id of an axis along which the group is flat', async () => {
    const source = `
      RWStructuredBuffer<int> result; groupshared int cells[2];
      [numthreads(2, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
        if (id.y == 1) return;
        cells[id.x] = id.y * 10 + id.x + 1;
        GroupMemoryBarrierWithGroupSync();
        result[id.y * 2 + id.x] = cells[1 - id.x];
      }`
    expect(await run(source, Int32Array, 6, { groups: [1, 3] })).toEqual([2, 1, 0, 0, 22, 21])
  })

  test('wave operations', async () => {
    const body = `
      result[t] = WaveActiveSum((int)t) * 1000 + WavePrefixCountBits(t != 1) * 100 + QuadReadLaneAt((int)t, 3 - t) * 10
        + WaveReadLaneAt(t == 2, 2) + WaveActiveAllEqual(t);`
    expect(await ints(body, 4, '', 4)).toEqual([6031, 6121, 6111, 6201])
  })
})

describeWith(['dawn'], 'resources', () => {
  test('append buffers have their counter', async () => {
    const declarations = 'ConsumeStructuredBuffer<int> queue;'
    const buffers = { queue: Int32Array.of(5, 6, 7), 'counter.var.queue': Int32Array.of(2) }
    const body = 'result[0] = queue.Consume(); result[1] = queue.Consume();'
    expect(await ints(body, 2, declarations, 1, { buffers })).toEqual([6, 5])
  })

  test('typed buffers are storage buffers', async () => {
    const declarations = 'Buffer<int2> pairs; RWBuffer<int> sums;'
    const body = `
      uint count; pairs.GetDimensions(count); sums[1] = pairs[2].y; InterlockedAdd(sums[1], 10);
      result[0] = count; result[1] = sums[1];`
    const buffers = { pairs: Int32Array.of(1, 2, 3, 4, 5, 6), sums: 8 }
    expect(await ints(body, 2, declarations, 1, { buffers })).toEqual([3, 16])
  })

  test('push constants are a uniform buffer', async () => {
    const declarations = 'struct Push { int a; int b[2]; }; [[vk::push_constant]] Push push;'
    const input = { pushConstants: Int32Array.of(1, 2, 3) }
    expect(await ints('result[0] = push.a * 10 + push.b[given[1]];', 1, declarations, 1, input)).toEqual([13])
  })

  test('halves in a constant buffer that has to be read as words', async (context) => {
    if (!(await webgpuDevice()).features.has('shader-f16')) context.skip('the driver has no 16-bit floats')
    const source = `
      cbuffer Values { half first[2]; half3 packed; }; RWStructuredBuffer<float> result;
      [numthreads(3, 1, 1)] void main(uint t : SV_GroupIndex) { result[t] = packed[t] + first[1] * 0.25h; }`
    const Values = new Uint16Array(16)
    Values.set([0x3c00, 0x4000, 0x4200, 0x4400], 8)
    const options = { enable16BitTypes: true, layout: 'directx' }
    expect(await run(source, Float32Array, 3, { buffers: { Values } }, options)).toEqual([2.25, 3.25, 4.25])
  })

  test('corners and products of matrices of either majorness', async () => {
    const declarations = 'cbuffer Matrices { column_major float4x4 c; row_major float4x4 r; };'
    const body = `
      float3 v = float3(given[1], 10, 100);
      result[0] = mul((float2x3)c, v).y; result[1] = mul(v, (float3x2)c).y; result[2] = mul((float2x3)r, v).y;
      result[3] = mul(c, c)[0][1]; result[4] = mul(c, r)[1][0];`
    const Matrices = Float32Array.from({ length: 32 }, (_, i) => i % 16)
    expect(await ints(body, 5, declarations, 1, { buffers: { Matrices } })).toEqual([951, 654, 654, 152, 248])
  })

  test('structs are copied whole', async () => {
    const declarations =
      'struct Inner { int a[2]; }; struct Item { int x; Inner inner; }; RWStructuredBuffer<Item> items;'
    const body = `
      Item first = items[0]; items[0] = items[1]; first.inner.a[1] += 10; items[1] = first;
      result[0] = items[0].x; result[1] = items[0].inner.a[1]; result[2] = items[1].x; result[3] = items[1].inner.a[1];`
    const buffers = { items: Int32Array.of(1, 2, 3, 4, 5, 6) }
    expect(await ints(body, 4, declarations, 1, { buffers })).toEqual([4, 6, 1, 13])
  })
})
