/** `#pragma kernel Blur FOO` gives one entry point macros of its own, so the file is read again for that one. */
import { CompileError } from '../api/diagnostic.ts'
import type { CompileAllResult } from '../api/result.ts'
import { scanUnityPragmas } from '../front/1-preprocess/index.ts'
import type { NamedEntryPoint } from '../front/1-preprocess/unity-pragmas.ts'
import type { PipelineOptions } from '../pipeline.ts'
import { compileWholeFile } from './whole-file.ts'

/** This only saves a scan of the files that cannot have any. */
const MAY_HAVE_MACROS = /\bkernel[^\S\n]+\w+[^\S\n]+[^\s]/

function findKernels(source: string, options: PipelineOptions): NamedEntryPoint[] {
  if (!MAY_HAVE_MACROS.test(source) || !/pragma\s+kernel/.test(source)) return []
  return scanUnityPragmas(source, options).entryPoints.filter(({ stage }) => stage === 'compute')
}

function optionsFor({ name, macros }: NamedEntryPoint, options: PipelineOptions): PipelineOptions {
  return { ...options, entryPoint: name, defines: { ...options.defines, ...macros } }
}

/** Adds the macros of the kernel that the options come to. */
export function withKernelMacros(source: string, options: PipelineOptions): PipelineOptions {
  const kernels = findKernels(source, options)
  const wanted = options.entryPoint ?? (kernels.length === 1 ? kernels[0].name : 'main')
  const kernel = kernels.find(({ name }) => name === wanted)
  return kernel?.macros === undefined || (options.stage ?? 'compute') !== 'compute'
    ? options
    : optionsFor(kernel, options)
}

export function compileWithKernels(source: string, options: PipelineOptions): CompileAllResult {
  if (options.entryPoint !== undefined) return compileWholeFile(source, withKernelMacros(source, options))
  const all = (options.stage ?? 'compute') === 'compute' ? findKernels(source, options) : []
  const kernels = new Map(all.filter(({ macros }) => macros !== undefined).map((kernel) => [kernel.name, kernel]))
  if (kernels.size === 0) return compileWholeFile(source, options)

  const own = Array.from(kernels.values(), (kernel) => compileWholeFile(source, optionsFor(kernel, options)))
  let rest: CompileAllResult | undefined
  try {
    rest = compileWholeFile(source, options, (name) => kernels.has(name))
  } catch (error) {
    // Where every kernel has macros, the file need not make sense without them.
    if (!(error instanceof CompileError) || all.some(({ macros }) => macros === undefined)) throw error
  }
  const results = rest === undefined ? own : [rest, ...own]
  const entryPoints = results.flatMap((result) => result.entryPoints)
  const warnings = new Map(results.flatMap((result) => result.warnings).map((each) => [JSON.stringify(each), each]))
  return {
    ...results[0],
    entryPoints,
    defaultEntryPoint: rest?.defaultEntryPoint ?? (entryPoints.length === 1 ? entryPoints[0].name : undefined),
    warnings: [...warnings.values()],
    includes: [...new Set(results.flatMap((result) => result.includes))],
  }
}
