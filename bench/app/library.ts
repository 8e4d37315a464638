/**
 * A shader library of an engine's size: headers of structs, constants and functions, and one material with six
 * switches. A variant has about 35,000 tokens after preprocessing, and calls about one function in eight.
 */
import { scramble } from './shaders.ts'

export const LIBRARY_FOLDER = 'library'
export const MATERIAL = `${LIBRARY_FOLDER}/material.frag.hlsl`
export const SWITCHES = ['FOG', 'SHADOWS', 'NORMAL_MAP', 'CLEAR_COAT', 'DECALS', 'DITHER']

/** A number in a function that every variant calls, for an edit to change. */
export const EDITED = { file: `${LIBRARY_FOLDER}/common.hlsli`, text: '0.7152' }

const HEADER_COUNT = 12
const FUNCTIONS_IN_HEADER = 24
const STEPS_IN_FUNCTION = 4
const FIELDS_IN_HEADER = 12

const COMMON = `#pragma once
#define SQUARE(x) ((x) * (x))
#define EPSILON 1e-5
struct Surface { float3 position; float3 normal; float3 color; float2 uv; float roughness; };
SamplerState smooth : register(s0);
float luminance(float3 color) { return dot(color, float3(0.2126, ${EDITED.text}, 0.0722)); }
`

interface Names {
  header: number
  local: string
  amount: string
  field: string
}

/** Each changes `float3 value`, and may read `Surface surface`. */
const STEPS: ((names: Names) => string)[] = [
  ({ field, amount }) => `value = lerp(value, ${field}.rgb, saturate(surface.roughness * ${amount}));`,
  ({ local, amount }) => `float ${local} = dot(surface.normal, value); value *= SQUARE(${local}) + ${amount};`,
  ({ header, amount }) => `value += map${header}.SampleLevel(smooth, surface.uv * ${amount}, 0).rgb;`,
  ({ field, amount }) => `if (luminance(value) > ${amount}) value = reflect(value, normalize(${field}.xyz));`,
  ({ local, header }) =>
    `for (int ${local} = 0; ${local} < 4; ${local}++) value += WEIGHTS${header}[${local}] * value.yzx;`,
  ({ field, amount }) => `value /= max(length(surface.position - ${field}.xyz) * ${amount}, EPSILON);`,
]

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index)

/** The functions of a header form chains of three. */
function functionText(header: number, index: number): string {
  const steps = range(STEPS_IN_FUNCTION).map((step) => {
    const choice = scramble(header * FUNCTIONS_IN_HEADER + index, step)
    const field = `settings${header}.field${choice % FIELDS_IN_HEADER}`
    return `    ${STEPS[choice % STEPS.length]({ header, local: `local${step}`, amount: `0.${choice + 1}`, field })}`
  })
  const isSwitched = index % 6 === 0
  if (isSwitched) steps[0] = `#if ${SWITCHES[(header + index / 6) % SWITCHES.length]}\n${steps[0]}\n#endif`
  const result = index % 3 === 0 ? 'value' : `part${header}_${index - 1}(surface, value)`
  return `float3 part${header}_${index}(Surface surface, float3 value) {\n${steps.join('\n')}\n    return ${result};\n}`
}

function headerText(header: number): string {
  const fields = range(FIELDS_IN_HEADER).map((field) => `float4 field${field};`)
  return `#ifndef PART${header}_HLSLI
#define PART${header}_HLSLI
#include "common.hlsli"
struct Settings${header} { ${fields.join(' ')} };
ConstantBuffer<Settings${header}> settings${header} : register(b${header}, space1);
Texture2D map${header} : register(t${header}, space2);
static const float WEIGHTS${header}[4] = { 0.1, 0.2, 0.3, 0.${header + 1} };
${range(FUNCTIONS_IN_HEADER)
  .map((index) => functionText(header, index))
  .join('\n')}
#endif
`
}

function materialText(): string {
  const includes = range(HEADER_COUNT).map((header) => `#include "part${header}.hlsli"`)
  const calls = range(HEADER_COUNT).map((header) => {
    const call = `    value = part${header}_2(surface, value);`
    return header < SWITCHES.length ? `#if ${SWITCHES[header]}\n${call}\n#endif` : call
  })
  return `${includes.join('\n')}
float4 main(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0) : SV_Target {
    Surface surface = { position, normalize(normal), float3(uv, 1), uv, 0.5 };
    float3 value = surface.color;
${calls.join('\n')}
    return float4(value, luminance(value));
}
`
}

/** By their paths in the generated app. */
export function libraryFiles(): [path: string, text: string][] {
  const headers = range(HEADER_COUNT).map((header): [string, string] => [
    `${LIBRARY_FOLDER}/part${header}.hlsli`,
    headerText(header),
  ])
  return [[EDITED.file, COMMON], [MATERIAL, materialText()], ...headers]
}

/** Every combination of the switches. */
export function variantDefines(): Record<string, number>[] {
  return range(2 ** SWITCHES.length).map((bits) =>
    Object.fromEntries(SWITCHES.map((name, i) => [name, (bits >> i) & 1])),
  )
}
