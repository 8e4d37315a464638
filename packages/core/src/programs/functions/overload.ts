/** Writes one overload of an exported function, in both languages. */
import type { FunctionSignature } from '../../api/functions.ts'
import { writeGlslFunction } from '../../back/glsl/plain-function.ts'
import { glslBackEnd } from '../../back/glsl/index.ts'
import { wgslBackEnd } from '../../back/wgsl/index.ts'
import { writeWgslFunction } from '../../back/wgsl/plain-function.ts'
import type { FunctionDefinition, Variable } from '../../front/3-check/tree.ts'
import { type FunctionPlan, planFunction } from '../../front/4-interface/plain-functions.ts'
import { lowerFunction } from '../../front/5-lower/plain-function.ts'
import type { Module } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { walkModule } from '../../ir/rewrite.ts'
import { legalize } from '../../passes/legalize.ts'
import { addGuards, type Analysis } from '../../pipeline.ts'
import { entryName } from './names.ts'
import { arrangeParameters, describeFunction, type Language, type Texts } from './signature.ts'

const WRITERS = {
  wgsl: { backEnd: wgslBackEnd, write: writeWgslFunction },
  glsl: { backEnd: glslBackEnd, write: writeGlslFunction },
}

const FRAGMENT_OPERATIONS = [Op.Derivative, Op.ImageSample, Op.Discard]

export interface Overload {
  readonly signature: FunctionSignature
  readonly wgsl: string
  readonly glsl: string
  /** The `static` variables that it reaches, and that something changes. */
  readonly state: Variable[]
}

export function writeOverload(analysis: Analysis, definition: FunctionDefinition, prefix: string): Overload {
  const { program, options, reporter } = analysis
  const plan = planFunction(program, definition, options, reporter)
  const [wgsl, glsl] = (['wgsl', 'glsl'] as const).map((language) => writeIn(language, analysis, plan, prefix))
  reporter.failIfErrors()
  const signature = {
    name: entryName(prefix, definition),
    ...describeFunction(plan, { wgsl, glsl }, reporter),
    isFragmentOnly: needsFragments(wgsl.module),
  }
  return { signature, wgsl: wgsl.text, glsl: glsl.text, state: wgsl.state.map(({ variable }) => variable) }
}

function writeIn(
  language: Language,
  { options, reporter }: Analysis,
  plan: FunctionPlan,
  prefix: string,
): Texts[Language] {
  const { backEnd, write } = WRITERS[language]
  const lowered = lowerFunction(plan, backEnd.lowering, options, reporter)
  const { module, state } = lowered
  legalize(module, reporter)
  const lost = state.find(({ global }) => global.pointer.op !== Op.Global)?.variable
  if (lost !== undefined) {
    const message = `'${lost.name}' cannot keep its value between the calls of this function; pass it as an argument`
    reporter.fail('unsupported', message, lost)
  }
  addGuards(module, backEnd, options)
  const name = entryName(prefix, plan.definition)
  const isMapped = options.sourceMap === true
  const written = write(
    module,
    { prefix, name, isMapped, arrange: (all) => arrangeParameters(plan, lowered, all) },
    reporter,
  )
  return { ...lowered, ...written }
}

function needsFragments(module: Module): boolean {
  let found = false
  walkModule(module, ({ op }) => {
    found ||= FRAGMENT_OPERATIONS.includes(op)
  })
  return found
}
