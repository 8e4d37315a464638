// Runs the command in this process, in a folder of its own for each test.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterEach, beforeEach, expect } from 'vitest'
import { main } from '../../packages/cli/src/main.ts'

export function writeFiles(files) {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(name), { recursive: true })
    writeFileSync(name, contents)
  }
}

/** Returns a function that lists what the test has added to the folder. */
export function inFreshFolder(files = {}) {
  const home = process.cwd()
  let folder
  let original
  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'hlslc-'))
    process.chdir(folder)
    writeFiles(files)
    original = readdirSync('.')
  })
  afterEach(() => {
    process.chdir(home)
    rmSync(folder, { recursive: true })
  })
  return () => readdirSync('.').filter((name) => !original.includes(name))
}

/** `line` is a list of arguments, or one text in which a + stands for a space within an argument. */
export async function hlslc(line, input = '') {
  const run = { out: '', errors: '' }
  const args = Array.isArray(line) ? line : (line.match(/\S+/g)?.map((each) => each.replaceAll('+', ' ')) ?? [])
  const status = await main(args, {
    readInput: () => Buffer.from(input),
    print: (text) => (run.out += text),
    printError: (text) => (run.errors += text),
  })
  return { status, ...run }
}

export async function succeed(line, input) {
  const { status, out, errors } = await hlslc(line, input)
  expect({ status, errors: status === 0 ? '' : errors }).toEqual({ status: 0, errors: '' })
  return out
}

export const reflect = async (line, input) => JSON.parse(await succeed(`--reflect ${line}`, input))
export const wordsOf = (path) => new Uint32Array(Uint8Array.from(readFileSync(path)).buffer)
