import type { Stage } from '../../../api/options.ts'
import { isOutput } from '../../../hlsl/types/parameters.ts'
import type { Variable } from '../../3-check/tree.ts'
import { planCall } from './plan-call.ts'
import type { Argument, CallPlan, SharedSpace } from './plan.ts'
import type { Planner } from './planner.ts'
import { Site } from './sites.ts'

/** The parameters that a stage may take, in order. */
const PARAMETERS: Partial<Record<Stage, readonly SharedSpace[]>> = {
  anyhit: ['rayPayload', 'hitAttribute'],
  closesthit: ['rayPayload', 'hitAttribute'],
  miss: ['rayPayload'],
  callable: ['callableData'],
}

export function planRayStage(planner: Planner): CallPlan {
  const spaces = PARAMETERS[planner.stage] ?? []
  let next = 0
  function special(parameter: Variable): Argument | undefined {
    const space = spaces.at(next++)
    if (space === undefined) return undefined
    const isWritten = space !== 'hitAttribute'
    if (isOutput(parameter) !== isWritten) {
      const message = `the parameter '${parameter.name}' of ${planner.shader} must be '${isWritten ? 'inout' : 'in'}'`
      planner.reporter.fail('entry-point', message, parameter)
    }
    return { kind: 'shared', parameter, space }
  }
  return planCall(planner, planner.definition, { input: Site.None, output: Site.None, special })
}
