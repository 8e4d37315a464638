// Runs one program in each way that the compiler can translate it.
import { compile } from '../../packages/core/src/compiler.ts'
import { spirvBackEnd } from '../../packages/core/src/back/spirv/index.ts'
import { wgslBackEnd } from '../../packages/core/src/back/wgsl/index.ts'
import { planInterface } from '../../packages/core/src/front/4-interface/index.ts'
import { chooseEntryPoint } from '../../packages/core/src/front/4-interface/stage/index.ts'
import { lower } from '../../packages/core/src/front/5-lower/index.ts'
import { validateModule } from '../../packages/core/src/ir/validate.ts'
import { legalize } from '../../packages/core/src/passes/legalize.ts'
import { optimize } from '../../packages/core/src/passes/optimize.ts'
import { analyze } from '../../packages/core/src/pipeline.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import * as vulkan from '../support/vulkan.ts'
import * as webgl from '../support/webgl.ts'
import * as webgpu from '../support/webgpu.ts'
import type { RandomProgram } from './program.ts'
import { RESULT_COUNT } from './statements.ts'

const LITERAL_INPUTS = { LITERAL_INPUTS: '1' }
const FRAGMENT = { FRAGMENT: '1' }

export const WAYS = {
  unoptimised: { optimize: false },
  optimised: { optimize: true },
  folded: { optimize: true, defines: LITERAL_INPUTS },
  wgsl: { optimize: false, wgsl: true },
  'folded wgsl': { optimize: false, wgsl: true, defines: LITERAL_INPUTS },
  glsl: { stage: 'fragment', glsl: true, defines: FRAGMENT },
  'folded glsl': { stage: 'fragment', glsl: { uniforms: 'loose' }, defines: { ...FRAGMENT, ...LITERAL_INPUTS } },
}

export type Way = keyof typeof WAYS

function validateIr(source: string, options) {
  const { program, reporter } = analyze(source, options)
  const entry = chooseEntryPoint(program, options, reporter)
  const { lowering } = options.wgsl ? wgslBackEnd : spirvBackEnd
  const { module } = lower(planInterface(program, entry, options, reporter), lowering, options, reporter)
  const check = (step: string) => {
    const [fault] = validateModule(module, { legalised: true })
    if (fault !== undefined) throw new Error(`invalid IR after ${step}: ${fault}`)
  }
  legalize(module, reporter)
  check('legalising')
  if (!options.optimize) return
  optimize(module)
  check('optimising')
}

export async function run({ lines, inputs, memory, layout }: RandomProgram, way: Way) {
  const source = lines.join('\n')
  const options = { fileName: 'random.comp.hlsl', layout, ...WAYS[way] }
  validateIr(source, options)
  const { spirv, wgsl, glsl, reflection } = compile(source, options)
  const buffers = { inputs, memory, others: memory, scratch: memory, Constants: memory }
  if (glsl !== undefined) {
    const pixels = await webgl.draw({ fragment: { glsl, reflection }, size: [RESULT_COUNT, 1], buffers }, 'lavapipe')
    return pixels.filter((_, i) => i % 4 === 0)
  }
  const input = { buffers: { ...buffers, results: RESULT_COUNT * 4 } }
  if (wgsl === undefined) validateSpirv(spirv, options)
  const { results } =
    wgsl === undefined
      ? vulkan.dispatch(spirv, reflection, input)
      : await webgpu.dispatch(wgsl, reflection, input, 'swiftshader')
  return [...new Uint32Array(results.buffer)]
}

/** The first way that fails, or that gives other results than the unoptimised SPIR-V does. */
export async function findFault(program: RandomProgram, ways = Object.keys(WAYS) as Way[]) {
  let expected: string | undefined
  for (const way of new Set<Way>(['unoptimised', ...ways])) {
    if (way.includes('wgsl') && !program.isPortable) continue
    if (way.includes('glsl') && !program.isDrawable) continue
    try {
      const results = String(await run(program, way))
      if (results !== (expected ??= results)) return { way, message: 'other results' }
    } catch (error) {
      // A random type may be nested more deeply than WebGL allows.
      if (error.message.includes('nested more than')) continue
      return { way, message: String(error.message) }
    }
  }
  return undefined
}
