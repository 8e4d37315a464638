import { writeFileSync } from 'node:fs'
import { replaceFiles, WriteError } from '@unplugin-hlsl/host'
import { CommandError, STANDARD_STREAM, type Terminal } from './command.ts'
import { type Destination, destinationOf, identityOfInput, STANDARD_ERROR, STANDARD_OUTPUT } from './destination.ts'

export interface OutputFile {
  path: string
  contents: string | Uint8Array
  /** What it holds, for messages. */
  origin: string
}

interface PlacedFile extends OutputFile {
  destination: Destination
}

/** `inputs` are all the files that were read. A failure leaves no part of a file. */
export function writeOutputs(files: OutputFile[], inputs: string[], terminal: Terminal): void {
  try {
    const placed = files.map((file) => ({ ...file, destination: naming(file, () => destinationOf(file.path)) }))
    refuseOverwritingInputs(placed, inputs)
    refuseSharedDestinations(placed)
    const plain = placed.filter((file) => !isStream(file))
    const devices = placed.filter((file) => isStream(file) && file.destination.descriptor === undefined)
    const descriptors = placed.filter(({ destination }) => destination.descriptor !== undefined)
    // A folder counts as a device, and fails here before any file is replaced.
    for (const file of devices) writeStream(file, terminal)
    replaceFiles(plain.map(({ destination, contents }) => ({ path: destination.path, contents })))
    for (const file of descriptors) writeStream(file, terminal)
  } catch (error) {
    throw error instanceof WriteError ? new CommandError(error.message) : error
  }
}

function naming<Result>({ path }: OutputFile, action: () => Result): Result {
  try {
    return action()
  } catch (error) {
    throw new WriteError(path, error)
  }
}

function isStream({ destination }: PlacedFile): boolean {
  return destination.isDevice || destination.descriptor !== undefined
}

function shownName(path: string, stream: string): string {
  return path === STANDARD_STREAM ? stream : path
}

function refuseOverwritingInputs(files: PlacedFile[], inputs: string[]): void {
  if (files.length === 0) return
  const inputsByIdentity = new Map([...new Set(inputs)].map((path) => [identityOfInput(path), path]))
  for (const { path, destination } of files) {
    const input = inputsByIdentity.get(destination.identity)
    if (input === undefined) continue
    const [written, read] = [shownName(path, 'standard output'), shownName(input, 'on standard input')]
    throw new CommandError(`writing ${written} would destroy the source ${read}; name another output`)
  }
}

/** Texts can follow each other in a stream, but a module must stand alone. */
function refuseSharedDestinations(files: PlacedFile[]): void {
  const firstFiles = new Map<string, PlacedFile>()
  for (const file of files) {
    const { identity, path } = file.destination
    const first = firstFiles.get(identity)
    if (first === undefined) firstFiles.set(identity, file)
    else if (path !== '/dev/null' && ![first, file].every((each) => isStream(each) && isText(each))) {
      const place = shownName(file.path, 'standard output')
      throw new CommandError(`${first.origin} and ${file.origin} would both be written to ${place}; see --out-dir`)
    }
  }
}

function isText({ contents }: OutputFile): boolean {
  return typeof contents === 'string'
}

function writeStream(file: PlacedFile, terminal: Terminal): void {
  const { descriptor, path } = file.destination
  if (descriptor === STANDARD_OUTPUT) terminal.print(file.contents)
  else if (descriptor === STANDARD_ERROR) terminal.printError(file.contents)
  else naming(file, () => writeFileSync(descriptor ?? path, file.contents))
}
