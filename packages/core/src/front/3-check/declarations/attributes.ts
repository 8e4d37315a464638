import { didYouMean } from '../../../diagnostics/suggest.ts'
import { NONE } from '../../../hlsl/types/structs.ts'
import type { Attribute } from '../../../hlsl/types/types.ts'
import type { AttributeSyntax, Expression as ExpressionSyntax } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { constantValue, requireConstant } from '../expressions/constants.ts'
import { checkExpression } from '../expressions/expressions.ts'
import { lookUpValue } from '../names.ts'
import type { ControlHint } from '../tree.ts'

const KNOWN_ATTRIBUTES = `
  allow_uav_condition branch call clipplanes domain earlydepthstencil fastopt flatten forcecase instance loop
  maxtessfactor maxvertexcount noinline numthreads outputcontrolpoints outputtopology partitioning patchconstantfunc
  raypayload rootsignature shader unroll waveopsincludehelperlanes wavesize
  vk::binding vk::builtin vk::combinedimagesampler vk::component vk::constant_id vk::counter_binding
  vk::depth_unchanged vk::early_and_late_tests vk::global_cbuffer_binding vk::image_format vk::index
  vk::input_attachment_index vk::location vk::offset vk::post_depth_coverage vk::push_constant vk::set
  vk::shader_record_ext vk::shader_record_nv`
let knownAttributes: Set<string> | undefined

const UNSUPPORTED_ATTRIBUTES: [RegExp, string][] = [
  [/^vk::ext_|^vk::spvexecutionmode/, 'inline SPIR-V is'],
  [/^node|^maxrecords/, 'work graphs are'],
  [/^vk::stencil_ref_/, 'vendor extensions are'],
  [/^vk::aliased_pointer/, 'raw buffer pointers are'],
]

export function checkAttributes(checker: Checker, syntaxes: readonly AttributeSyntax[]): readonly Attribute[] {
  if (syntaxes.length === 0) return NONE
  const attributes: Attribute[] = []
  for (const syntax of syntaxes) {
    if (!recognize(checker, syntax)) continue
    const values = syntax.arguments.map((argument) => evaluateArgument(checker, argument, syntax.name))
    attributes.push({ name: syntax.name, arguments: values, start: syntax.start, end: syntax.end })
  }
  return attributes
}

function recognize(checker: Checker, syntax: AttributeSyntax): boolean {
  knownAttributes ??= new Set(KNOWN_ATTRIBUTES.trim().split(/\s+/))
  const { name } = syntax
  if (knownAttributes.has(name) || name.startsWith('spv::')) return true
  const feature = UNSUPPORTED_ATTRIBUTES.find(([pattern]) => pattern.test(name))?.[1]
  if (feature !== undefined) checker.error('unsupported', `'${name}': ${feature} not supported yet`, syntax)
  else checker.warn('ignored-attribute', `unknown attribute '${name}'${didYouMean(name, knownAttributes)}`, syntax)
  return false
}

function evaluateArgument(checker: Checker, syntax: ExpressionSyntax, attribute: string): number | string {
  if (syntax.kind === 'name' && syntax.qualifier === undefined && attribute !== 'numthreads') {
    const kind = lookUpValue(checker, syntax)?.kind
    if (kind === undefined || kind === 'functions') return syntax.text
  }
  const argument = checkExpression(checker, syntax)
  if (argument.kind === 'string') return argument.value
  return Number(requireConstant(checker, argument, `an argument of '${attribute}'`) ?? 1)
}

const HINTS: Record<string, ControlHint> = {
  flatten: 'flatten',
  branch: 'branch',
  unroll: 'unroll',
  loop: 'loop',
  fastopt: 'loop',
}

/** With 0, or with a count that is no constant, it is a plain `[unroll]`. */
export function checkUnrollCount(checker: Checker, syntaxes: readonly AttributeSyntax[]): number | undefined {
  const [argument] = syntaxes.find(({ name }) => name === 'unroll')!.arguments
  if (argument === undefined || (argument.kind === 'name' && lookUpValue(checker, argument) === undefined))
    return undefined
  const count = Number(constantValue(checker, checkExpression(checker, argument)))
  return count >= 1 ? Math.trunc(count) : undefined
}

/** The first attribute of a statement that is one of the hints that it can take. */
export function checkHint(
  checker: Checker,
  syntaxes: readonly AttributeSyntax[],
  allowed: readonly ControlHint[],
): ControlHint {
  let hint: ControlHint = 'none'
  for (const syntax of syntaxes) {
    if (recognize(checker, syntax) && hint === 'none' && allowed.includes(HINTS[syntax.name])) hint = HINTS[syntax.name]
  }
  return hint
}
