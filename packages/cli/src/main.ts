import { resolve } from 'node:path'
import { CompileError, formatDiagnostic, type Diagnostic } from '@unplugin-hlsl/core/api'
import { decodeSource } from '@unplugin-hlsl/host'
import { version } from '../../../package.json'
import { CommandError, type Command } from './command.ts'
import { makeRule } from './formats.ts'
import { helpText } from './help.ts'
import { runJob, shortPath, type Job } from './job.ts'
import { parseArguments } from './parse-arguments.ts'
import { writeFiles, type OutputFile } from './write-files.ts'

export interface Terminal {
  readInput(): Uint8Array
  print(text: string): void
  printError(text: string): void
}

/** As glslang's. */
const STATUS = { success: 0, badCommand: 1, badShader: 2 }

/** Runs `hlslc`, and returns its exit status. */
export async function main(args: readonly string[], terminal: Terminal): Promise<number> {
  try {
    const command = parseArguments(args)
    if (command.reports.has('help')) terminal.print(helpText())
    else if (command.reports.has('version')) terminal.print(`hlslc ${version}\n`)
    else return await compileFiles(command, terminal)
    return STATUS.success
  } catch (error) {
    if (!(error instanceof CommandError)) throw error
    terminal.printError(`hlslc: error: ${error.message}\n`)
    return STATUS.badCommand
  }
}

/** Reports the errors of every file, and writes nothing unless all of them compile. */
async function compileFiles(command: Command, terminal: Terminal): Promise<number> {
  const jobs: Job[] = []
  for (const file of command.files) {
    try {
      const job = await runJob(command, file, () => decodeSource(terminal.readInput()))
      printDiagnostics(job.warnings, terminal)
      jobs.push(job)
    } catch (error) {
      if (!(error instanceof CompileError)) throw error
      printDiagnostics(error.diagnostics, terminal)
    }
  }
  if (jobs.length < command.files.length) return STATUS.badShader

  writeFiles(outputFiles(command, jobs))
  for (const { file, printed } of jobs) {
    if (printed !== '') terminal.print(jobs.length > 1 ? `// ${file}\n${printed}` : printed)
  }
  if (command.reports.has('reflection')) {
    const byFile = Object.fromEntries(jobs.map(({ file, reflection }) => [file, reflection]))
    terminal.print(`${JSON.stringify(command.files.length > 1 ? byFile : jobs[0].reflection, null, 2)}\n`)
  }
  return STATUS.success
}

function printDiagnostics(diagnostics: Diagnostic[], terminal: Terminal): void {
  for (const diagnostic of diagnostics) {
    const notes = diagnostic.notes.map((note) => ({ ...note, file: shortPath(note.file) }))
    terminal.printError(`${formatDiagnostic({ ...diagnostic, file: shortPath(diagnostic.file), notes })}\n`)
  }
}

function outputFiles({ depfile }: Command, jobs: Job[]): OutputFile[] {
  const files: OutputFile[] = []
  const sources = new Map<string, string>()
  let rules = ''
  for (const { file, output, dependencies } of jobs) {
    if (output === undefined) continue
    const earlier = sources.get(resolve(output.path))
    if (earlier !== undefined) {
      throw new CommandError(`${earlier} and ${file} would both be written to ${output.path}; see --out-dir`)
    }
    sources.set(resolve(output.path), file)
    files.push(output)
    rules += makeRule(output.path, dependencies)
  }
  return depfile === undefined ? files : [...files, { path: depfile, contents: rules }]
}
