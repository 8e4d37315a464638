import type { WebgpuBinding } from '../api/reflection.ts'
import type { Reporter } from '../diagnostics/reporter.ts'
import type { Module, Resource } from '../ir/module.ts'

export interface WgslOutput {
  text: string
  /** For every resource that WebGPU can express, used or not; counters and push constants too. */
  bindings: Map<Resource, WebgpuBinding>
  /** The `GPUFeatureName`s that the device must have. */
  features: string[]
}

/** Writes a legalised module as WGSL, rewriting it in place on the way. */
export function writeWgsl(module: Module, reporter: Reporter): WgslOutput {
  return reporter.fail('wgsl-unsupported', 'WGSL output is not built yet', module.entry.at)
}
