/** Node's module hooks. Before Node 22.15 they run in a thread of their own, which loads this file. */
import { writeSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { MessagePort } from 'node:worker_threads'
import { CompileError, formatDiagnostic } from '@unplugin-hlsl/core/api'
import { parseRequest, type PluginOptions, ShaderModules } from '@unplugin-hlsl/host'

interface LoadContext {
  importAttributes?: { type?: string }
}

/** What the next hook gives is a promise in the thread, and not outside it. It is only passed on. */
export type LoadHook = (
  url: string,
  context: LoadContext,
  next: (url: string, context: LoadContext) => unknown,
) => unknown

export interface ThreadData {
  options: PluginOptions
  root: string
  /** Stands for `onCompile`, since a function cannot be sent to a thread. */
  events?: MessagePort
}

const STANDARD_ERROR = 2

export function createLoadHook(options: PluginOptions, root: string): LoadHook {
  const modules = new ShaderModules(options, root)
  return (url, context, next) => {
    if (!url.startsWith('file:') || context.importAttributes?.type !== undefined) return next(url, context)
    const request = { file: fileURLToPath(url), query: parseRequest(new URL(url).search).query }
    if (!modules.handles(request)) return next(url, context)
    const { code, errors, warnings } = modules.load(request)
    // What a thread gives to the console is lost if the program ends first.
    for (const warning of warnings) writeSync(STANDARD_ERROR, `${formatDiagnostic(warning)}\n`)
    if (errors !== undefined) throw new CompileError(errors)
    return { format: 'module', source: code, shortCircuit: true }
  }
}

let hookOfThread: LoadHook

export function initialize({ options, root, events }: ThreadData): void {
  hookOfThread = createLoadHook({ ...options, onCompile: events && ((event) => events.postMessage(event)) }, root)
}

export const load: LoadHook = (url, context, next) => hookOfThread(url, context, next)
