import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SPIRV_LIMITS } from '../../packages/core/src/back/spirv/limits.ts'
import { WARNING_CODES } from '../../packages/core/src/diagnostics/codes.ts'
import { LIMITS } from '../../packages/core/src/diagnostics/limits.ts'
import { REPOSITORY } from '../plugin/project.ts'

const SOURCE = 'packages/core/src'
const HOST = 'packages/host/src'

const read = (...path) => readFileSync(join(REPOSITORY, ...path), 'utf8')
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1])

/** The rows of the tables under a second-level heading, without their header rows, as lists of plain cells. */
function rowsUnder(page, heading) {
  const section = read('docs', page)
    .split(/^## /m)
    .find((text) => text.startsWith(`${heading}\n`))
  const rows = captures(section.replace(/^\|.*\n\|[-:| ]+$/gm, ''), /^\|(.*)\|$/gm)
  return rows.map((row) => row.split('|').map((cell) => cell.trim().replaceAll('`', '')))
}

function documentedCodes(heading) {
  return rowsUnder('diagnostics.md', heading)
    .map(([code]) => code)
    .sort()
}

function documentedLimits(heading) {
  const rows = rowsUnder('limits.md', heading)
  return Object.fromEntries(rows.map(([name, limit]) => [name.toLowerCase(), Number(limit.replaceAll(',', ''))]))
}

const inLowerCase = (limits) =>
  Object.fromEntries(Object.entries(limits).map(([name, limit]) => [name.toLowerCase(), limit]))

/** Diagnostics about whole files are made outside the compiler, and name their codes in place. */
function fileCodes(severity) {
  const files = readdirSync(join(REPOSITORY, HOST), { recursive: true }).filter((name) => name.endsWith('.ts'))
  const call = new RegExp(`fileDiagnostic\\(\\s*'${severity}',\\s*'([\\w-]+)'`, 'g')
  return files.flatMap((name) => captures(read(HOST, name), call))
}

test('diagnostics.md explains exactly the codes of errors', () => {
  // ErrorCode is only a type, so it is read as text.
  const codes = captures(read(SOURCE, 'diagnostics/codes.ts'), /^ *\| '([\w-]+)'/gm)
  expect(documentedCodes('Errors')).toEqual([...new Set([...codes, ...fileCodes('error')])].sort())
})

test('diagnostics.md explains exactly the codes of warnings', () => {
  expect(documentedCodes('Warnings')).toEqual([...new Set([...WARNING_CODES, ...fileCodes('warning')])].sort())
})

test("limits.md gives the compiler's limits, with their values", () => {
  expect(documentedLimits("The compiler's limits")).toEqual(inLowerCase(LIMITS))
})

test("limits.md gives SPIR-V's limits, with their values", () => {
  expect(documentedLimits("SPIR-V's limits")).toEqual(inLowerCase(SPIRV_LIMITS))
})

test("the README's table lists every page", () => {
  const pages = readdirSync(join(REPOSITORY, 'docs')).filter((name) => name.endsWith('.md'))
  expect(captures(read('README.md'), /^\| \[.*\]\(docs\/(.*?)\)/gm).sort()).toEqual(pages.sort())
})

test.each([
  ['COMPILE_RULES', `${SOURCE}/validate-options.ts`],
  ['PLUGIN_RULES', `${HOST}/module/options.ts`],
])('every option of %s has a row in the docs', (table, file) => {
  const [rules] = captures(read(file), new RegExp(`^const ${table}\\b([^]*?)^}`, 'gm'))
  const options = captures(rules, /^ {2}(\w+):/gm)
  const firstCells = captures(read('docs/options.md') + read('docs/spirv.md'), /^\|(.*?)\|/gm).join()
  expect(options).not.toEqual([])
  expect(options.filter((name) => !firstCells.includes(`\`${name}\``))).toEqual([])
})
