// FUZZ_MINUTES runs it for longer, from FUZZ_SEED. FUZZ_CORPUS adds the shaders under more folders.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { compileAll, CompileError } from '../../packages/core/src/compiler.ts'
import { needs } from '../support/programs.ts'
import { seededRandom } from '../support/random.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import { validateWgsl } from '../support/webgpu.ts'
import { mutate } from './mutate.ts'

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))
const MINUTES = Number(process.env.FUZZ_MINUTES ?? (process.env.npm_lifecycle_event === 'fuzz' ? 5 : 0))
const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 0)
const QUICK_INPUTS = 1500
const FINDINGS = inProject('node_modules/.cache/fuzz')
const LAYOUTS = ['vulkan', 'vulkan', 'directx', 'gl', 'scalar']
const VERSIONS = [undefined, undefined, '1.3', '1.4', '1.6']

function readShaders(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) =>
    /\.(hlsl|frag|vert|comp|geom|tes[ce])$/.test(name),
  )
  return names.sort().map((fileName) => ({ fileName, source: readFileSync(join(folder, fileName), 'utf8') }))
}

/** Whether the input was accepted. Throws where it ends as neither a located refusal nor valid output. */
async function judge(source, options) {
  let compiled
  try {
    compiled = compileAll(source, options)
  } catch (error) {
    if (!(error instanceof CompileError)) throw error
    const first = error.diagnostics.find(({ severity }) => severity === 'error')
    if (!(first.line >= 1 && first.column >= 1)) throw new Error(`no location: ${first.message}`, { cause: error })
    return first.code === 'wgsl-unsupported' ? judge(source, { ...options, wgsl: false }) : false
  }
  for (const { spirv, wgsl } of compiled.entryPoints) {
    validateSpirv(spirv, options)
    if (wgsl !== undefined) await validateWgsl(wgsl)
  }
  return true
}

/** Faults that differ only in numbers and names are of one kind. */
function kindOf(error) {
  const lines = String(error.stack).split('\n')
  const summary = error instanceof TypeError || error instanceof RangeError ? lines[0] + lines[1] : lines[0]
  return summary.replace(/'[^']*'|%\w+|\d+/g, '_').slice(0, 200)
}

const OWN_SHADERS = readShaders(inProject('test/fuzz/shaders'))

test.for(OWN_SHADERS)('$fileName is accepted as it is', async ({ fileName, source }, context) => {
  needs(context, 'spirv-val', 'dawn')
  expect(await judge(source, { fileName, wgsl: true })).toBe(true)
})

test('every mutated shader is refused or valid', { timeout: (MINUTES + 5) * 60_000 }, async (context) => {
  needs(context, 'spirv-val', 'dawn')
  const folders = [inProject('scripts/build/warm-up'), ...(process.env.FUZZ_CORPUS?.split(delimiter) ?? [])]
  const others = folders.flatMap(readShaders)
  const deadline = Date.now() + MINUTES * 60_000
  const faults = new Map()
  let inputs = 0
  let accepted = 0
  for (; MINUTES > 0 ? Date.now() < deadline : inputs < QUICK_INPUTS; inputs++) {
    const seed = FIRST_SEED + inputs
    const random = seededRandom(seed)
    const shaders = random(2) ? OWN_SHADERS : others
    const { fileName, source: original } = shaders[random(shaders.length)]
    const source = mutate(original, random)
    const options = {
      fileName,
      wgsl: true,
      optimize: random(3) > 0,
      hlslVersion: random(4) ? 2021 : 2018,
      enable16BitTypes: random(6) === 0,
      layout: LAYOUTS[random(LAYOUTS.length)],
      spirvVersion: VERSIONS[random(VERSIONS.length)],
    }
    try {
      if (await judge(source, options)) accepted++
    } catch (error) {
      if (faults.has(kindOf(error))) continue
      faults.set(kindOf(error), `seed ${seed}: ${String(error.message).slice(0, 300)}`)
      mkdirSync(FINDINGS, { recursive: true })
      writeFileSync(join(FINDINGS, `${seed}.json`), JSON.stringify({ error: error.stack, options, original, source }))
    }
  }
  if (MINUTES > 0) console.log(`${inputs} inputs, ${accepted} accepted`)
  expect([...faults.values()], `the inputs are in ${FINDINGS}`).toEqual([])
  expect(accepted).toBeGreaterThan(inputs / 20)
})
