#!/usr/bin/env node
import { readFileSync } from 'node:fs'
import module from 'node:module'
import { main } from './main.ts'

// Node has a compile cache from 22.8.
const withCompileCache = module as { enableCompileCache?(): unknown }
withCompileCache.enableCompileCache?.()

// A reader such as `head` may close the pipe before the end of a listing.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})

process.exitCode = await main(process.argv.slice(2), {
  readInput: () => readFileSync(0),
  print: (text) => process.stdout.write(text),
  printError: (text) => process.stderr.write(text),
})
