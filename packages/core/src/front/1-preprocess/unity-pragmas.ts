/** The pragmas by which Unity's shaders name their entry points and their variants. */
import type { Stage } from '../../api/options.ts'
import type { KeywordSet } from '../../api/result.ts'
import type { Where } from '../../diagnostics/span.ts'
import type { Pragma } from './token-stream.ts'

export interface NamedEntryPoint {
  readonly name: string
  readonly stage: Stage
  /** The `FOO BAR=2` of `#pragma kernel Blur FOO BAR=2`. */
  readonly macros: Record<string, string> | undefined
  readonly where: Where
}

export interface UnityPragmas {
  readonly entryPoints: NamedEntryPoint[]
  readonly keywordSets: KeywordSet[]
}

const STAGES = new Map<string, Stage>([
  ['vertex', 'vertex'],
  ['hull', 'hull'],
  ['domain', 'domain'],
  ['geometry', 'geometry'],
  ['fragment', 'fragment'],
  ['kernel', 'compute'],
])

/** The suffixes say how Unity stores a keyword, and which stage it may leave out. They change no variant. */
const KEYWORD_PRAGMA = /^(multi_compile|shader_feature)(_local)?(_(vertex|fragment|hull|domain|geometry|raytracing))?$/

const SHORTCUTS = new Map([
  ['multi_compile_fog', ['_', 'FOG_LINEAR', 'FOG_EXP', 'FOG_EXP2']],
  ['multi_compile_instancing', ['_', 'INSTANCING_ON']],
])

const NAME = /^[A-Za-z_]\w*$/

export function readUnityPragmas(pragmas: readonly Pragma[]): UnityPragmas {
  const entryPoints: NamedEntryPoint[] = []
  const keywordSets = new Map<string, KeywordSet>()
  for (const { text, where } of pragmas) {
    const [directive, ...words] = text.replaceAll(/\s*=\s*/g, '=').split(/\s+/)
    const stage = STAGES.get(directive)
    if (stage !== undefined && words.length > 0) {
      entryPoints.push({
        name: words[0],
        stage,
        macros: stage === 'compute' ? macrosOf(words.slice(1)) : undefined,
        where,
      })
    }
    const set = keywordSetOf(directive, words)
    if (set !== undefined) keywordSets.set(JSON.stringify(set.keywords), set)
  }
  return { entryPoints, keywordSets: [...keywordSets.values()] }
}

function macrosOf(words: readonly string[]): Record<string, string> | undefined {
  const macros = words.map((word) => {
    const [name, ...value] = word.split('=')
    return [name, value.length === 0 ? '1' : value.join('=')]
  })
  const valid = macros.filter(([name]) => NAME.test(name))
  return valid.length === 0 ? undefined : Object.fromEntries(valid)
}

function keywordSetOf(directive: string, given: readonly string[]): KeywordSet | undefined {
  const shortcut = SHORTCUTS.get(directive)
  const pragma = shortcut ? 'multi_compile' : (KEYWORD_PRAGMA.exec(directive)?.[1] as KeywordSet['pragma'] | undefined)
  const words = (shortcut ?? given).filter((word) => NAME.test(word))
  if (pragma === undefined || words.length === 0) return undefined
  const keywords = words.map((word) => (/^_+$/.test(word) ? null : word))
  // A feature by itself may also be off.
  if (pragma === 'shader_feature' && keywords.length === 1) keywords.unshift(null)
  return { pragma, keywords: [...new Set(keywords)] }
}
