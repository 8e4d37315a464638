@group(0) @binding(100) var<storage, read> values: array<u32>;
@group(0) @binding(301) var<storage, read_write> total: array<atomic<u32>>;

var<workgroup> groupTotal: atomic<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  if lane == 0u {
    atomicStore(&groupTotal, 0u);
  }
  workgroupBarrier();
  atomicAdd(&groupTotal, select(0u, values[id.x], id.x < arrayLength(&values)));
  workgroupBarrier();
  if lane == 0u {
    atomicAdd(&total[0], atomicLoad(&groupTotal));
  }
}
