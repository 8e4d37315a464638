import type { CompileResult } from '@unplugin-hlsl/core/api'
import type { Format } from './command.ts'

const NUMBERS_PER_LINE = 8

/** Loading it takes longer than most compiles do. */
export function loadInspect(): Promise<typeof import('@unplugin-hlsl/core/inspect')> {
  return import('@unplugin-hlsl/core/inspect')
}

export async function contentsIn(format: Format, result: CompileResult): Promise<string | Uint8Array> {
  const { spirv } = result
  switch (format.kind) {
    case 'wgsl':
    case 'glsl':
      return result[format.kind]!
    case 'binary':
      return binary(spirv)
    case 'hex':
      return hexText(spirv)
    case 'assembly':
      return (await loadInspect()).assemblyText(spirv)
    case 'bytes':
      return `const unsigned char ${format.name}[] = {\n${hexText(binary(spirv))}};\n`
    case 'words':
      return `#pragma once\nconst uint32_t ${format.name}[] = {\n${hexText(spirv)}};\n`
  }
}

function binary(spirv: Uint32Array): Uint8Array {
  return new Uint8Array(spirv.buffer, spirv.byteOffset, spirv.byteLength)
}

/** The body of a C array's initialiser. */
function hexText(numbers: Uint32Array | Uint8Array): string {
  const digits = numbers.BYTES_PER_ELEMENT * 2
  const lines: string[] = []
  for (let start = 0; start < numbers.length; start += NUMBERS_PER_LINE) {
    const line = Array.from(numbers.subarray(start, start + NUMBERS_PER_LINE))
    lines.push(`\t${line.map((number) => `0x${number.toString(16).padStart(digits, '0')}`).join(',')}`)
  }
  return `${lines.join(',\n')}\n`
}

/** JSON can spell these numbers, but `JSON.stringify` writes them as null and 0. */
function specialNumber(value: unknown): string | undefined {
  if (Object.is(value, -0)) return '-0.0'
  return value === Infinity ? '1e999' : value === -Infinity ? '-1e999' : undefined
}

export function jsonText(value: unknown): string {
  // No key of a reflection is empty, and within a string the quotes would be escaped.
  const wrap = (_: string, each: unknown): unknown => (specialNumber(each) ? { '': specialNumber(each) } : each)
  return `${JSON.stringify(value, wrap, 2).replaceAll(/\{\s*"": "([^"]+)"\s*\}/g, '$1')}\n`
}
