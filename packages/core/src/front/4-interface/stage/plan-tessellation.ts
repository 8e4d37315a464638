import { didYouMean } from '../../../diagnostics/suggest.ts'
import { isInput, isOutput, isUniformParameter, patchKindOf } from '../../../hlsl/types/parameters.ts'
import { leafCount, sameType, typeName } from '../../../hlsl/types/types.ts'
import type { FunctionDefinition, Variable } from '../../3-check/tree.ts'
import { integerArgument, stringArgument } from './attributes.ts'
import { freeFunctionNames, functionsNamed } from './entry-points.ts'
import { addTessellationModes } from './modes.ts'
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

  const patchFunction = findPatchFunction(planner)
  const inputCopies = inputPatchLength(planner, [...definition.parameters, ...(patchFunction?.parameters ?? [])])

  let inputPoint: Split | undefined
  function planInput(parameter: Variable): Argument | undefined {
    if (patchKindOf(parameter) === undefined) return planOwnControlPoint(planner, parameter, inputCopies)
    const { element: type } = arrayTypeOf(planner, parameter, MOST_CONTROL_POINTS)
    inputPoint ??= split(planner, { declared: parameter, type, site: Site.HullPointIn, copies: inputCopies })
    return planPatch(planner, parameter, [inputPoint], inputCopies)
  }

  const sites = { input: Site.HullIn, output: Site.HullPointOut, outputCopies, special: planInput }
  const main = planCall(planner, definition, sites)
  if (patchFunction === undefined) return { main, patchConstants: undefined }

  function planPatchInput(parameter: Variable): Argument | undefined {
    if (patchKindOf(parameter) !== 'OutputPatch') return planUnsupplied(planner, parameter) ?? planInput(parameter)
    const outputs = [main.result, ...main.arguments.map((each) => (each.kind === 'value' ? each.output : undefined))]
    return planPatch(
      planner,
      parameter,
      outputs.filter((each) => each !== undefined),
      outputCopies,
    )
  }

  const uniform = patchFunction.parameters.find(isUniformParameter)
  if (uniform !== undefined) {
    const message = `a patch constant function cannot take the uniform '${uniform.name}'; make it a global`
    reporter.fail('unsupported', message, uniform)
  }
  const patchSites = { input: Site.HullIn, output: Site.HullPatchOut, special: planPatchInput }
  return { main, patchConstants: planCall(planner, patchFunction, patchSites) }
}

/** The pipeline sets the size of an input patch, so the two functions need not agree on it. */
function inputPatchLength(planner: Planner, parameters: Variable[]): number {
  const patches = parameters.filter((parameter) => patchKindOf(parameter) === 'InputPatch')
  if (patches.length === 0) return MOST_CONTROL_POINTS
  return Math.max(...patches.map((patch) => arrayTypeOf(planner, patch, MOST_CONTROL_POINTS).length))
}

/** glslang lets a plain parameter stand for the control point of the current invocation. */
function planOwnControlPoint(planner: Planner, parameter: Variable, copies: number): Argument | undefined {
  if (!planner.dialect.passesOwnControlPoint || isOutput(parameter)) return undefined
  const input = split(planner, { declared: parameter, type: parameter.type, site: Site.HullPointIn, copies })
  return { kind: 'value', parameter, input, output: undefined }
}

/** DXC lets a patch constant function have a parameter with no semantic. */
function planUnsupplied(planner: Planner, parameter: Variable): Argument | undefined {
  const { type, semantic, attributes, name } = parameter
  if (type.kind !== 'numeric' || semantic !== undefined || attributes.length > 0 || !isInput(parameter))
    return undefined
  planner.reporter.warn('unsupplied-input', `'${name}' has no semantic, so it reads as zero`, parameter)
  return { kind: 'value', parameter, input: undefined, output: undefined }
}

/** A view of control points that are already declared. Its element may be any type of as many scalars. */
function planPatch(planner: Planner, parameter: Variable, known: Split[], count: number): Argument {
  const { reporter, definition } = planner
  const type = arrayTypeOf(planner, parameter, MOST_CONTROL_POINTS)
  const element =
    known.find((each) => sameType(each.type, type.element)) ??
    known.find((each) => leafCount(each.type) === leafCount(type.element))
  if (element === undefined) {
    const actual = known.length === 0 ? 'void' : typeName(known[0].type)
    const message = `'${typeName(type)}' does not match the control points of '${definition.name}', of type '${actual}'`
    return reporter.fail('type-mismatch', message, parameter)
  }
  if (type.length > count) {
    const message = `'${definition.name}' has ${count} control points, so the rest of '${parameter.name}' reads as zero`
    reporter.warn('unsupplied-input', message, parameter)
  }
  return { kind: 'vertices', parameter, element, count: Math.min(count, type.length) }
}

function findPatchFunction(planner: Planner): FunctionDefinition | undefined {
  const { program, reporter } = planner
  if (!planner.dialect.needsPatchFunction && planner.attribute('patchconstantfunc') === undefined) return undefined
  const attribute = planner.requiredAttribute('patchconstantfunc', '"PatchConstants"')
  const name = stringArgument(reporter, attribute)
  // Of several overloads, DXC takes the last.
  const found = functionsNamed(program, name).findLast((each) => each !== planner.definition)
  if (found !== undefined) return found
  const advice = didYouMean(name, freeFunctionNames(program))
  return reporter.fail('entry-point', `the patch constant function '${name}' is not defined${advice}`, attribute)
}
