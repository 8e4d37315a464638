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

export function alignUp(size: number, alignment: number): number {
  return Math.ceil(size / alignment) * alignment
}
