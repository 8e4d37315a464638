/** The order of an exported function's parameters, and what its caller is told of them. */
import type { FunctionParameter, FunctionSignature, FunctionTexture, FunctionType } from '../../api/functions.ts'
import {
  FACT_PARAMETERS,
  type ResourceParameter,
  type WrittenFunction,
} from '../../back/text/plain-function/embedder.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Variable } from '../../front/3-check/tree.ts'
import { type FunctionPlan, isResource, valueTypeOf } from '../../front/4-interface/plain-functions.ts'
import type { LoweredFunction } from '../../front/5-lower/plain-function.ts'
import { isInput, isOutput } from '../../hlsl/types/parameters.ts'
import { type Type, typeName } from '../../hlsl/types/types.ts'
import type { Instruction } from '../../ir/module.ts'
import type * as ir from '../../ir/types.ts'

export type Language = 'wgsl' | 'glsl'
export type Texts = Record<Language, WrittenFunction & LoweredFunction>

const WGSL_SAMPLERS = { load: undefined, sample: 'sampler', compare: 'sampler_comparison' } as const

/** The HLSL's own parameters, then the globals as they are declared. */
function suppliedTo({ definition, program }: FunctionPlan): Variable[] {
  return [...definition.parameters, ...program.globals]
}

function resourcesOf(variable: Variable, resources: ResourceParameter[]): ResourceParameter[] {
  return isResource(variable) ? resources.filter(({ at }) => at === variable.start) : []
}

export function arrangeParameters(
  plan: FunctionPlan,
  { values }: LoweredFunction,
  resources: ResourceParameter[],
): Instruction[] {
  return suppliedTo(plan).flatMap(
    (variable) => values.get(variable) ?? resourcesOf(variable, resources).flatMap(({ parameters }) => parameters),
  )
}

export function describeFunction(
  plan: FunctionPlan,
  texts: Texts,
  reporter: Reporter,
): Pick<FunctionSignature, 'parameters' | 'returns'> {
  const describer = new Describer(plan, texts, reporter)
  const parameters = suppliedTo(plan).flatMap((variable) =>
    texts.wgsl.values.has(variable)
      ? describer.value(variable)
      : resourcesOf(variable, texts.wgsl.resources).flatMap((resource) => describer.resource(variable, resource)),
  )
  const { type } = plan.definition.result
  if (type.kind === 'void') return { parameters, returns: { type: 'void', wgsl: '', glsl: 'void' } }
  const returns = describer.type(type, texts.wgsl.module.entry.returnType, texts.glsl.module.entry.returnType)
  return { parameters, returns }
}

class Describer {
  private readonly plan: FunctionPlan
  private readonly texts: Texts
  private readonly reporter: Reporter
  private readonly names = new Set<string>()

  constructor(plan: FunctionPlan, texts: Texts, reporter: Reporter) {
    this.reporter = reporter
    this.plan = plan
    this.texts = texts
  }

  value(variable: Variable): FunctionParameter {
    const { wgsl, glsl } = this.texts
    const { initializer, hints } = variable
    const initial = hints?.default ?? (initializer && this.plan.program.plainValueOf!(initializer))
    return {
      name: this.unique(variable.name),
      source: sourceOf(variable),
      direction: isOutput(variable) ? (isInput(variable) ? 'inout' : 'out') : 'in',
      ...this.type(variable.type, wgsl.values.get(variable)!.type, glsl.values.get(variable)!.type),
      ...(initial !== undefined && { default: initial }),
    }
  }

  resource(variable: Variable, resource: ResourceParameter): FunctionParameter[] {
    const { wgsl, glsl } = this.texts
    const { resource: path, element, sampler, dimension, component, use, holds, facts } = resource.reflected
    const hint = element === undefined ? path : `${path}_${element}`
    const name = this.unique(this.names.has(hint) && sampler !== undefined ? `${hint}_${sampler.resource}` : hint)
    const texture: FunctionTexture = { dimension, component, use }
    if (holds !== undefined) texture.holds = holds
    if (use !== 'load') texture.wgslSampler = WGSL_SAMPLERS[use]
    if (facts.isFlipped !== undefined) texture.flipVariable = facts.isFlipped

    const types = { wgsl: resource.typeName, glsl: glsl.resources[wgsl.resources.indexOf(resource)].typeName }
    const told = FACT_PARAMETERS.filter((fact) => facts[fact] !== undefined).map((source): FunctionParameter => {
      const count = { type: 'uint', wgsl: 'u32', glsl: 'uint' }
      return { name: this.unique(`${name}_${source}`), source, of: name, direction: 'in', ...count }
    })
    const type = typeName(variable.type)
    return [{ name, source: sourceOf(variable), direction: 'in', type, ...types, texture }, ...told]
  }

  type(declared: Type, inWgsl: ir.Type, inGlsl: ir.Type): FunctionType {
    const { wgsl, glsl } = this.texts
    const type = valueTypeOf(declared)
    const described: FunctionType = { type: typeName(type), wgsl: wgsl.types.of(inWgsl), glsl: glsl.types.of(inGlsl) }
    if (type.kind === 'array' && inWgsl.kind === 'array' && inGlsl.kind === 'array') {
      return { ...described, element: this.type(type.element, inWgsl.element, inGlsl.element), length: type.length }
    }
    if (type.kind !== 'struct' || inWgsl.kind !== 'struct' || inGlsl.kind !== 'struct') return described
    const bitField = type.fields.find(({ bits }) => bits !== undefined)
    if (bitField !== undefined)
      this.reporter.fail('unsupported', 'an exported function cannot take or give bit-fields', bitField)
    const members = type.slots.map((field, i) => ({
      name: field.name,
      wgslName: wgsl.types.member(inWgsl, i),
      glslName: glsl.types.member(inGlsl, i),
      ...this.type(field.type, inWgsl.members[i].type, inGlsl.members[i].type),
    }))
    return { ...described, members }
  }

  private unique(hint: string): string {
    const base = hint.replace(/\W+/g, '_') || 'argument'
    let name = base
    for (let suffix = 1; this.names.has(name); suffix++) name = `${base}_${suffix}`
    this.names.add(name)
    return name
  }
}

function sourceOf({ storage }: Variable): FunctionParameter['source'] {
  return storage === 'parameter' ? 'argument' : 'uniform'
}
