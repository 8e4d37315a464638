#!/usr/bin/env node
import { createConnection } from 'vscode-languageserver/node'
import { version } from '../../../package.json'
import { serve } from './server.ts'

const USAGE =
  'Usage: hlsl-language-server --stdio\n\nAn editor starts this, and speaks the Language Server Protocol to it.'

if (process.argv.includes('--version')) console.log(version)
else if (process.argv.includes('--stdio')) serve(createConnection())
else if (process.argv.includes('--help')) console.log(USAGE)
else {
  console.error(USAGE)
  process.exitCode = 2
}
