import { fail } from '../../errors.ts'
import type { Gl } from '../binder.ts'

/** The other words of WebGPU are WebGL's own, in upper case. */
const NAMES: Record<string, string> = {
  src: 'SRC_COLOR',
  'one-minus-src': 'ONE_MINUS_SRC_COLOR',
  dst: 'DST_COLOR',
  'one-minus-dst': 'ONE_MINUS_DST_COLOR',
  constant: 'CONSTANT_COLOR',
  'one-minus-constant': 'ONE_MINUS_CONSTANT_COLOR',
  'src-alpha-saturated': 'SRC_ALPHA_SATURATE',
  add: 'FUNC_ADD',
  subtract: 'FUNC_SUBTRACT',
  'reverse-subtract': 'FUNC_REVERSE_SUBTRACT',
  'less-equal': 'LEQUAL',
  'greater-equal': 'GEQUAL',
  'not-equal': 'NOTEQUAL',
  'increment-clamp': 'INCR',
  'decrement-clamp': 'DECR',
  'increment-wrap': 'INCR_WRAP',
  'decrement-wrap': 'DECR_WRAP',
  'mirror-repeat': 'MIRRORED_REPEAT',
}

/** WebGL's number for a word of WebGPU, or for its own name. */
export function constantOf(gl: Gl, word: string): number {
  const name = NAMES[word] ?? word.toUpperCase().replaceAll('-', '_')
  return (gl[name as keyof Gl] as number | undefined) ?? fail(`WebGL2 has no ${word}`)
}
