/** What the stages have in common in planning a call. */
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { isInput, isOutput, isUniformParameter } from '../../../hlsl/types/parameters.ts'
import { type ArrayType, type Declared, isStream, leafCount, typeName } from '../../../hlsl/types/types.ts'
import type { FunctionDefinition, Variable } from '../../3-check/tree.ts'
import { surveySemantics } from './infer-stage.ts'
import type { Argument, CallPlan, Split } from './plan.ts'
import type { Planner } from './planner.ts'
import { Site } from './sites.ts'
import { split } from './split.ts'

export interface CallSites {
  readonly input: Site
  /** `None` where the stage has no plain outputs. */
  readonly output: Site
  readonly outputCopies?: number
  /** Plans the parameters that have a role of their own in this stage. */
  special?(parameter: Variable): Argument | undefined
}

/** Direct3D's limit, and the least that Vulkan promises. */
export const MOST_CONTROL_POINTS = 32

export function planCall(planner: Planner, definition: FunctionDefinition, sites: CallSites): CallPlan {
  const result = definition.result.type.kind === 'void' ? undefined : splitOutput(planner, definition.result, sites)
  return { definition, result, arguments: definition.parameters.map((each) => planArgument(planner, each, sites)) }
}

function planArgument(planner: Planner, parameter: Variable, sites: CallSites): Argument {
  if (isUniformParameter(parameter)) return planUniform(planner, parameter)
  const special = sites.special?.(parameter)
  if (special !== undefined) return special
  if (isStream(parameter.type) || sites.input === Site.None) {
    const message = `${planner.shader} cannot take '${parameter.name}', of type '${typeName(parameter.type)}'`
    planner.reporter.fail('entry-point', message, parameter)
  }
  const request = { declared: parameter, type: parameter.type, site: sites.input }
  const input = isInput(parameter) ? split(planner, request) : undefined
  const output = isOutput(parameter) ? splitOutput(planner, parameter, sites) : undefined
  return { kind: 'value', parameter, input, output }
}

function planUniform({ reporter }: Planner, parameter: Variable): Argument {
  const { name, type, modifiers } = parameter
  if (isOutput(parameter)) {
    reporter.fail('entry-point', `'${name}' is set by the application, so it cannot be an output`, parameter)
  }
  if (!(modifiers & Modifier.Uniform) && type.kind === 'struct' && surveySemantics(type.fields).names.length > 0) {
    reporter.fail('entry-point', `'${name}' mixes resources with stage inputs; pass them separately`, parameter)
  }
  return { kind: 'uniform', parameter }
}

function splitOutput(planner: Planner, declared: Declared, sites: CallSites): Split {
  const { type } = declared
  if (sites.output !== Site.None)
    return split(planner, { declared, type, site: sites.output, copies: sites.outputCopies })
  // glslang's own compute shaders return values, which go nowhere.
  if (leafCount(type) === 0 || (planner.dialect.dropsComputeOutputs && planner.stage === 'compute')) {
    return { kind: 'empty', type }
  }
  const fault = 'storage' in declared ? `have the 'out' parameter '${declared.name}'` : "return a value; make it 'void'"
  return planner.reporter.fail('entry-point', `${planner.shader} cannot ${fault}`, declared)
}

export function arrayTypeOf(planner: Planner, parameter: Variable, mostElements: number): ArrayType {
  const { type, name } = parameter
  if (type.kind === 'array' && type.length >= 1 && type.length <= mostElements) return type
  const message = `'${name}' must be an array of 1 to ${mostElements} elements, not '${typeName(type)}'`
  return planner.reporter.fail('entry-point', message, parameter)
}

/** An array of input vertices or control points. */
export function planVertices(planner: Planner, parameter: Variable, site: Site): Argument {
  if (isOutput(parameter)) {
    planner.reporter.fail('entry-point', `'${parameter.name}' holds input vertices, so it cannot be 'out'`, parameter)
  }
  const { element: type, length: copies } = arrayTypeOf(planner, parameter, MOST_CONTROL_POINTS)
  const element = split(planner, { declared: parameter, type, site, copies })
  return { kind: 'vertices', parameter, element, count: copies }
}
