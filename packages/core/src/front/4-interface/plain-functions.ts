/** Which functions a file exports, and which of the things that one takes are resources. */
import type { CompileOptions } from '../../api/options.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import { type Position, WHOLE_FILE } from '../../diagnostics/span.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { isBlockObject } from '../../hlsl/types/objects.ts'
import { isOutput } from '../../hlsl/types/parameters.ts'
import { holdsObjects, type Type, typeName } from '../../hlsl/types/types.ts'
import type { FunctionDefinition, Program, Storage, Variable } from '../3-check/tree.ts'
import { planResources, type ResourcePlan } from './resources.ts'

const SUPPLIED: readonly Storage[] = ['uniform', 'pushConstant', 'specConstant']

export interface FunctionPlan {
  readonly program: Program
  readonly definition: FunctionDefinition
  /** The globals that the caller supplies as plain values. */
  readonly uniforms: Variable[]
  readonly resources: ResourcePlan
}

export function mayBeExported({ name, owner, isTemplateInstance, result }: FunctionDefinition): boolean {
  const isPlain = owner === undefined && !isTemplateInstance && !/^operator\b/.test(name)
  return isPlain && (result.modifiers & Modifier.Static) === 0
}

export function isMarkedExport({ result }: FunctionDefinition): boolean {
  return (result.modifiers & Modifier.Export) !== 0
}

/** The file has its body, or its first declaration. */
export function isOwnFunction({ start, body }: FunctionDefinition, isIncluded: (at: Position) => boolean): boolean {
  return !isIncluded(start) || (body !== undefined && !isIncluded(body.start))
}

/** A file that has no function of its own to export stands for those that it includes. */
export function listExports(
  { functions }: Program,
  isIncluded: (at: Position) => boolean,
  reporter: Reporter,
): FunctionDefinition[] {
  const all = functions.filter(mayBeExported).sort((a, b) => a.start - b.start)
  const own = all.filter((definition) => isOwnFunction(definition, isIncluded))
  const candidates = own.length > 0 ? own : all
  if (candidates.length === 0) {
    const message = "the file has no function to export; those that are 'static', templates or methods are not exported"
    reporter.fail('entry-point', message, WHOLE_FILE)
  }
  return candidates.some(isMarkedExport) ? candidates.filter(isMarkedExport) : candidates
}

/** A `ConstantBuffer<T>` is a plain `T`. */
export function valueTypeOf(type: Type): Type {
  return type.kind === 'object' && isBlockObject(type.traits) ? type.element : type
}

export function isResource({ type }: Variable): boolean {
  return holdsObjects(valueTypeOf(type))
}

export function planFunction(
  program: Program,
  definition: FunctionDefinition,
  options: CompileOptions,
  reporter: Reporter,
): FunctionPlan {
  const given = [definition.result, ...definition.parameters.filter(isOutput)].find(({ type }) => holdsObjects(type))
  if (given !== undefined) {
    reporter.fail('unsupported', `an exported function cannot give back a '${typeName(given.type)}'`, given)
  }
  const isPlainUniform = (variable: Variable): boolean => SUPPLIED.includes(variable.storage) && !isResource(variable)
  const resources = planResources(
    { ...program, globals: program.globals.filter((variable) => !isPlainUniform(variable)) },
    { stage: 'fragment', definition: { ...definition, parameters: definition.parameters.filter(isResource) } },
    options,
    reporter,
  )
  return { program, definition, uniforms: program.globals.filter(isPlainUniform), resources }
}
