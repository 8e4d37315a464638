/** Compute shaders that each run once for every cell of a square, and that no compiler can prove to stay in range. */
export const SIDE = 512
export const GROUP_SIDE = 8

const KERNELS = {
  'Scaled sum of buffers': 'target[cell] = source[cell] * 0.5 + target[cell] * 0.25;',
  'Particles, as structs': `
    Particle particle = particles[cell];
    particle.velocity = (particle.velocity - normalize(particle.position + 1) * 0.01) * 0.99;
    particle.position += particle.velocity * 0.01;
    particles[cell] = particle;`,
  'Histogram, with division and conversion': `
    uint level = (uint)(source[cell] * 1000);
    InterlockedAdd(bins[(level + cell) % side], 1);`,
  'Blur of 5 x 5 texel loads': `
    float4 sum = 0;
    for (int y = -2; y <= 2; y++) for (int x = -2; x <= 2; x++) sum += image[(int2)id.xy + int2(x, y)];
    target[cell] = sum.x / 25;`,
  'Matrix product, in 32 steps': `
    float sum = 0;
    for (uint k = 0; k < side / 16; k++) sum += source[id.y * side + k] * source[k * side + id.x];
    target[cell] = sum;`,
}

export type KernelName = keyof typeof KERNELS

export const KERNEL_NAMES = Object.keys(KERNELS) as KernelName[]

export function kernelText(name: KernelName): string {
  return `
    struct Particle { float3 position; float age; float3 velocity; float mass; };
    cbuffer Sizes { uint side; };
    StructuredBuffer<float> source;
    RWStructuredBuffer<float> target;
    RWStructuredBuffer<Particle> particles;
    RWStructuredBuffer<uint> bins;
    Texture2D<float4> image;
    [numthreads(${GROUP_SIDE}, ${GROUP_SIDE}, 1)]
    void main(uint3 id : SV_DispatchThreadID) {
      uint cell = id.y * side + id.x;
      ${KERNELS[name]}
    }`
}
