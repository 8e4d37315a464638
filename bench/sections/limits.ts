import { PAST_THE_LIMITS } from '../../test/limits/shapes.ts'
import { orFailure, type Figure } from '../figures.ts'
import type { Workspace } from '../workspace.ts'

const ROUNDS = 2
const MOST_MS = 2_000
const MOST_MIB = 1_024

export function limitFigures(workspace: Workspace): Figure[] {
  return Object.keys(PAST_THE_LIMITS).flatMap((name) =>
    orFailure(`Refusing ${name}`, () => {
      const runs = Array.from({ length: ROUNDS }, () => workspace.probe('measureRefusal', name))
      const ms = Math.min(...runs.map((run) => run.ms))
      const mebibytes = Math.min(...runs.map((run) => run.mebibytes))
      return [
        { label: `Refusing ${name}: time`, value: ms, unit: 'ms', atMost: MOST_MS },
        { label: `Refusing ${name}: memory`, value: mebibytes, unit: 'MiB', atMost: MOST_MIB },
      ]
    }),
  )
}
