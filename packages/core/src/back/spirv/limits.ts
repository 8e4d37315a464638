import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Position } from '../../diagnostics/span.ts'

/** What an instruction of 65,535 words has room for, after its opcode, type and result. */
const MOST_OPERANDS = 65_532

/** SPIR-V's universal limits, each under the words that its message uses. */
export const SPIRV_LIMITS = {
  'elements in an array value': MOST_OPERANDS,
  'paths that meet at one point': MOST_OPERANDS / 2,
  'members in a struct': 16_383,
  'levels of structs within structs': 255,
  'levels of indexing': 255,
  'parameters in a function': 255,
  'cases in a switch': 16_383,
  'levels of nested control flow': 1_023,
  'global variables and resources': 65_000,
  'local variables in a function': 524_287,
  'characters in a string': 65_535,
  "characters in an entry point's name": 2_000,
  'arguments in a call of printf': MOST_OPERANDS - 3,
  'values in a shader': 4_194_303,
} as const

export type Limit = keyof typeof SPIRV_LIMITS

export function checkLimit(reporter: Reporter, count: number, limit: Limit, at: Position): void {
  const most = SPIRV_LIMITS[limit]
  if (count > most) reporter.fail('limit-exceeded', `SPIR-V allows at most ${most} ${limit}`, at)
}
