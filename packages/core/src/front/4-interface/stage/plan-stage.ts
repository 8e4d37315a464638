import type { CompileOptions } from '../../../api/options.ts'
import { LIMITS } from '../../../diagnostics/limits.ts'
import type { Reporter } from '../../../diagnostics/reporter.ts'
import { leafCount } from '../../../hlsl/types/types.ts'
import type { Program } from '../../3-check/tree.ts'
import type { EntryPoint } from './entry-points.ts'
import { assignLocations, semanticKey } from './locations.ts'
import { addFragmentModes, workgroupConstantsOf, workgroupSizeOf } from './modes.ts'
import { planCall } from './plan-call.ts'
import { planGeometry } from './plan-geometry.ts'
import { planMesh } from './plan-mesh.ts'
import { planRayStage } from './plan-rays.ts'
import { planDomain, planHull } from './plan-tessellation.ts'
import type { CallPlan, StagePlan, StageVariable } from './plan.ts'
import { Planner } from './planner.ts'
import { Site } from './sites.ts'
import { isDistance } from './system-values.ts'

export function planStage(program: Program, entry: EntryPoint, options: CompileOptions, reporter: Reporter): StagePlan {
  const { definition, stage } = entry
  const planner = new Planner(program, definition, stage, options, reporter)
  const hasWorkgroups = stage === 'compute' || stage === 'mesh' || stage === 'amplification'
  const workgroupSize = hasWorkgroups ? workgroupSizeOf(planner) : undefined
  const workgroupConstants = hasWorkgroups ? workgroupConstantsOf(planner) : undefined
  const { main, patchConstants } =
    stage === 'hull' ? planHull(planner) : { main: planMain(planner), patchConstants: undefined }

  const errorCount = reporter.errorCount
  assignLocations(planner, 'input')
  assignLocations(planner, 'output')
  if (planner.dialect.refusesDuplicateSemantics && reporter.errorCount === errorCount) checkDuplicates(planner)
  packDistances(planner)
  if (stage === 'fragment') addFragmentModes(planner)
  reporter.failIfErrors()
  return { main, patchConstants, variables: planner.variables, modes: planner.modes, workgroupSize, workgroupConstants }
}

function planMain(planner: Planner): CallPlan {
  const { definition } = planner
  switch (planner.stage) {
    case 'vertex':
      return planCall(planner, definition, { input: Site.VertexIn, output: Site.VertexOut })
    case 'fragment':
      return planCall(planner, definition, { input: Site.FragmentIn, output: Site.FragmentOut })
    case 'compute':
      return planCall(planner, definition, { input: Site.ComputeIn, output: Site.None })
    case 'amplification':
      return planCall(planner, definition, { input: Site.AmplificationIn, output: Site.None })
    case 'domain':
      return planDomain(planner)
    case 'geometry':
      return planGeometry(planner)
    case 'mesh':
      return planMesh(planner)
    default:
      return planRayStage(planner)
  }
}

/** A builtin may be read through several parameters, and the elements of an array of structs share semantics. */
function checkDuplicates({ variables, reporter }: Planner): void {
  const seen = new Map<string, StageVariable>()
  for (const variable of variables) {
    const { builtin, semantic, direction, frequency, stream } = variable
    if (builtin !== undefined && direction === 'input' && !isDistance(builtin)) continue
    const meaning = builtin === undefined || isDistance(builtin) ? semantic && semanticKey(semantic) : builtin
    if (meaning === undefined) continue
    const key = `${direction} ${frequency} ${stream} ${meaning}`
    const first = seen.get(key)
    if (first === undefined) {
      seen.set(key, variable)
    } else if (builtin !== undefined || !variable.path.includes('[')) {
      const message = `'${variable.path}' and '${first.path}' are both the ${direction} '${semantic ?? builtin}'`
      reporter.error('bad-semantic', message, variable.declared, [
        { message: `'${first.name}' is declared here`, where: first.declared },
      ])
    }
  }
}

/** All the clip distances of one direction lie in one array, in the order of their semantics; so do the cull ones. */
function packDistances({ variables, reporter }: Planner): void {
  let rest = variables.filter(({ builtin }) => isDistance(builtin))
  while (rest.length > 0) {
    const { builtin, direction } = rest[0]
    const isMember = (each: StageVariable): boolean => each.builtin === builtin && each.direction === direction
    const members = rest.filter(isMember).toSorted((a, b) => a.semanticIndex - b.semanticIndex)
    rest = rest.filter((each) => !isMember(each))

    const endOfStream = [0, 0, 0, 0]
    const offsets = members.map(({ type, stream = 0 }) => (endOfStream[stream] += leafCount(type)) - leafCount(type))
    const length = Math.max(...endOfStream)
    if (length > LIMITS.locations) {
      reporter.fail(
        'limit-exceeded',
        `there are more than ${LIMITS.locations} clip or cull distances`,
        members[0].declared,
      )
    }
    members.forEach((member, i) => (member.distances = { offset: offsets[i], length }))
  }
}
