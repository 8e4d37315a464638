import { CompileError } from '@unplugin-hlsl/core/api'
import { version } from '../../../package.json'
import { type Command, CommandError, type Settings, STANDARD_STREAM, STATUS, type Terminal } from './command.ts'
import { makeRule } from './depfile.ts'
import { DXC, ONLY_DXC_HAS } from './dxc/tool.ts'
import type { FlagTable, Tool } from './flag.ts'
import { jsonText } from './formats.ts'
import { GLSLANG } from './glslang/tool.ts'
import { helpText } from './help.ts'
import { type Job, runJob } from './job.ts'
import { diagnosticsText } from './messages.ts'
import { parseArguments, requireInputs } from './parse-arguments.ts'
import { type Arguments, expandResponseFiles } from './response-files.ts'
import { runTypes, TYPES } from './types.ts'
import { type OutputFile, writeOutputs } from './write-outputs.ts'

/** Runs `hlslc`, and returns its exit status. */
export async function main(args: readonly string[], terminal: Terminal): Promise<number> {
  try {
    return await run(expandResponseFiles(args), terminal)
  } catch (error) {
    if (!(error instanceof CommandError)) throw error
    terminal.printError(`hlslc: error: ${error.message}\n`)
    return STATUS.badCommand
  }
}

/** One flag says how all are read. */
async function run(given: Arguments, terminal: Terminal): Promise<number> {
  const { args } = given
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args
  if (flags.includes('--dts')) {
    const settings = parseArguments(TYPES, args)
    return printsAbout(TYPES, settings, terminal) ? STATUS.success : runTypes(settings, terminal)
  }
  return flags.some((flag) => ONLY_DXC_HAS.test(flag)) ? runAs(DXC, given, terminal) : runAs(GLSLANG, given, terminal)
}

/** Prints the help or the version, if that is what was asked for. */
function printsAbout<Of extends Settings>(table: FlagTable<Of>, { reports }: Of, terminal: Terminal): boolean {
  if (!reports.has('help') && !reports.has('version')) return false
  terminal.print(reports.has('help') ? helpText(table) : `hlslc ${version}\n`)
  return true
}

async function runAs<Of extends Settings>(
  tool: Tool<Of>,
  { args, files }: Arguments,
  terminal: Terminal,
): Promise<number> {
  const settings = parseArguments(tool, args)
  if (printsAbout(tool, settings, terminal)) return STATUS.success
  requireInputs(settings, tool.helpCommand)
  return compileFiles(tool.toCommand(settings), files, terminal)
}

/** Reports the errors of every file, and writes nothing unless all of them compile. */
async function compileFiles(command: Command, responseFiles: string[], terminal: Terminal): Promise<number> {
  const jobs: Job[] = []
  const inputs = [...responseFiles, ...command.files]
  const { messageFile } = command
  let messages = ''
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
  const notes = command.notesFor?.(jobs.flatMap(({ reflection }) => reflection ?? [])) ?? []
  messages += notes.map((note) => `hlslc: warning: ${note}\n`).join('')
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
    const byFile = Object.fromEntries(
      jobs.map(({ file, reflection, reflections }) => [file, reflections ?? reflection]),
    )
    const contents = jsonText(jobs.length > 1 ? byFile : byFile[jobs[0].file])
    files.push({ path: STANDARD_STREAM, contents, origin: 'the reflection' })
  }
  if (depfile !== undefined) {
    const contents = jobs.map(({ target, dependencies }) => makeRule(target, dependencies)).join('')
    files.push({ path: depfile, contents, origin: 'the dependencies' })
  }
  return files
}
