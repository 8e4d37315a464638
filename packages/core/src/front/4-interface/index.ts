/**
 * What the application sees of an entry point. It is planned once, ahead of lowering, and serves every target. Only the
 * bindings wait, until legalisation has shown which resources are used.
 */
import type { GlslangOptions } from '../../api/glslang-options.ts'
import type { CompileOptions } from '../../api/options.ts'
import type { BuiltinVarying, Reflection } from '../../api/reflection.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Field } from '../../hlsl/types/types.ts'
import type { ReflectedBinding } from '../../ir/back-end.ts'
import type { BindingPoint } from '../../ir/module.ts'
import type { Program } from '../3-check/tree.ts'
import { type Descriptor, listDescriptors } from './bindings/descriptors.ts'
import { assignBindings } from './bindings/spirv.ts'
import { assignWebgpuBindings } from './bindings/webgpu.ts'
import { reflectBuffer, reflectDescriptor, reflectSpecConstants, reflectUniforms } from './reflect-resources.ts'
import { choosePushConstants, requireSuppliable } from './resource-rules.ts'
import { planResources, type ResourceDeclaration, type ResourcePlan } from './resources.ts'
import { type EntryPoint, planStage } from './stage/index.ts'
import type { StagePlan } from './stage/plan.ts'
import { reflectVariables } from './stage/reflect.ts'

export interface InterfacePlan {
  readonly program: Program
  readonly entry: EntryPoint
  readonly resources: ResourcePlan
  readonly stage: StagePlan
  /** Linking has given the binding points their numbers. */
  readonly isBound?: boolean
}

/** What lowering finds out about the interface. */
export interface InterfaceUse {
  /** Those that intrinsics read, and no parameter stands for. */
  readonly implicitBuiltins: BuiltinVarying[]
  /** The members of constant buffers that the code names. */
  readonly readMembers: ReadonlySet<Field>
}

export interface Bindings {
  readonly descriptors: Descriptor[]
  readonly pushConstants: ResourceDeclaration | undefined
}

export interface ReflectedInterface {
  readonly reflection: Reflection
  readonly reflected: Map<BindingPoint, ReflectedBinding>
}

export function planInterface(
  program: Program,
  entry: EntryPoint,
  options: CompileOptions,
  reporter: Reporter,
): InterfacePlan {
  const resources = planResources(program, entry, options, reporter)
  return { program, entry, resources, stage: planStage(program, entry, options, reporter) }
}

/** Gives each binding point its numbers. This comes ahead of any optimisation, so that it cannot depend on that. */
export function settleBindings(
  { entry, resources: { declarations }, isBound }: InterfacePlan,
  used: ReadonlySet<BindingPoint>,
  options: CompileOptions & GlslangOptions,
  reporter: Reporter,
  countersOfLibrary?: Set<string>,
): Bindings {
  requireSuppliable(declarations, used, entry.stage, reporter)
  const descriptors = listDescriptors(declarations, used, options, reporter, countersOfLibrary)
  const pushConstants = choosePushConstants(declarations, used, reporter)
  if (isBound) return { descriptors, pushConstants }
  assignBindings(descriptors, options, reporter)
  if (options.wgsl) assignWebgpuBindings(descriptors, pushConstants === undefined ? [] : [pushConstants], options)
  return { descriptors, pushConstants }
}

export function reflectInterface(
  { program, entry, resources, stage }: InterfacePlan,
  { descriptors, pushConstants }: Bindings,
  { implicitBuiltins, readMembers }: InterfaceUse,
  options: CompileOptions,
  reporter: Reporter,
): ReflectedInterface {
  const { inputs, outputs, builtins } = reflectVariables(stage.variables, implicitBuiltins)
  const reflected = new Map<BindingPoint, ReflectedBinding>()
  const reflection: Reflection = {
    stage: entry.stage,
    entryPoint: options.entryPointName ?? entry.definition.name,
    inputs,
    outputs,
    builtins,
    resources: [],
    specConstants: reflectSpecConstants(program),
    capabilities: [],
    extensions: [],
    vulkan: { features: [] },
  }
  for (const descriptor of descriptors) {
    const resource = reflectDescriptor(descriptor, options, reporter)
    reflection.resources.push(resource)
    reflected.set(descriptor.point, resource)
  }
  if (pushConstants !== undefined) {
    reflection.pushConstants = { name: pushConstants.name, layout: reflectBuffer(pushConstants, options)! }
    reflected.set(pushConstants.point, reflection.pushConstants)
  }
  reflectUniforms(resources, readMembers, reflected)
  if (stage.workgroupSize !== undefined) reflection.workgroupSize = stage.workgroupSize
  if (stage.workgroupConstants !== undefined) {
    reflection.workgroupSizeConstants = stage.workgroupConstants.map((constant) => constant?.name ?? null)
  }
  return { reflection, reflected }
}
