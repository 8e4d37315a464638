#!/usr/bin/env node
import { readFileSync } from 'node:fs'
import module from 'node:module'
import { STATUS } from './command.ts'
import { main } from './main.ts'

// Node has a compile cache from 22.8.
const withCompileCache = module as { enableCompileCache?(): unknown }
withCompileCache.enableCompileCache?.()

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe before the end of a listing.
  if (error.code === 'EPIPE' || process.exitCode === STATUS.badCommand) return
  process.stderr.write(`hlslc: error: cannot write standard output: ${error.message}\n`)
  process.exitCode = STATUS.badCommand
})
// There is nowhere left to report it, and the status still tells how the compile went.
process.stderr.on('error', () => {})

const status = await main(process.argv.slice(2), {
  readInput: () => readFileSync(0),
  print: (contents) => process.stdout.write(contents),
  printError: (contents) => process.stderr.write(contents),
})
process.exitCode ??= status
