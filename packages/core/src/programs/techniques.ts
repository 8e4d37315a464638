/** Builds the passes of an effect file, each as one linked program. */
import type { Stage } from '../api/options.ts'
import type { Pass, Technique } from '../api/result.ts'
import type { CheckedPass, PassShader } from '../front/3-check/tree.ts'
import { linkProgram, planMember } from '../front/4-interface/link/program.ts'
import { type Analysis, generate } from '../pipeline.ts'

interface Shader {
  readonly analysis: Analysis
  readonly entry: PassShader
}

/** `analysisFor` gives the file as a stage sees it, which for nearly every file is `first`. */
export function generateTechniques(first: Analysis, analysisFor: (stage: Stage) => Analysis): Technique[] {
  const techniques = [...first.program.techniques.values()]
  for (const { message, where } of techniques.flatMap(({ unsupported }) => unsupported)) {
    first.reporter.error('unsupported', message, where)
  }
  first.reporter.failIfErrors()
  const siblings = techniques.flatMap(({ passes }) => passes.flatMap(({ shaders }) => shaders))

  const shaderOf = (technique: string, pass: number, entry: PassShader): Shader => {
    const analysis = analysisFor(entry.stage)
    const shaders = analysis.program.techniques.get(technique)?.passes.at(pass)?.shaders
    const own = shaders?.find(({ stage }) => stage === entry.stage)
    return own === undefined ? { analysis: first, entry } : { analysis, entry: own }
  }
  return techniques.map(({ name, annotations, passes }) => ({
    name,
    ...(annotations && { annotations }),
    passes: passes.map((pass, i) =>
      generatePass(
        pass,
        pass.shaders.map((entry) => shaderOf(name, i, entry)),
        siblings,
      ),
    ),
  }))
}

function generatePass({ name, annotations, state }: CheckedPass, shaders: Shader[], siblings: PassShader[]): Pass {
  const pass: Pass = { name, ...(annotations && { annotations }), state }
  for (const isCompute of [false, true]) {
    const stages = shaders.filter(({ entry }) => (entry.stage === 'compute') === isCompute)
    if (stages.length === 0) continue
    const plans = linkProgram(stages.map(({ analysis, entry }) => planMember(analysis, entry)))
    stages.forEach(({ analysis, entry }, i) => (pass[entry.stage] = generate(analysis, plans[i], siblings)))
  }
  return pass
}
