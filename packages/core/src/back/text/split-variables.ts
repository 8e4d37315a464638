import type { Type } from '../../ir/types.ts'

/** Whether a stage variable of this type crosses between stages as its elements or columns, each by itself. */
export function isSplit(type: Type): boolean {
  return type.kind === 'array' || type.kind === 'matrix'
}
