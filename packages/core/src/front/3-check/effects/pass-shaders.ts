/** Checks `compile ps_3_0 Shade(arguments)`: the function, and a value for each of its `uniform` parameters. */
import type { PassStage } from '../../../api/result.ts'
import { isUniformParameter } from '../../../hlsl/types/parameters.ts'
import { stageOfProfile } from '../../../hlsl/types/profiles.ts'
import type { CompileSyntax } from '../../2-parse/effect-syntax.ts'
import type { Checker } from '../checker.ts'
import { requireBody, requireInstance } from '../declarations/bodies.ts'
import { checkInitializer } from '../expressions/initializers.ts'
import { lookUpValue, reportUnknown, spell } from '../names.ts'
import type { FunctionEntry } from '../scope.ts'
import type { PassShader, Variable } from '../tree.ts'

export function checkPassShader(checker: Checker, syntax: CompileSyntax, stage: PassStage): PassShader | undefined {
  const { profile, arguments: given } = syntax
  if (stageOfProfile(profile.text) !== stage) {
    return void checker.error('bad-state', `'${profile.text}' is no profile of the ${stage} stage`, profile)
  }
  const entry = chooseOverload(checker, syntax)
  if (entry === undefined) return undefined
  if (entry.isLazy) requireInstance(checker, entry, checker.instantiation)
  else requireBody(checker, entry)
  const values = uniformsOf(entry).map((parameter, i) =>
    i < given.length
      ? checkInitializer(checker, given[i], parameter.type)
      : checker.defaults.use(checker, parameter, syntax),
  )
  return { definition: entry.definition, stage, arguments: values }
}

function uniformsOf({ definition }: FunctionEntry): Variable[] {
  return definition.parameters.filter(isUniformParameter)
}

function chooseOverload(checker: Checker, { callee, arguments: given }: CompileSyntax): FunctionEntry | undefined {
  const symbol = lookUpValue(checker, callee)
  if (symbol?.kind !== 'functions') return void reportUnknown(checker, callee, 'function')
  const functions = symbol.overloads.filter((each) => each.kind === 'function')
  const fitting = functions.filter((each) => {
    const uniforms = uniformsOf(each)
    return given.length <= uniforms.length && uniforms.slice(given.length).every(({ initializer }) => initializer)
  })
  if (fitting.length === 1) return fitting[0]
  const name = spell(callee)
  const notes = functions.map(({ definition }) => ({ message: `'${name}' is declared here`, where: definition }))
  if (fitting.length > 1)
    return void checker.error('ambiguous-call', `the entry point '${name}' is overloaded`, callee, notes)
  const message = `'${name}' takes one argument here for each 'uniform' parameter, and is given ${given.length}`
  return void checker.error('no-matching-overload', message, callee, notes)
}
