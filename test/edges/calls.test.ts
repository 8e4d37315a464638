import { testEverywhere } from './everywhere.ts'

testEverywhere(
  'an out argument that is not written keeps its value',
  `RWStructuredBuffer<uint> result;
  struct Hit { uint object; uint2 cell; uint list[2]; };
  static uint global = 5;
  groupshared uint2 tile;
  void maybe(out uint value) { if (result[0] == 99) value = 0; }
  void onlyY(out uint2 value) { value.y = 50; }
  [numthreads(1, 1, 1)] void main(uint zero : SV_GroupIndex) {
    Hit hit = { 1, 2, 3, 4, 4 };
    tile = uint2(6, 7);
    maybe(hit.object); maybe(hit.cell.x); maybe(hit.list[zero]); maybe(global); maybe(result[7]);
    onlyY(hit.cell.xy); onlyY(tile.yx);
    result[0] = hit.object; result[1] = hit.cell.x; result[2] = hit.cell.y; result[3] = hit.list[0];
    result[4] = global; result[5] = tile.x; result[6] = tile.y;
  }`,
  {
    buffers: { result: Uint32Array.of(0, 0, 0, 0, 0, 0, 0, 8) },
    expected: { result: Uint32Array.of(1, 2, 50, 4, 5, 50, 7, 8) },
  },
)

testEverywhere(
  'threads that pass one element of a buffer each keep their own write',
  `struct Row { uint cells[4]; }; RWStructuredBuffer<Row> rows;
  void set(inout uint cell, uint value) { cell += value; }
  void fill(inout Row row, uint lane) { set(row.cells[lane], lane + 1); }
  [numthreads(4, 1, 1)] void main(uint lane : SV_GroupIndex) { fill(rows[0], lane); fill(rows[lane + 1], lane); }`,
  { buffers: { rows: Uint32Array.of(10, 10, 10, 10) }, expected: { rows: Uint32Array.of(11, 12, 13, 14) } },
)

testEverywhere(
  'a callee sees shared memory change under its parameter',
  `RWStructuredBuffer<uint> result; groupshared uint total;
  uint twice(inout uint value) { value = 3; total += 1; return value; }
  [numthreads(1, 1, 1)] void main() { result[0] = twice(total); result[1] = total; }`,
  { buffers: { result: 8 }, expected: { result: Uint32Array.of(4, 4) } },
)

testEverywhere(
  'an element of a typed buffer is passed as itself',
  `RWBuffer<uint> counts;
  void count(inout uint total, out uint unwritten) { InterlockedAdd(total, 1); }
  [numthreads(4, 1, 1)] void main(uint lane : SV_GroupIndex) { count(counts[lane / 3], counts[2]); }`,
  { buffers: { counts: Uint32Array.of(0, 0, 7) }, expected: { counts: Uint32Array.of(3, 1, 7) } },
)
