import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Instruction, Module } from '../../ir/module.ts'
import { walkModule } from '../../ir/rewrite.ts'
import { FunctionEmbedder, type FunctionRequest, type WrittenFunction } from '../text/plain-function/embedder.ts'
import { raiseModule } from './index.ts'
import { printModule } from './print/index.ts'
import { Target } from './target.ts'

const MACRO_NAME = /^[A-Z][A-Z\d_]+$/

export function writeGlslFunction(module: Module, request: FunctionRequest, reporter: Reporter): WrittenFunction {
  const target = new Target(module, {}, reporter)
  target.isMapped = request.isMapped
  const embedder = new FunctionEmbedder(target, request.prefix, request.name)
  raiseModule(target, () => embedder.embed())
  const samplers = [...target.interface].flatMap(([global, variable]) =>
    variable.kind === 'sampler' ? [[global, `highp ${variable.typeName}`] as const] : [],
  )
  embedder.takeHandles(new Map(samplers))
  module.entry.parameters = request.arrange(embedder.resources)

  walkModule(module, avoidMacros)
  for (const { parameters } of module.functions) parameters.forEach(avoidMacros)
  const { text, parts } = printModule(target)
  return embedder.written(text.slice(parts.declarations))
}

/** The shader around it has macros such as `PI` and `EPSILON`, which would replace a local variable's name. */
function avoidMacros(value: Instruction): void {
  if (MACRO_NAME.test(value.name)) value.name = value.name.toLowerCase()
}
