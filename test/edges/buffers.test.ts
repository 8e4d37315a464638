import { testEverywhere } from './everywhere.ts'

const words = (...values) => Uint32Array.of(...values)

testEverywhere(
  'a struct outside its buffer is read as zero, and not written',
  `struct Item { uint id; uint2x2 grid; bool isOn; float weights[2]; };
  RWStructuredBuffer<Item> items; RWStructuredBuffer<uint> result;
  [numthreads(3, 1, 1)] void main(uint i : SV_GroupIndex) {
    Item item = items[i];
    result[i] = item.id + item.grid._22 + item.isOn + asuint(item.weights[1]);
    item.id += 10;
    items[i + 1] = item;
  }`,
  {
    options: { layout: 'scalar' },
    buffers: { items: words(1, 0, 0, 0, 20, 1, 0, 0), result: words(9, 9, 9) },
    expected: { items: words(1, 0, 0, 0, 20, 1, 0, 0), result: words(22, 0, 0) },
  },
)

testEverywhere(
  'an Append to a full buffer only counts, and a Consume from an empty one gives zero',
  `AppendStructuredBuffer<uint> full; ConsumeStructuredBuffer<uint> empty; RWStructuredBuffer<uint> result;
  [numthreads(1, 1, 1)] void main() {
    for (uint i = 1; i <= 4; i++) full.Append(i);
    result[0] = empty.Consume();
  }`,
  {
    buffers: { full: 8, empty: words(5, 6), result: words(9) },
    expected: { full: words(1, 2), 'counter.var.full': words(4), result: words(0) },
  },
)

testEverywhere(
  'a byte-address buffer is tested word by word',
  `RWByteAddressBuffer bytes; RWStructuredBuffer<uint4> result;
  [numthreads(1, 1, 1)] void main(uint zero : SV_GroupIndex) {
    result[0] = bytes.Load4(zero + 4);
    uint old;
    bytes.InterlockedMin(zero + 12, -5, old);
    bytes.InterlockedCompareStore(zero + 16, 3, 7);
    bytes.Store2(zero + 8, uint2(30, 40));
  }`,
  { buffers: { bytes: words(1, 2, 3), result: 16 }, expected: { bytes: words(1, 2, 30), result: words(2, 3, 0, 0) } },
)

testEverywhere(
  'typed buffers have ends too',
  `Buffer<uint2> source; RWBuffer<uint> target;
  [numthreads(4, 1, 1)] void main(int i : SV_GroupIndex) {
    target[i] = source[i - 1].y + 1;
    InterlockedAdd(target[i + 3], 100);
  }`,
  { buffers: { source: words(1, 2), target: 12 }, expected: { target: words(1, 3, 1) } },
)

testEverywhere(
  'a constant index that would wrap round reaches nothing',
  `RWStructuredBuffer<uint> result;
  void put(uint at, uint value) { result[at] = value; }
  [numthreads(1, 1, 1)] void main() {
    put(0x40000000, 5);
    int before = -1;
    result[1] = result[before] + result[0x80000000] + 7;
    InterlockedAdd(result[before], 1);
  }`,
  { buffers: { result: words(1, 2) }, expected: { result: words(1, 7) }, onlyWgsl: true },
)

testEverywhere(
  'an array in a constant buffer gives zero past its end',
  `cbuffer Tables { uint4 rows[2]; float2x2 turns[1]; }; RWStructuredBuffer<uint> result;
  [numthreads(4, 1, 1)] void main(int i : SV_GroupIndex) { result[i] = rows[i - 1].x + turns[i]._11; }`,
  {
    buffers: { Tables: words(10, 0, 0, 0, 20, 0, 0, 0, 0x3f800000, 0, 0, 0, 0, 0, 0, 0), result: 16 },
    expected: { result: words(1, 10, 20, 0) },
    onlyWgsl: true,
  },
)

testEverywhere(
  'each buffer of an array has its own end',
  `RWStructuredBuffer<uint> parts[2];
  [numthreads(1, 1, 1)] void main(uint zero : SV_GroupIndex) {
    for (uint part = zero; part < 2; part++) for (uint i = 0; i < 3; i++) parts[part][i] = i + 1;
  }`,
  { buffers: { 'parts[0]': 4, 'parts[1]': 8 }, expected: { 'parts[0]': words(1), 'parts[1]': words(1, 2) } },
)

testEverywhere(
  'a test that no longer holds, or that is of something else, leaves the guard in place',
  `RWStructuredBuffer<uint> result; StructuredBuffer<uint> longer;
  void advance(inout uint index) { index += 5; }
  [numthreads(1, 1, 1)] void main(uint zero : SV_GroupIndex) {
    uint count, other, stride;
    result.GetDimensions(count, stride);
    longer.GetDimensions(other, stride);
    uint i = zero;
    if (i < count) { advance(i); result[i] = 1; }
    if (i < other) result[i] = 2;
    if (count <= count) result[count] = 3;
    int signedIndex = (int)zero - 1;
    if (signedIndex < (int)count) result[signedIndex] = 4;
    i = zero + 1;
    if (i < count) for (uint k = 0; k < 2; k++) { result[i] += 10; i++; }
    if (i >= count || zero == 0) result[i] = 6;
    uint2 at = zero;
    if (at.x < count) { at.x = 7; result[at.x] = 7; }
    if (i < count) i = 0;
    result[i] = 8;
  }`,
  { buffers: { result: words(0, 0), longer: 64 }, expected: { result: words(0, 10) } },
)

testEverywhere(
  'a read between two guarded writes sees the first',
  `RWStructuredBuffer<uint> result;
  [numthreads(1, 1, 1)] void main(uint zero : SV_GroupIndex) {
    uint i = zero + 1;
    result[i] = 5;
    result[0] = (result[i] += result[1]) + result[result[i]];
  }`,
  { buffers: { result: words(0, 1) }, expected: { result: words(10, 10) } },
)
