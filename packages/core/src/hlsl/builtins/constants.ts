/** The named constants that need no declaration. */

export enum MemoryFlag {
  Uav = 1,
  GroupShared = 2,
  All = 15,
}

export enum BarrierFlag {
  GroupSync = 1,
}

export enum ClockScope {
  Device = 1,
  Subgroup = 3,
}

export const CONSTANTS: Record<string, number> = {
  RAY_FLAG_NONE: 0,
  RAY_FLAG_FORCE_OPAQUE: 0x1,
  RAY_FLAG_FORCE_NON_OPAQUE: 0x2,
  RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH: 0x4,
  RAY_FLAG_SKIP_CLOSEST_HIT_SHADER: 0x8,
  RAY_FLAG_CULL_BACK_FACING_TRIANGLES: 0x10,
  RAY_FLAG_CULL_FRONT_FACING_TRIANGLES: 0x20,
  RAY_FLAG_CULL_OPAQUE: 0x40,
  RAY_FLAG_CULL_NON_OPAQUE: 0x80,
  RAY_FLAG_SKIP_TRIANGLES: 0x100,
  RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES: 0x200,
  RAYQUERY_FLAG_NONE: 0,
  HIT_KIND_NONE: 0,
  HIT_KIND_TRIANGLE_FRONT_FACE: 0xfe,
  HIT_KIND_TRIANGLE_BACK_FACE: 0xff,
  COMMITTED_NOTHING: 0,
  COMMITTED_TRIANGLE_HIT: 1,
  COMMITTED_PROCEDURAL_PRIMITIVE_HIT: 2,
  CANDIDATE_NON_OPAQUE_TRIANGLE: 0,
  CANDIDATE_PROCEDURAL_PRIMITIVE: 1,

  UAV_MEMORY: MemoryFlag.Uav,
  GROUP_SHARED_MEMORY: MemoryFlag.GroupShared,
  NODE_INPUT_MEMORY: 4,
  NODE_OUTPUT_MEMORY: 8,
  ALL_MEMORY: MemoryFlag.All,
  GROUP_SYNC: BarrierFlag.GroupSync,
  GROUP_SCOPE: 2,
  DEVICE_SCOPE: 4,

  'vk::CrossDeviceScope': 0,
  'vk::DeviceScope': ClockScope.Device,
  'vk::WorkgroupScope': 2,
  'vk::SubgroupScope': ClockScope.Subgroup,
  'vk::InvocationScope': 4,
  'vk::QueueFamilyScope': 5,
}

export function builtinConstant(name: string): number | undefined {
  return Object.hasOwn(CONSTANTS, name) ? CONSTANTS[name] : undefined
}
