import { expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { runShader } from './intrinsics-support.ts'

function compute(declarations, body, threads = 1) {
  return `${declarations}\n[numthreads(${threads}, 1, 1)] void main(uint id : SV_GroupIndex) { ${body} }`
}

function numbers(View, bytes) {
  return [...new View(bytes.buffer)]
}

describeWith(['lavapipe', 'spirv-val'], 'the methods of buffers', () => {
  test('a byte-address buffer loads and stores words, and the bits of a float', () => {
    const source = compute(
      'RWByteAddressBuffer data;',
      `uint size; data.GetDimensions(size);
       data.Store3(id + 16, data.Load4(id).wzy); data.Store(28, size); data.Store(0, 1.0f);`,
    )
    const { data } = runShader(source, { data: Uint32Array.of(1, 2, 3, 4, 0, 0, 0, 0) })
    expect(numbers(Uint32Array, data)).toEqual([0x3f800000, 2, 3, 4, 4, 3, 2, 32])
  })

  test('a loaded struct is packed, with its matrices in their own order', () => {
    const source = compute(
      `struct S { bool flag; float3 v; int2x2 byColumn; row_major int2x2 byRow; uint list[2]; };
       ByteAddressBuffer data; RWByteAddressBuffer copy; RWStructuredBuffer<int> result;`,
      `S s = data.Load<S>(id + 4); copy.Store(0, s);
       result[0] = s.flag; result[1] = asint(s.v.z); result[2] = s.byColumn._12; result[3] = s.byRow._12;
       result[4] = s.list[1];`,
    )
    const data = Int32Array.from({ length: 15 }, (_, i) => i + 0x40000000)
    const { result, copy } = runShader(source, { data, copy: 56, result: 20 })
    expect(numbers(Int32Array, result)).toEqual([1, data[4], data[7], data[10], data[14]])
    expect(numbers(Int32Array, copy)).toEqual([1, ...data.slice(2)])
  })

  test('16-bit stores leave their neighbours alone, even those of other threads', () => {
    const source = compute(
      'RWByteAddressBuffer data;',
      `data.Store<uint16_t>(2 + id * 2, uint16_t(100 + id));
       if (id == 0) data.Store<int16_t3>(14, -data.Load<int16_t3>(22));`,
      4,
    )
    const input = Int16Array.from({ length: 14 }, (_, i) => i + 1)
    const { data } = runShader(source, { data: input }, { enable16BitTypes: true })
    expect(numbers(Int16Array, data)).toEqual([1, 100, 101, 102, 103, 6, 7, -12, -13, -14, 11, 12, 13, 14])
  })

  test('64-bit values take two words', () => {
    const source = compute('RWByteAddressBuffer data;', 'data.Store<double2>(16, data.Load<double2>(id).yx * 2);')
    const { data } = runShader(source, { data: Float64Array.of(0.1, -3, 0, 0) })
    expect(numbers(Float64Array, data)).toEqual([0.1, -3, -6, 0.2])
  })

  test('the value decides whether a minimum or maximum of raw words is signed', () => {
    const source = compute(
      'RWByteAddressBuffer data;',
      `data.InterlockedMin(0, int(id) - 2); data.InterlockedMax(4, int(id) - 2); data.InterlockedMax(8, id - 2);
       data.InterlockedMin(12, -7); data.InterlockedMax(16, 0x80000001); data.InterlockedAdd(20, id);`,
      4,
    )
    const { data } = runShader(source, { data: Int32Array.of(5, -9, 5, 5, 5, 5) })
    expect(numbers(Int32Array, data)).toEqual([-2, 1, -1, -7, 0x80000001 | 0, 11])
  })

  test('exchanges of raw words give the old value', () => {
    const source = compute(
      'RWByteAddressBuffer data;',
      `float a, b; data.InterlockedExchangeFloat(0, 2.5, a); data.InterlockedCompareExchangeFloatBitwise(4, 3, a, b);
       data.InterlockedCompareStoreFloatBitwise(8, 9, 1); data.Store(12, b);`,
    )
    const { data } = runShader(source, { data: Float32Array.of(1.5, 3, 4, 0) })
    expect(numbers(Float32Array, data)).toEqual([2.5, 1.5, 4, 3])
  })

  test('an atomic operation works in the type of its destination', () => {
    const source = compute(
      'RWStructuredBuffer<int> signs; RWBuffer<uint> texels; groupshared uint total;',
      `if (id == 0) total = 0;
       GroupMemoryBarrierWithGroupSync();
       InterlockedAdd(total, id + 0.5); InterlockedMin(signs[0], id - 2); InterlockedMax(texels[0], int(id) - 2);
       GroupMemoryBarrierWithGroupSync();
       if (id == 0) { InterlockedCompareExchange(signs[1], 8, total, signs[2]); InterlockedCompareStore(texels[1], 1, 2); }`,
      4,
    )
    const { signs, texels } = runShader(source, { signs: Int32Array.of(0, 8, 0), texels: Uint32Array.of(0, 7) })
    expect(numbers(Int32Array, signs)).toEqual([-2, 6, 8])
    expect(numbers(Uint32Array, texels)).toEqual([0xffffffff, 7])
  })

  test('counters, appending and consuming', () => {
    const source = compute(
      'ConsumeStructuredBuffer<int2> from; AppendStructuredBuffer<int2> to; RWStructuredBuffer<uint> result;',
      `to.Append(from.Consume()); to.Append(from.Consume() * 10); from.GetDimensions(result[0], result[1]);
       result[2] = result.IncrementCounter(); result[3] = result.IncrementCounter(); result[4] = result.DecrementCounter();`,
    )
    const from = Int32Array.of(1, 2, 3, 4, 5, 6)
    const { to, result } = runShader(source, { from, 'counter.var.from': Int32Array.of(3), to: 16, result: 20 })
    expect(numbers(Int32Array, to)).toEqual([5, 6, 30, 40])
    expect(numbers(Uint32Array, result)).toEqual([3, 8, 0, 1, 1])
  })

  test('narrow texels are read, written and changed in part', () => {
    const source = compute(
      'Buffer<float2> from; RWBuffer<float2> to;',
      'uint count; from.GetDimensions(count); to[0] = from.Load(1).yx; to[1].y += from[0].x * count;',
    )
    const { to } = runShader(source, { from: Float32Array.of(1, 2, 3, 4), to: Float32Array.of(0, 0, 7, 8) })
    expect(numbers(Float32Array, to)).toEqual([4, 3, 7, 10])
  })
})
