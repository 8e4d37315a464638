import { expect, test } from 'vitest'
import { runGlslang } from './glslang.ts'
import { describeWith } from './programs.ts'
import { validateSpirv } from './spirv-val.ts'
import * as vulkan from './vulkan.ts'
import * as webgpu from './webgpu.ts'

function buffer(name, kind, set, binding, extra = {}) {
  const writable = kind.startsWith('storage')
  const webgpuBinding = { group: set, binding, buffer: { type: writable ? 'storage' : 'uniform', minBindingSize: 4 } }
  return { name, type: name, kind, set, binding, count: 1, used: true, writable, webgpu: webgpuBinding, ...extra }
}

function reflect(resources, extra = {}) {
  return {
    stage: 'compute',
    entryPoint: 'main',
    inputs: [],
    outputs: [],
    resources,
    specConstants: [],
    webgpu: { features: [] },
    ...extra,
  }
}

function fromGlsl(body) {
  return runGlslang(`#version 460\n${body}`, ['-S', 'comp', '--target-env', 'vulkan1.2']).spirv
}

const SCALE = {
  glsl: `
    layout(local_size_x = 2) in;
    layout(constant_id = 7) const float bias = 0;
    layout(push_constant) uniform Push { float last; };
    layout(set = 0, binding = 1) uniform Params { float scale; };
    layout(set = 2, binding = 0) buffer Data { float data[]; };
    void main() { uint i = gl_GlobalInvocationID.x; data[i] = data[i] * scale + bias + last; }`,
  wgsl: `
    @id(7) override bias: f32 = 0;
    @group(0) @binding(9) var<uniform> last: f32;
    @group(0) @binding(1) var<uniform> scale: f32;
    @group(2) @binding(0) var<storage, read_write> data: array<f32>;
    @compute @workgroup_size(2) fn main(@builtin(global_invocation_id) id: vec3u) {
      data[id.x] = data[id.x] * scale + bias + last;
    }`,
  reflection: reflect([buffer('Params', 'uniformBuffer', 0, 1), buffer('data', 'storageBuffer', 2, 0)], {
    specConstants: [{ name: 'bias', id: 7, type: 'float', default: 0 }],
    pushConstants: { name: 'push', layout: { size: 4 }, webgpu: buffer('push', 'uniformBuffer', 0, 9).webgpu },
  }),
  input: {
    buffers: { Params: Float32Array.of(10), data: Float32Array.of(1, 2, 3, 4, 5) },
    pushConstants: Float32Array.of(0.25),
    specConstants: { bias: 0.5 },
    groups: [2],
  },
  expected: Float32Array.of(10.75, 20.75, 30.75, 40.75, 5),
}

describeWith(['glslangValidator', 'lavapipe'], 'the Vulkan runner', () => {
  test('has 16-bit and 64-bit types, scalar layout and subgroups', () => {
    const spirv = fromGlsl(`
      #extension GL_EXT_shader_explicit_arithmetic_types : require
      #extension GL_EXT_scalar_block_layout : require
      #extension GL_KHR_shader_subgroup_arithmetic : require
      layout(local_size_x = 2) in;
      layout(scalar, binding = 0) buffer Out { uint64_t wide; uint16_t narrow; };
      void main() { wide = uint64_t(subgroupAdd(3u)) << 40; narrow = uint16_t(float16_t(7.5)); }`)
    const { out } = vulkan.dispatch(spirv, reflect([buffer('out', 'storageBuffer', 0, 0)]), { buffers: { out: 10 } })
    expect([...out]).toEqual([0, 0, 0, 0, 0, 6, 0, 0, 7, 0])
  })

  test('binds arrays of buffers and typed buffers', () => {
    const spirv = fromGlsl(`
      layout(binding = 0) buffer Pair { int value; } pair[2];
      layout(binding = 1) uniform itextureBuffer texels;
      void main() { pair[1].value = pair[0].value + texelFetch(texels, 1).y; }`)
    const reflection = reflect([
      buffer('pair', 'storageBuffer', 0, 0, { count: 2 }),
      buffer('texels', 'uniformTexelBuffer', 0, 1, { type: 'Buffer<int2>' }),
    ])
    const buffers = { 'pair[0]': Int32Array.of(100), 'pair[1]': 4, texels: Int32Array.of(1, 2, 3, 4) }
    expect(new Int32Array(vulkan.dispatch(spirv, reflection, { buffers })['pair[1]'].buffer)[0]).toBe(104)
  })

  test('refuses a missing or misspelt buffer', () => {
    const run = (buffers) => () => vulkan.dispatch(fromGlsl(SCALE.glsl), SCALE.reflection, { buffers })
    expect(run({ data: 4 })).toThrow('Params takes 1 buffer')
    expect(run({ date: 4 })).toThrow('No resource is named date')
  })
})

describeWith(['glslangValidator', 'lavapipe', 'dawn'], 'both runners', () => {
  test('take turns in one process, and leave their input alone', async () => {
    const spirv = fromGlsl(SCALE.glsl)
    for (let turn = 0; turn < 2; turn++) {
      const fromDawn = await webgpu.dispatch(SCALE.wgsl, SCALE.reflection, SCALE.input)
      const fromVulkan = vulkan.dispatch(spirv, SCALE.reflection, SCALE.input)
      expect(new Float32Array(fromDawn.data.buffer)).toEqual(SCALE.expected)
      expect(new Float32Array(fromVulkan.data.buffer)).toEqual(SCALE.expected)
    }
  })
})

describeWith(['dawn'], 'validateWgsl', () => {
  test('takes optional features, and reports what Tint refuses', async () => {
    await webgpu.validateWgsl('enable f16; enable subgroups; const one = 1h;')
    await expect(webgpu.validateWgsl('const one: i32 = 1.5;')).rejects.toThrow('cannot convert')
  })
})

describeWith(['glslangValidator', 'spirv-val'], 'validateSpirv', () => {
  test('reports a module that is cut short', () => {
    const spirv = fromGlsl(SCALE.glsl)
    validateSpirv(spirv)
    expect(() => validateSpirv(spirv.subarray(0, -1))).toThrow('OpFunctionEnd')
  })
})
