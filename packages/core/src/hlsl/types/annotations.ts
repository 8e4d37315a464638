/** What a declaration says of its place in the interface. */
import type { Stage } from '../../api/options.ts'
import type { Span } from '../../diagnostics/span.ts'

/** `: TEXCOORD1` has the name `TEXCOORD` and the index 1. */
export interface Semantic extends Span {
  /** As written, with its digits. */
  text: string
  /** In upper case, without its digits. */
  name: string
  index: number
}

/** `register(t3, space1)`. With only a space, `registerClass` is undefined. */
export interface Register extends Span {
  /** One lower-case letter. */
  registerClass: string | undefined
  index: number
  space: number | undefined
  /** From `register(ps, c0)`. */
  stage?: Stage
}

export interface PackOffset extends Span {
  bytes: number
}
