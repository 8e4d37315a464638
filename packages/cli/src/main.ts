import { CompileError } from '@unplugin-hlsl/core/api'
import { version } from '../../../package.json'
import { type Command, CommandError, type Settings, STANDARD_STREAM, type Terminal } from './command.ts'
import { makeRule } from './depfile.ts'
import { DXC, isForDxc } from './dxc/tool.ts'
import type { Tool } from './flag.ts'
import { jsonText } from './formats.ts'
import { GLSLANG } from './glslang/tool.ts'
import { helpText } from './help.ts'
import { type Job, runJob } from './job.ts'
import { diagnosticsText } from './messages.ts'
import { parseArguments, requireInputs } from './parse-arguments.ts'
import { type Arguments, expandResponseFiles } from './response-files.ts'
import { type OutputFile, writeOutputs } from './write-outputs.ts'

/** As glslang's. */
export const STATUS = { success: 0, badCommand: 1, badShader: 2 }

/** Runs `hlslc`, and returns its exit status. */
export async function main(args: readonly string[], terminal: Terminal): Promise<number> {
  try {
    const expanded = expandResponseFiles(args)
    return await (isForDxc(expanded.args) ? runAs(DXC, expanded, terminal) : runAs(GLSLANG, expanded, terminal))
  } catch (error) {
    if (!(error instanceof CommandError)) throw error
    terminal.printError(`hlslc: error: ${error.message}\n`)
    return STATUS.badCommand
  }
}

async function runAs<Of extends Settings>(
  tool: Tool<Of>,
  { args, files }: Arguments,
  terminal: Terminal,
): Promise<number> {
  const settings = parseArguments(tool, args)
  if (settings.reports.has('help')) terminal.print(helpText(tool))
  else if (settings.reports.has('version')) terminal.print(`hlslc ${version}\n`)
  else {
    requireInputs(settings, tool.helpCommand)
    return await compileFiles(tool.toCommand(settings), files, terminal)
  }
  return STATUS.success
}

/** Reports the errors of every file, and writes nothing unless all of them compile. */
async function compileFiles(command: Command, responseFiles: string[], terminal: Terminal): Promise<number> {
  const jobs: Job[] = []
  const inputs = [...responseFiles, ...command.files]
  const { messageFile, notes = [] } = command
  let messages = notes.map((note) => `hlslc: warning: ${note}\n`).join('')
  for (const file of command.files) {
    try {
      const job = await runJob(command, file, terminal)
      messages += diagnosticsText(job.warnings)
      inputs.push(...job.dependencies)
      jobs.push(job)
    } catch (error) {
      if (!(error instanceof CompileError)) throw error
      messages += diagnosticsText(error.diagnostics)
      inputs.push(...error.includes)
    }
  }
  if (messageFile === undefined && messages !== '') terminal.printError(messages)
  const allCompiled = jobs.length === command.files.length
  const files = allCompiled ? outputFiles(command, jobs) : []
  if (messageFile !== undefined) files.push({ path: messageFile, contents: messages, origin: 'the messages' })
  writeOutputs(files, inputs, terminal)
  return allCompiled ? STATUS.success : STATUS.badShader
}

function outputFiles({ depfile, reports }: Command, jobs: Job[]): OutputFile[] {
  const files = jobs.flatMap(({ file, outputs }) => {
    const first = jobs.length > 1 ? outputs.findIndex(({ path }) => path === STANDARD_STREAM) : -1
    const heading = { path: STANDARD_STREAM, contents: `// ${file}\n`, origin: file }
    return first < 0 ? outputs : outputs.toSpliced(first, 0, heading)
  })
  if (reports.has('reflection')) {
    const byFile = Object.fromEntries(jobs.map(({ file, reflection }) => [file, reflection]))
    const contents = jsonText(jobs.length > 1 ? byFile : jobs[0].reflection)
    files.push({ path: STANDARD_STREAM, contents, origin: 'the reflection' })
  }
  if (depfile !== undefined) {
    const contents = jobs.map(({ target, dependencies }) => makeRule(target, dependencies)).join('')
    files.push({ path: depfile, contents, origin: 'the dependencies' })
  }
  return files
}
