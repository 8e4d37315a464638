// Compares `disassemble` with `glslangValidator -H` on every module that glslang makes of a suite, optimised and not.
// Usage: npm run check:listings FOLDER, where FOLDER holds the shaders and their cases.json.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { CompileOptions } from '../packages/core/src/api/options.ts'
import { disassemble } from '../packages/core/src/inspect/listing/index.ts'

interface Case {
  name: string
  file: string
  options: CompileOptions & { includeDirs?: string[] }
}

const STAGES: Record<string, string> = {
  vertex: 'vert',
  fragment: 'frag',
  compute: 'comp',
  geometry: 'geom',
  hull: 'tesc',
  domain: 'tese',
}

function glslangFlags({ file, options }: Case, folder: string): string[] {
  const usesWaves = /\b(Wave|Quad)[A-Z]/.test(readFileSync(join(folder, file), 'latin1'))
  const version = options.spirvVersion ?? (usesWaves ? '1.3' : '1.0')
  return [
    ...`-D -H --hlsl-offsets --amb --aml --target-env spirv${version}`.split(' '),
    ...`-S ${STAGES[options.stage ?? 'fragment']} -e ${options.entryPoint ?? 'main'}`.split(' '),
    ...(options.enable16BitTypes ? ['--hlsl-enable-16bit-types'] : []),
    ...(options.dx9 ? ['--hlsl-dx9-compatible'] : []),
    ...Object.entries(options.defines ?? {}).map(([name, value]) => `-D${name}=${value}`),
    ...(options.includeDirs ?? []).map((dir) => `-I${dir}`),
    file,
  ]
}

function significantLines(listing: string): string[] {
  const lines = listing.slice(listing.indexOf('// Module Version')).split('\n')
  return lines.map((line) => line.trim().replaceAll(/\s+/g, ' ')).filter(Boolean)
}

function firstDifference(expected: string[], actual: string[]): string | undefined {
  for (let i = 0; i < Math.max(expected.length, actual.length); i++) {
    if (expected[i] !== actual[i]) return `  glslang: ${expected[i]}\n  ours:    ${actual[i]}`
  }
  return undefined
}

const folder = process.argv[2]
if (!folder) throw new Error('Give the folder of a suite')
const cases: Case[] = JSON.parse(readFileSync(join(folder, 'cases.json'), 'utf8'))
const scratch = mkdtempSync(join(tmpdir(), 'listings-'))
const output = join(scratch, 'out.spv')
let compared = 0
let equal = 0

for (const each of cases) {
  for (const optimization of [[], ['-Od']]) {
    const args = [...glslangFlags(each, folder), ...optimization, '-o', output]
    const run = spawnSync('glslangValidator', args, { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 28 })
    if (run.error) throw run.error
    if (run.status !== 0 || !run.stdout.includes('// Module Version')) continue
    const spirv = new Uint32Array(Uint8Array.from(readFileSync(output)).buffer)
    const difference = firstDifference(significantLines(run.stdout), significantLines(disassemble(spirv)))
    compared++
    if (difference) console.log(`${each.name} ${optimization}\n${difference}`)
    else equal++
  }
}

rmSync(scratch, { recursive: true })
console.log(`${equal}/${compared} listings equal glslang's`)
if (compared === 0 || equal < compared) process.exitCode = 1
