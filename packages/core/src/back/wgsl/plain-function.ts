import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Module } from '../../ir/module.ts'
import { FunctionEmbedder, type FunctionRequest, type WrittenFunction } from '../text/plain-function/embedder.ts'
import { raiseModule } from './index.ts'
import { printModule } from './print/index.ts'
import { Target } from './target.ts'

export function writeWgslFunction(module: Module, request: FunctionRequest, reporter: Reporter): WrittenFunction {
  const target = new Target(module, reporter)
  target.isMapped = request.isMapped
  const embedder = new FunctionEmbedder(target, request.prefix, request.name)
  raiseModule(target, () => embedder.embed())
  embedder.takeHandles(new Map(Array.from(target.boundVariables, ([global, { typeName }]) => [global, typeName!])))
  module.entry.parameters = request.arrange(embedder.resources)

  // A directive has to open the whole shader, but an attribute can stand on any function.
  const attributes = Array.from(target.silencedDiagnostics, (name) => `@diagnostic(off, ${name})\n`).join('')
  return embedder.written(printModule(target).text.replace(/^(?=fn )/gm, attributes))
}
