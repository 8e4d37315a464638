import type { FunctionDefinition, Variable } from '../../check/tree.ts'
import { didYouMean } from '../../diagnostics/suggest.ts'
import { sameType, typeName } from '../../types/types.ts'
import { integerArgument, stringArgument } from './attributes.ts'
import { freeFunctionNames, functionsNamed } from './entry-points.ts'
import { addTessellationModes } from './modes.ts'
import { isOutput, isUniformParameter, patchKindOf } from './parameters.ts'
import { arrayTypeOf, MOST_CONTROL_POINTS, planCall, planVertices } from './plan-call.ts'
import type { Argument, CallPlan, Split } from './plan.ts'
import type { Planner } from './planner.ts'
import { Site } from './sites.ts'
import { split } from './split.ts'

export function planDomain(planner: Planner): CallPlan {
  addTessellationModes(planner)
  return planCall(planner, planner.definition, {
    input: Site.DomainPatchIn,
    output: Site.DomainOut,
    special: (parameter) => patchKindOf(parameter) && planVertices(planner, parameter, Site.DomainPointIn),
  })
}

export function planHull(planner: Planner): { main: CallPlan; patchConstants: CallPlan | undefined } {
  const { definition, reporter } = planner
  addTessellationModes(planner)
  const attribute = planner.requiredAttribute('outputcontrolpoints', '3')
  const outputCopies = integerArgument(reporter, attribute, 1, MOST_CONTROL_POINTS)
  planner.addMode('OutputVertices', outputCopies)

  let inputPatch: { element: Split; length: number } | undefined
  function planInput(parameter: Variable): Argument | undefined {
    if (patchKindOf(parameter) === undefined) return planOwnControlPoint(planner, parameter, inputPatch?.length)
    if (inputPatch !== undefined) return planSamePatch(planner, parameter, [inputPatch.element], inputPatch.length)
    const argument = planVertices(planner, parameter, Site.HullPointIn)
    inputPatch = { element: argument.element, length: arrayTypeOf(planner, parameter, MOST_CONTROL_POINTS).length }
    return argument
  }

  const sites = { input: Site.HullIn, output: Site.HullPointOut, outputCopies, special: planInput }
  const main = planCall(planner, definition, sites)
  const patchFunction = findPatchFunction(planner)
  if (patchFunction === undefined) return { main, patchConstants: undefined }

  const uniform = patchFunction.parameters.find(isUniformParameter)
  if (uniform !== undefined) {
    const message = `a patch constant function cannot take the uniform '${uniform.name}'; make it a global`
    reporter.fail('unsupported', message, uniform)
  }
  const outputs = [main.result, ...main.arguments.map((each) => (each.kind === 'value' ? each.output : undefined))]
  const patchConstants = planCall(planner, patchFunction, {
    input: Site.HullIn,
    output: Site.HullPatchOut,
    special: (parameter) =>
      patchKindOf(parameter) === 'OutputPatch'
        ? planSamePatch(planner, parameter, outputs, outputCopies)
        : planInput(parameter),
  })
  return { main, patchConstants }
}

/** glslang lets a plain parameter stand for the control point of the current invocation. */
function planOwnControlPoint(
  planner: Planner,
  parameter: Variable,
  copies = MOST_CONTROL_POINTS,
): Argument | undefined {
  if (!planner.isLenient || isOutput(parameter)) return undefined
  const input = split(planner, { declared: parameter, type: parameter.type, site: Site.HullPointIn, copies })
  return { kind: 'value', parameter, input, output: undefined }
}

/** A patch whose variables the hull shader has already declared. */
function planSamePatch(planner: Planner, parameter: Variable, known: (Split | undefined)[], copies: number): Argument {
  const type = arrayTypeOf(planner, parameter, MOST_CONTROL_POINTS)
  const element = known.find((each) => each !== undefined && sameType(each.type, type.element))
  if (element !== undefined && type.length <= copies) return { kind: 'vertices', parameter, element }
  const actual = `${copies} control points of type '${known[0] === undefined ? 'void' : typeName(known[0].type)}'`
  const message = `'${typeName(type)}' does not match '${planner.definition.name}', which has ${actual}`
  return planner.reporter.fail('type-mismatch', message, parameter)
}

function findPatchFunction(planner: Planner): FunctionDefinition | undefined {
  const { program, reporter } = planner
  if (planner.isLenient && planner.attribute('patchconstantfunc') === undefined) return undefined
  const attribute = planner.requiredAttribute('patchconstantfunc', '"PatchConstants"')
  const name = stringArgument(reporter, attribute)
  // Of several overloads, DXC takes the last.
  const found = functionsNamed(program, name).findLast((each) => each !== planner.definition)
  if (found !== undefined) return found
  const advice = didYouMean(name, freeFunctionNames(program))
  return reporter.fail('entry-point', `the patch constant function '${name}' is not defined${advice}`, attribute)
}
