/** Shaders of an ordinary kind and size, which differ in their stage, names, constants and statements. */

export const INCLUDE_FOLDER = 'include'

type Step = (name: string, amount: string) => string

/** Each changes `float3 value`, and may read `float2 uv`. */
const STEPS: Step[] = [
  (_, amount) => `value *= 1 + ${amount} * clouds(uv + time, 3);`,
  (_, amount) => `uv = rotate(uv, ${amount} * value.x);`,
  (_, amount) => `if (luminance(value) > ${amount}) value.rb = value.br * tint.a;`,
  (name, amount) => `float ${name} = remap(value.y, float2(0, ${amount}), tint.xy); value += SQUARE(${name});`,
  (name, amount) => `for (int ${name} = 0; ${name} < 4; ${name}++) value += ${amount} * sin(value.yzx * ${name});`,
  (_, amount) => `value = lerp(value, toLinear(tint.rgb), ${amount});`,
  (name, amount) => `uint ${name} = packColor(float4(value, ${amount})); value -= unpackColor(${name} >> 1).rgb;`,
  (name, amount) => `float3 ${name} = cross(value, eye); value = reflect(value, normalize(${name} + ${amount}));`,
]

const STAGES: { suffix: string; text: (steps: string) => string }[] = [
  {
    suffix: 'vert',
    text: (steps) => `#include "frame.hlsli"
Varyings main(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0) {
    float3 value = position;
${steps}
    Varyings output = { mul(viewProjection, float4(value, 1)), value, normal, uv };
    return output;
}`,
  },
  {
    suffix: 'frag',
    text: (steps) => `#include "lighting.hlsli"
Texture2D albedo : register(t2);
SamplerState smooth : register(s3);
float4 main(Varyings input) : SV_Target {
    float2 uv = input.uv;
    float3 value = albedo.Sample(smooth, uv).rgb;
${steps}
    Surface surface = { input.world, normalize(input.normal), value, tint.a };
    return float4(tonemap(shade(surface), exposure), 1);
}`,
  },
  {
    suffix: 'comp',
    text: (steps) => `#include "frame.hlsli"
RWStructuredBuffer<float4> particles : register(u2);
[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    float3 value = particles[id.x].xyz;
    float2 uv = value.xz;
${steps}
    particles[id.x].xyz = value;
}`,
  },
]

const USUAL_STEP_COUNT = 8

/** A multiplicative hash, so that every run sees the same app. */
export function scramble(index: number, step: number): number {
  return Math.imul(index * 31 + step * step + 1, 0x9e3779b1) >>> 12
}

export function shaderName(index: number): string {
  return `effect${index}.${STAGES[index % STAGES.length].suffix}.hlsl`
}

export function shaderText(index: number, stepCount = USUAL_STEP_COUNT): string {
  const steps = Array.from({ length: stepCount }, (_, step) => {
    const choice = scramble(index, step)
    return `    ${STEPS[choice % STEPS.length](`local${index}_${step}`, `0.${choice + 1}`)}`
  })
  return `#include "noise.hlsli"
cbuffer Effect${index} : register(b1) { float4 tint; };
${STAGES[index % STAGES.length].text(steps.join('\n'))}
`
}
