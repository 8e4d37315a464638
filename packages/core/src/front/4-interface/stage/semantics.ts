/** What a semantic, or a `vk::builtin`, means at a site. */
import type { Stage } from '../../../api/options.ts'
import type { Reporter } from '../../../diagnostics/reporter.ts'
import type { Span } from '../../../diagnostics/span.ts'
import { didYouMean } from '../../../diagnostics/suggest.ts'
import type { Semantic } from '../../../hlsl/types/annotations.ts'
import {
  type Attribute,
  type Declared,
  findAttribute,
  leafCount,
  type Type,
  typeName,
} from '../../../hlsl/types/types.ts'
import { stringArgument } from './attributes.ts'
import type { Planner } from './planner.ts'
import { describeSite, inputSiteOf, sharedSiteOf, Site } from './sites.ts'
import {
  builtinAt,
  BUILTINS,
  storedBuiltinType,
  dx9Value,
  isDistance,
  SYSTEM_VALUES,
  type SystemValue,
  systemValueSpellings,
} from './system-values.ts'

export function systemValueOf(planner: Planner, { name, index }: Semantic, site: Site): SystemValue | undefined {
  return SYSTEM_VALUES[name] ?? (planner.options.dx9 ? dx9Value(name, index, site) : undefined)
}

/** The builtin that a declaration stands for; or undefined, where it takes a location. */
export function findBuiltin(
  planner: Planner,
  declared: Declared,
  semantic: Semantic | undefined,
  site: Site,
): string | undefined {
  const numbered = numberedBuiltinOf(declared)
  if (numbered !== undefined) return numbered
  const attribute = findAttribute(declared, 'vk::builtin')
  if (attribute !== undefined) {
    const builtin = builtinOfAttribute(planner.reporter, attribute)
    if (BUILTINS[builtin].sites & (site | sharedSiteOf(site))) return builtin
    return refuseSite(planner, builtin, site, attribute)
  }
  if (semantic === undefined) return undefined
  const value = systemValueOf(planner, semantic, site)
  if (value === undefined) return checkSpelling(planner, semantic)

  const isLocated = (value.located ?? Site.None) & site
  const highestIndex = value.highestIndex ?? 0
  if (semantic.index > highestIndex) {
    if (planner.dialect.demotesBadSystemValues && value !== SYSTEM_VALUES.SV_TARGET) return undefined
    const rule = highestIndex === 0 ? 'takes no index' : `takes an index from 0 to ${highestIndex}`
    planner.reporter.fail('bad-semantic', `'${semantic.text}' is out of range: '${value.spelling}' ${rule}`, semantic)
  }
  if (isLocated) return undefined
  const builtin = builtinAt(value, site) ?? builtinAt(value, sharedSiteOf(site))
  if (builtin === undefined) return refuseSite(planner, semantic.text, site, semantic)
  if (value.mode !== undefined) planner.addMode(value.mode)
  return builtin
}

/** The builtin that inline SPIR-V names. Whether the stage has it is for the source to know. */
export function numberedBuiltinOf({ attributes }: Declared): string | undefined {
  return attributes.find(({ name }) => name.startsWith('vk::ext_builtin'))?.arguments[0] as string | undefined
}

/** The input that a global with `vk::builtin` stands for. */
export function builtinOfGlobal(reporter: Reporter, global: Declared, stage: Stage): string {
  const attribute = findAttribute(global, 'vk::builtin')!
  const builtin = builtinOfAttribute(reporter, attribute)
  if (BUILTINS[builtin].sites & inputSiteOf(stage) && !BUILTINS[builtin].isArray) return builtin
  return reporter.fail('wrong-stage', `a global cannot be the builtin '${builtin}' in the ${stage} stage`, attribute)
}

function builtinOfAttribute(reporter: Reporter, attribute: Attribute): string {
  const name = stringArgument(reporter, attribute)
  if (Object.hasOwn(BUILTINS, name)) return name
  const advice = didYouMean(name, Object.keys(BUILTINS))
  return reporter.fail('bad-attribute', `the builtin '${name}' is not supported${advice}`, attribute)
}

function refuseSite(planner: Planner, name: string, site: Site, where: Span): undefined {
  if (planner.dialect.demotesBadSystemValues) return undefined
  return planner.reporter.fail('bad-semantic', `'${name}' cannot be ${describeSite(site)}`, where)
}

function checkSpelling(planner: Planner, semantic: Semantic): undefined {
  if (!semantic.name.startsWith('SV_')) return undefined
  const advice = didYouMean(semantic.text.slice(0, semantic.name.length), systemValueSpellings())
  if (planner.dialect.demotesBadSystemValues && advice === '') return undefined
  return planner.reporter.fail('bad-semantic', `unknown system value '${semantic.text}'${advice}`, semantic)
}

/** Any kind of number converts. Components that the builtin has and the declaration lacks are dropped, or zero. */
export function checkBuiltinType(planner: Planner, declared: Declared, type: Type, builtin: string, site: Site): void {
  if (!planner.dialect.checksSystemValueTypes || isDistance(builtin)) return
  const wanted = storedBuiltinType(builtin, type)
  const lacksComponents = builtin === 'Position' && site & Site.LastOut && leafCount(type) < leafCount(wanted)
  if (!lacksComponents && leafCount(type) <= leafCount(wanted)) return
  const name = declared.semantic?.text ?? builtin
  const message = `'${name}' cannot have the type '${typeName(type)}'; declare it as '${typeName(wanted)}'`
  planner.reporter.error('bad-semantic', message, declared.semantic ?? declared)
}
