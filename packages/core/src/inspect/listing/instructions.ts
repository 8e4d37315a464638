const MAGIC = 0x07230203
const HEADER_WORDS = 5

/** The words of each instruction of a module. */
export function instructionsOf(spirv: Uint32Array): Uint32Array[] {
  if (spirv.length < HEADER_WORDS || spirv[0] !== MAGIC) {
    throw new TypeError('A listing takes a SPIR-V module, and these words do not start with its header')
  }
  const instructions: Uint32Array[] = []
  for (let start = HEADER_WORDS; start < spirv.length;) {
    const end = start + (spirv[start] >>> 16)
    if (end === start || end > spirv.length) throw new TypeError(`The SPIR-V is cut short or broken at word ${start}`)
    instructions.push(spirv.subarray(start, end))
    start = end
  }
  return instructions
}
