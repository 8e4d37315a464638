/** What a path leads to, however it is spelt. */
import { type BigIntStats, fstatSync, lstatSync, readlinkSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path'
import { STANDARD_STREAM } from './command.ts'

export interface Destination {
  /** With no link in it. */
  path: string
  /** For a name such as `/dev/stdout`. Opening it anew would cut short a log that is being appended to. */
  descriptor: number | undefined
  /** A device or a pipe, such as `/dev/null`, which a move would replace. */
  isDevice: boolean
  /** The same for every name of one file, hard links and letter case included. */
  identity: string
}

const STANDARD_INPUT = 0
export const STANDARD_OUTPUT = 1
export const STANDARD_ERROR = 2

const DESCRIPTOR_PATH = new RegExp(`^/(?:dev|proc/${process.pid})/fd/(\\d+)$`)
const MOST_LINKS = 40
const IF_PRESENT = { bigint: true, throwIfNoEntry: false } as const

/** Unlike `realpath`, it goes on through folders that are yet to be made, and stops at a descriptor. */
function followLinks(path: string, linksLeft = MOST_LINKS): string {
  if (dirname(path) === path) return resolve(path)
  const folder = followLinks(dirname(path), linksLeft)
  const entry = join(folder, basename(path))
  if (DESCRIPTOR_PATH.test(entry) || !lstatSync(entry, IF_PRESENT)?.isSymbolicLink()) return entry
  if (linksLeft === 0) throw new Error('its links lead round in a circle')
  const target = readlinkSync(entry)
  return followLinks(isAbsolute(target) ? target : folder + sep + target, linksLeft - 1)
}

function identityOf(file: BigIntStats): string {
  return `${file.dev}:${file.ino}`
}

export function destinationOf(spelling: string): Destination {
  const path = spelling === STANDARD_STREAM ? `/dev/fd/${STANDARD_OUTPUT}` : followLinks(spelling)
  const number = DESCRIPTOR_PATH.exec(path)?.[1]
  const descriptor = number === undefined ? undefined : Number(number)
  const file = descriptor === undefined ? statSync(path, IF_PRESENT) : fstatSync(descriptor, IF_PRESENT)
  const isDevice = file !== undefined && !file.isFile()
  return { path, descriptor, isDevice, identity: file?.isFile() ? identityOf(file) : (number ?? path) }
}

export function identityOfInput(path: string): string | undefined {
  const file = path === STANDARD_STREAM ? fstatSync(STANDARD_INPUT, IF_PRESENT) : statSync(path, IF_PRESENT)
  return file && identityOf(file)
}
