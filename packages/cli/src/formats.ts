const WORDS_PER_LINE = 8
const HEADER_WORDS = 5
const OP_ENTRY_POINT = 15

export function binary(spirv: Uint32Array): Uint8Array {
  return new Uint8Array(spirv.buffer, spirv.byteOffset, spirv.byteLength)
}

/** The body of a C array's initialiser. */
export function hexText(spirv: Uint32Array): string {
  const lines: string[] = []
  for (let start = 0; start < spirv.length; start += WORDS_PER_LINE) {
    const words = Array.from(spirv.subarray(start, start + WORDS_PER_LINE))
    lines.push(`\t${words.map((word) => `0x${word.toString(16).padStart(8, '0')}`).join(',')}`)
  }
  return `${lines.join(',\n')}\n`
}

export function cHeader(spirv: Uint32Array, name: string): string {
  return `#pragma once\nconst uint32_t ${name}[] = {\n${hexText(spirv)}};\n`
}

export function makeRule(target: string, prerequisites: string[]): string {
  const escape = (path: string): string => path.replaceAll(/[ #]/g, '\\$&').replaceAll('$', '$$$$')
  return `${escape(target)}: ${prerequisites.map(escape).join(' ')}\n`
}

/** Gives the module's entry point another name. */
export function renameEntryPoint(spirv: Uint32Array, name: string): Uint32Array {
  let start = HEADER_WORDS
  while ((spirv[start] & 0xffff) !== OP_ENTRY_POINT) start += spirv[start] >>> 16
  const nameStart = start + 3
  // Only the last word of a string has a zero as its last byte.
  const nameEnd = spirv.findIndex((word, i) => i >= nameStart && word >>> 24 === 0) + 1

  const bytes = new TextEncoder().encode(name)
  const nameWords = new Uint32Array((bytes.length >> 2) + 1)
  binary(nameWords).set(bytes)
  const renamed = Uint32Array.from([...spirv.subarray(0, nameStart), ...nameWords, ...spirv.subarray(nameEnd)])
  renamed[start] += (renamed.length - spirv.length) * 0x10000
  return renamed
}
