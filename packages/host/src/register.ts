/** `unplugin-hlsl/register`: importing it lets Node itself import shaders. */
import Module, { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads'
import { type CompileEvent, type PluginOptions, validatePluginOptions } from '@unplugin-hlsl/host'
import { createLoadHook, type LoadHook, type ThreadData } from './register-hooks.ts'

export type { PluginOptions as Options }

const { registerHooks } = Module as { registerHooks?(hooks: { load: LoadHook }): void }

/** Sets the options for the shaders that are imported from now on. The root is the working directory. */
export function register(options: PluginOptions = {}): void {
  validatePluginOptions(options)
  const root = process.cwd()
  if (registerHooks !== undefined) return registerHooks({ load: createLoadHook(options, root) })

  const { onCompile, ...sendable } = options
  const events = onCompile && portTo(onCompile)
  const data: ThreadData = { options: sendable, root, events }
  const hooks = pathToFileURL(createRequire(import.meta.filename).resolve('#register-hooks'))
  Module.register(hooks, { data, transferList: events && [events] })
}

function portTo(listener: (event: CompileEvent) => void): MessagePort {
  const { port1: receiver, port2: sender } = new MessageChannel()
  receiver.on('message', listener).unref()
  process.on('exit', () => {
    for (let left = receiveMessageOnPort(receiver); left; left = receiveMessageOnPort(receiver)) listener(left.message)
  })
  return sender
}

register()
