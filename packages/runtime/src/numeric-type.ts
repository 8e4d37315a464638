export interface NumericType {
  /** Such as `float` or `uint16_t`. */
  scalar: string
  /** 1 for a scalar or a vector. */
  rows: number
  columns: number
}

/** Reads a name such as `float3x4` or `uint16_t2[8]`, less its array dimensions. */
export function parseNumericType(type: string): NumericType {
  const [, scalar, first, second] = /^(.*?)(?:([1-4])(?:x([1-4]))?)?(?:\[.*)?$/.exec(type)!
  return {
    scalar,
    rows: second ? +first : 1,
    columns: +(second ?? first ?? 1),
  }
}

/** What one location of a varying holds, as WebGPU names vertex formats. A matrix of one column is one vector. */
export function formatOfType(type: string): string {
  const { scalar, rows, columns } = parseNumericType(type)
  const width = columns > 1 ? columns : rows
  const kind = /float|half|double/.test(scalar) ? 'float' : /uint|bool|dword/.test(scalar) ? 'uint' : 'sint'
  return `${kind}${/double|64/.test(scalar) ? 64 : 32}${width > 1 ? `x${width}` : ''}`
}

export function alignUp(size: number, alignment: number): number {
  return Math.ceil(size / alignment) * alignment
}
