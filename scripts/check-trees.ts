// Compares `dumpTree` with the tree in each `.out` file of a suite, apart from locations and white space.
// Usage: check-trees FOLDER, where FOLDER holds the shaders, their `.out` files and their cases.json.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { CompileOptions } from '../packages/core/src/api/options.ts'
import { dumpTree } from '../packages/core/src/inspect/tree/index.ts'

interface Case {
  name: string
  file: string
  options: CompileOptions
}

function treeLines(text: string): string[] {
  const lines = text.split('\n').filter((line) => line.startsWith('0:'))
  return lines.map((line) =>
    line
      .replace(/^0:(\d+|\?)/, '')
      .replaceAll(/\s+/g, ' ')
      .trim(),
  )
}

const folder = process.argv[2]
if (!folder) throw new Error('Give the folder of a suite')
const cases: Case[] = JSON.parse(readFileSync(join(folder, 'cases.json'), 'utf8'))
let equal = 0

for (const { name, file, options } of cases) {
  const expected = treeLines(readFileSync(join(folder, `${file}.out`), 'utf8'))
  const actual = treeLines(dumpTree(readFileSync(join(folder, file), 'utf8'), options))
  const longer = actual.length > expected.length ? actual : expected
  const at = longer.findIndex((_, i) => expected[i] !== actual[i])
  if (at < 0) equal++
  else console.log(`${name}, line ${at + 1} of the tree\n  glslang: ${expected[at]}\n  ours:    ${actual[at]}`)
}

console.log(`${equal}/${cases.length} trees equal glslang's`)
if (equal === 0 || equal < cases.length) process.exitCode = 1
