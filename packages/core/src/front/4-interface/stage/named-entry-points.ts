import type { Stage } from '../../../api/options.ts'
import type { Reporter } from '../../../diagnostics/reporter.ts'
import type { Where } from '../../../diagnostics/span.ts'
import { didYouMean } from '../../../diagnostics/suggest.ts'
import type { Program } from '../../3-check/tree.ts'
import { freeFunctionNames, functionsNamed } from './entry-points.ts'

interface Naming {
  readonly name: string
  readonly stage: Stage
  readonly macros: object | undefined
  readonly where: Where
}

/** Notes the entry points that pragmas name. A kernel with macros of its own may exist only under those. */
export function nameEntryPoints(program: Program, namings: readonly Naming[], reporter: Reporter): void {
  for (const { name, stage, macros, where } of namings) {
    if (functionsNamed(program, name).length > 0) {
      program.namedStages.set(name, stage)
    } else if (macros === undefined) {
      const advice = didYouMean(name, freeFunctionNames(program))
      reporter.warn('ignored-pragma', `the entry point '${name}' is not defined${advice}`, where)
    }
  }
}
