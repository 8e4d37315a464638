// Each folder of `cases` holds a shader, with its outputs beside it. They only show change: values are proved elsewhere.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { compile, formatDiagnostic } from '../../packages/core/src/compiler.ts'
import { planInterface, settleBindings } from '../../packages/core/src/front/4-interface/index.ts'
import { chooseEntryPoint } from '../../packages/core/src/front/4-interface/stage/index.ts'
import { lower } from '../../packages/core/src/front/5-lower/index.ts'
import { disassemble } from '../../packages/core/src/inspect.ts'
import { PLAIN_LOWERING } from '../../packages/core/src/ir/back-end.ts'
import { printModule } from '../../packages/core/src/ir/print.ts'
import { legalize } from '../../packages/core/src/passes/legalize.ts'
import { analyze } from '../../packages/core/src/pipeline.ts'

const CASES = join(import.meta.dirname, 'cases')

function legalIr(source: string, options) {
  const { program, reporter } = analyze(source, options)
  const plan = planInterface(program, chooseEntryPoint(program, options, reporter), options, reporter)
  const { module } = lower(plan, PLAIN_LOWERING, options, reporter)
  const used = new Set(Array.from(legalize(module, reporter), ({ point }) => point))
  settleBindings(plan, used, options, reporter)
  return printModule(module)
}

function outputsOf(folder: string) {
  const source = readFileSync(join(folder, 'shader.hlsl'), 'utf8')
  const optionsFile = join(folder, 'options.json')
  const own = existsSync(optionsFile) ? JSON.parse(readFileSync(optionsFile, 'utf8')) : {}
  const options = { fileName: 'shader.hlsl', wgsl: true, ...own }
  const { spirv, wgsl, glsl, reflection, warnings } = compile(source, options)
  return {
    'out.ir': legalIr(source, options),
    'out.spirv': disassemble(spirv),
    'out.wgsl': wgsl,
    'out.glsl': glsl,
    'out.json': `${JSON.stringify(reflection, undefined, 2)}\n`,
    'out.warnings':
      warnings.length > 0 ? `${warnings.map((warning) => formatDiagnostic(warning)).join('\n')}\n` : undefined,
  }
}

test.each(readdirSync(CASES))('%s', async (name) => {
  for (const [fileName, text] of Object.entries(outputsOf(join(CASES, name)))) {
    const path = join(CASES, name, fileName)
    if (text === undefined) expect(existsSync(path), `${fileName} is no longer written`).toBe(false)
    else await expect.soft(text).toMatchFileSnapshot(path)
  }
})
