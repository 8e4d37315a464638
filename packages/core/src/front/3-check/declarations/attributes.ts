import { didYouMean } from '../../../diagnostics/suggest.ts'
import { INT, UINT } from '../../../hlsl/types/numeric.ts'
import { NONE } from '../../../hlsl/types/structs.ts'
import type { Attribute } from '../../../hlsl/types/types.ts'
import type { AttributeSyntax, Expression as ExpressionSyntax } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { constantValue, requireConstant } from '../expressions/constants.ts'
import { checkExpression } from '../expressions/expressions.ts'
import { lookUpValue } from '../names.ts'
import type { ControlHint, Variable } from '../tree.ts'
import { checkInlineSpirvAttribute, isInlineSpirvAttribute } from '../vulkan/attributes.ts'

export const KNOWN_ATTRIBUTES = `
  allow_uav_condition branch call clipplanes domain earlydepthstencil fastopt flatten forcecase instance loop
  maxtessfactor maxvertexcount noinline numthreads outputcontrolpoints outputtopology partitioning patchconstantfunc
  raypayload rootsignature shader unroll waveopsincludehelperlanes wavesize
  vk::binding vk::builtin vk::combinedimagesampler vk::component vk::constant_id vk::counter_binding
  vk::depth_unchanged vk::early_and_late_tests vk::global_cbuffer_binding vk::image_format vk::index
  vk::input_attachment_index vk::location vk::offset vk::post_depth_coverage vk::push_constant vk::set
  vk::shader_record_ext vk::shader_record_nv vk::stencil_ref_greater_equal_back vk::stencil_ref_greater_equal_front
  vk::stencil_ref_less_equal_back vk::stencil_ref_less_equal_front vk::stencil_ref_unchanged_back
  vk::stencil_ref_unchanged_front`
let knownAttributes: Set<string> | undefined

const OF_WORK_GRAPHS = /^node|^maxrecords/

export function checkAttributes(checker: Checker, syntaxes: readonly AttributeSyntax[]): readonly Attribute[] {
  if (syntaxes.length === 0) return NONE
  const attributes: Attribute[] = []
  for (const syntax of syntaxes) {
    if (!recognize(checker, syntax)) continue
    if (syntax.name === 'numthreads') {
      attributes.push(checkNumThreads(checker, syntax))
      continue
    }
    const values = syntax.arguments.map((argument) => evaluateArgument(checker, argument, syntax.name))
    const given = { name: syntax.name, arguments: values, start: syntax.start, end: syntax.end }
    const attribute = isInlineSpirvAttribute(given.name) ? checkInlineSpirvAttribute(checker, given) : given
    if (attribute !== undefined) attributes.push(attribute)
  }
  return attributes
}

function recognize(checker: Checker, syntax: AttributeSyntax): boolean {
  knownAttributes ??= new Set(KNOWN_ATTRIBUTES.trim().split(/\s+/))
  const { name } = syntax
  if (knownAttributes.has(name) || name.startsWith('spv::') || isInlineSpirvAttribute(name)) return true
  if (OF_WORK_GRAPHS.test(name)) checker.error('unsupported', `'${name}': work graphs are not supported`, syntax)
  else checker.warn('ignored-attribute', `unknown attribute '${name}'${didYouMean(name, knownAttributes)}`, syntax)
  return false
}

/** Each size is a constant, or the name of a specialization constant. */
function checkNumThreads(checker: Checker, { name, arguments: given, start, end }: AttributeSyntax): Attribute {
  const specConstants: (Variable | undefined)[] = []
  const sizes = given.map((syntax, axis) => {
    let size = checkExpression(checker, syntax)
    if (size.kind === 'variable' && size.variable.storage === 'specConstant') {
      const { variable, type } = size
      if (type !== INT && type !== UINT) {
        checker.error('bad-attribute', `'${variable.name}' must be an 'int' or a 'uint' to stand in '${name}'`, size)
      }
      specConstants[axis] = variable
      size = variable.initializer ?? size
    }
    return Number(requireConstant(checker, size, `an argument of '${name}'`) ?? 1)
  })
  return { name, arguments: sizes, specConstants, start, end }
}

function evaluateArgument(checker: Checker, syntax: ExpressionSyntax, attribute: string): number | string {
  if (syntax.kind === 'name' && syntax.qualifier === undefined && !isInlineSpirvAttribute(attribute)) {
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
