/** The steps of the compiler, in order. docs/architecture.md describes each. */
import { CompileError } from './api/diagnostic.ts'
import type { GlslangOptions } from './api/glslang-options.ts'
import type { SourceOptions } from './api/options.ts'
import type { Reflection } from './api/reflection.ts'
import type { CompiledEntryPoint } from './api/result.ts'
import { writeSpirv } from './back/spirv/index.ts'
import { dropResources } from './back/text/unused-resources.ts'
import { writeWgsl } from './back/wgsl/index.ts'
import { Reporter } from './diagnostics/reporter.ts'
import { preprocess, type TokenStream } from './front/1-preprocess/index.ts'
import { parse } from './front/2-parse/index.ts'
import { check } from './front/3-check/index.ts'
import type { Program } from './front/3-check/tree.ts'
import {
  assignBindings,
  assignWebgpuBindings,
  type DeclaredResource,
  type Descriptor,
  listDescriptors,
} from './front/4-interface/bindings.ts'
import { reflectBuffer, reflectDescriptor, reflectSpecConstants } from './front/4-interface/reflect-resources.ts'
import { choosePushConstants, requireSuppliable } from './front/4-interface/resource-rules.ts'
import type { EntryPoint } from './front/4-interface/stage/index.ts'
import { createEvaluator, lower, type LoweredEntryPoint } from './front/5-lower/index.ts'
import type { Resource } from './ir/module.ts'
import { legalize } from './passes/legalize.ts'
import { optimize } from './passes/optimize.ts'

export type PipelineOptions = SourceOptions & GlslangOptions

/** A checked file, from which any of its entry points can be generated. */
export interface Analysis {
  readonly program: Program
  readonly options: PipelineOptions
  readonly reporter: Reporter
  readonly includes: string[]
}

export function analyze(source: string, options: PipelineOptions): Analysis {
  const reporter = new Reporter(options.warnings)
  const tokens = preprocess(source, options, reporter)
  try {
    return analyzeTokens(tokens, options, reporter)
  } catch (error) {
    const mayPasteAsGlslang = tokens.hasPastedArguments && (options.hlslVersion ?? 2021) < 2021
    const retried = mayPasteAsGlslang && error instanceof CompileError ? analyzeAsGlslang(source, options) : undefined
    if (retried === undefined) throw error
    return retried
  }
}

function analyzeTokens(tokens: TokenStream, options: PipelineOptions, reporter: Reporter): Analysis {
  const declarations = parse(tokens, options, reporter)
  reporter.failIfErrors()
  const program = check(declarations, options, reporter, createEvaluator(options, reporter))
  return { program, options, reporter, includes: tokens.includes }
}

/** A shader that makes no sense with C's `##` may have been written for glslang's, which expands its operands first. */
function analyzeAsGlslang(source: string, options: PipelineOptions): Analysis | undefined {
  const reporter = new Reporter(options.warnings)
  try {
    return analyzeTokens(preprocess(source, options, reporter, true), options, reporter)
  } catch (error) {
    if (error instanceof CompileError) return undefined
    throw error
  }
}

export function generate(analysis: Analysis, entry: EntryPoint): CompiledEntryPoint {
  const { program, options, reporter } = analysis
  const lowered = lower(program, entry, 'spirv', options, reporter)
  const { module } = lowered
  const used = legalize(module, reporter)
  const { descriptors, pushConstants } = settleInterface(analysis, entry, lowered, used)
  const shouldOptimize = options.optimize ?? true
  if (shouldOptimize) optimize(module)
  const written = writeSpirv(module, { spirvVersion: options.spirvVersion, optimize: shouldOptimize }, reporter)

  const { inputs, outputs, builtins } = lowered.reflectStage()
  const reflection: Reflection = {
    stage: entry.stage,
    entryPoint: module.entry.name,
    inputs,
    outputs,
    builtins,
    resources: descriptors.map((descriptor) => reflectDescriptor(descriptor, options)),
    specConstants: reflectSpecConstants(program),
    capabilities: written.capabilities,
    extensions: written.extensions,
  }
  if (pushConstants !== undefined) {
    const { declaration } = pushConstants
    reflection.pushConstants = { name: declaration.name, layout: reflectBuffer(declaration, options)! }
  }
  if (module.workgroupSize !== undefined) reflection.workgroupSize = module.workgroupSize

  const compiled: CompiledEntryPoint = { name: entry.definition.name, spirv: written.words, reflection }
  if (options.wgsl) {
    const usage = resourcesAndCounters(lowered).map((resource) => used.has(resource))
    compiled.wgsl = generateWgsl(analysis, entry, usage, reflection)
  }
  reporter.failIfErrors()
  return compiled
}

interface Interface {
  readonly descriptors: Descriptor[]
  readonly pushConstants: DeclaredResource | undefined
}

/** The interface is settled here, ahead of any optimisation, so that it cannot depend on that. */
function settleInterface(
  { options, reporter }: Analysis,
  entry: EntryPoint,
  lowered: LoweredEntryPoint,
  used: ReadonlySet<Resource>,
): Interface {
  requireSuppliable(lowered.resources, used, entry.stage, reporter)
  const descriptors = listDescriptors(lowered.resources, used, reporter)
  assignBindings(descriptors, options, reporter)
  return { descriptors, pushConstants: choosePushConstants(lowered.resources, used, reporter) }
}

/** In the same order for both targets. */
function resourcesAndCounters({ resources }: LoweredEntryPoint): Resource[] {
  return resources.flatMap(({ resource }) => (resource.counter ? [resource, resource.counter] : [resource]))
}

/** The WGSL writer rewrites its module, so it gets one of its own and cannot change the SPIR-V. */
function generateWgsl(analysis: Analysis, entry: EntryPoint, usage: boolean[], reflection: Reflection): string {
  const lowered = lower(analysis.program, entry, 'wgsl', analysis.options, analysis.reporter)
  const mentioned = legalize(lowered.module, analysis.reporter)
  const resources = resourcesAndCounters(lowered)
  const used = new Set(resources.filter((_, i) => usage[i]))
  dropResources(lowered.module, new Set(resources.filter((one) => mentioned.has(one) && !used.has(one))))
  const { descriptors, pushConstants } = settleInterface(analysis, entry, lowered, used)
  assignWebgpuBindings(descriptors, pushConstants === undefined ? [] : [pushConstants], analysis.options)
  const { text, bindings, features } = writeWgsl(lowered.module, analysis.reporter)
  const attach = (reflected: Pick<Reflection['resources'][number], 'webgpu'>, { resource }: DeclaredResource): void => {
    const binding = bindings.get(resource)
    if (binding !== undefined) reflected.webgpu = binding
  }
  descriptors.forEach((descriptor, i) => attach(reflection.resources[i], descriptor))
  if (pushConstants !== undefined) attach(reflection.pushConstants!, pushConstants)
  reflection.webgpu = { features }
  return text
}
