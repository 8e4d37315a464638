// FUZZ_MINUTES runs it for longer, from FUZZ_SEED. FUZZ_CORPUS adds the shaders under more folders.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, expect, test } from 'vitest'
import { needs } from '../support/programs.ts'
import { seededRandom } from '../support/random.ts'
import { closeWebgl } from '../support/webgl.ts'
import { compileOrRefuse, validate } from './judge.ts'
import { mutate } from './mutate.ts'

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))
const MINUTES = Number(process.env.FUZZ_MINUTES ?? (process.env.npm_lifecycle_event === 'fuzz' ? 5 : 0))
const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 0)
const QUICK_SEEDS = 150
/** Each generation mutates the last one that was accepted, so changes pile up in shaders that still compile. */
const GENERATIONS = 10
const FINDINGS = inProject('node_modules/.cache/fuzz')
const LAYOUTS = ['vulkan', 'vulkan', 'directx', 'gl', 'scalar']
const VERSIONS = [undefined, undefined, '1.3', '1.4', '1.6']

function readShaders(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) =>
    /\.(hlsl|frag|vert|comp|geom|tes[ce])$/.test(name),
  )
  return names.sort().map((fileName) => ({ fileName, source: readFileSync(join(folder, fileName), 'utf8') }))
}

/** Faults that differ only in numbers and names are of one kind. */
function kindOf(error) {
  const lines = String(error.stack).split('\n')
  const summary = error instanceof TypeError || error instanceof RangeError ? lines[0] + lines[1] : lines[0]
  return summary.replace(/'[^']*'|%\w+|\d+/g, '_').slice(0, 200)
}

const OWN_SHADERS = readShaders(inProject('test/fuzz/shaders'))

afterAll(closeWebgl)

test.for(OWN_SHADERS)('$fileName is accepted as it is', async ({ fileName, source }, context) => {
  needs(context, 'spirv-val', 'dawn', 'chromium')
  const compiled = compileOrRefuse(source, { fileName, wgsl: true, glsl: true })
  expect(compiled).toBeDefined()
  await validate(compiled, {})
})

test('every mutated shader is refused or valid', { timeout: (MINUTES + 5) * 60_000 }, async (context) => {
  needs(context, 'spirv-val', 'dawn', 'chromium')
  const folders = [inProject('examples/vite-app/src/shaders'), ...(process.env.FUZZ_CORPUS?.split(delimiter) ?? [])]
  const others = folders.flatMap(readShaders)
  const deadline = Date.now() + MINUTES * 60_000
  const faults = new Map()
  let inputs = 0
  let accepted = 0
  for (let seed = FIRST_SEED; MINUTES > 0 ? Date.now() < deadline : seed < FIRST_SEED + QUICK_SEEDS; seed++) {
    const random = seededRandom(seed)
    const shaders = random(2) ? OWN_SHADERS : others
    const { fileName, source: original } = shaders[random(shaders.length)]
    let source = original
    const options = {
      fileName,
      wgsl: true,
      glsl: random(4) ? true : { uniforms: 'loose' },
      optimize: random(3) > 0,
      hlslVersion: random(4) ? 2021 : 2018,
      enable16BitTypes: random(6) === 0,
      layout: LAYOUTS[random(LAYOUTS.length)],
      spirvVersion: VERSIONS[random(VERSIONS.length)],
    }
    try {
      let last = { source, compiled: undefined }
      for (let generation = 0; generation < GENERATIONS; generation++) {
        inputs++
        source = mutate(last.source, random)
        const compiled = compileOrRefuse(source, options)
        if (compiled === undefined) continue
        accepted++
        last = { source, compiled }
      }
      // The validators are slow, and the last generation holds the changes of the others.
      source = last.source
      if (last.compiled !== undefined) await validate(last.compiled, options)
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
