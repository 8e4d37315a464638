import type { Annotations, PlainValue } from '../../../api/effects.ts'
import type { EffectAnnotationSyntax } from '../../2-parse/effect-syntax.ts'
import type { Checker } from '../checker.ts'
import { applyArraySizes, resolveType } from '../declarations/type-syntax.ts'
import { checkInitializer } from '../expressions/initializers.ts'
import { plainValueOf } from '../expressions/plain-values.ts'

/** Annotations mean nothing to the shader, so one that has no value is left out with a warning. */
export function evaluateAnnotations(
  checker: Checker,
  annotations: readonly EffectAnnotationSyntax[],
): { annotations?: Annotations } {
  const entries: [string, PlainValue][] = []
  for (const annotation of annotations) {
    const { name } = annotation
    const value = checker.attempt(() => valueOf(checker, annotation))
    if (value !== undefined) entries.push([name.text, value])
    else checker.warn('ignored-state', `the annotation '${name.text}' is left out: it is no constant of its type`, name)
  }
  return entries.length === 0 ? {} : { annotations: Object.fromEntries(entries) }
}

function valueOf(checker: Checker, { name, type, arraySizes, value }: EffectAnnotationSyntax): PlainValue | undefined {
  if (value.kind === 'string') return value.value
  if (value.kind === 'list' && value.elements.every((element) => element.kind === 'string')) {
    return value.elements.map((element) => element.value)
  }
  const declared = applyArraySizes(checker, resolveType(checker, type!).type, arraySizes, name)
  return plainValueOf(checker, checkInitializer(checker, value, declared))
}
