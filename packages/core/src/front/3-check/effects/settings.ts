import type { PlainValue } from '../../../api/effects.ts'
import type { StateSyntax } from '../../2-parse/effect-syntax.ts'
import type { Checker } from '../checker.ts'
import { type Deferred, normalize, NUMBER, readOtherState, readState, type StateType } from './state-values.ts'

type StateTypes = Record<string, StateType<unknown>>
type ValueOf<Type> = Type extends StateType<infer T> ? T : never

/** The states of one kind of block, by their names in Direct3D 11 or, failing that, in Direct3D 9. */
export interface Vocabulary<Types extends StateTypes> {
  readonly types: Types
  /** Other names. One may stand for an element, as in `RenderTargetWriteMask[1]`. */
  readonly aliases: Record<string, string>
}

/** The values that states have been given so far. A state may have one for each index, beside one for all. */
export class Settings<Types extends StateTypes> {
  readonly other = new Map<string, PlainValue>()
  private readonly vocabulary: Vocabulary<Types>
  private readonly values = new Map<string, unknown>()

  constructor(vocabulary: Vocabulary<Types>) {
    this.vocabulary = vocabulary
  }

  get<Name extends keyof Types & string>(name: Name, index?: number): ValueOf<Types[Name]> | undefined {
    return (this.values.get(`${name}[${index}]`) ?? this.values.get(name)) as ValueOf<Types[Name]> | undefined
  }

  set<Name extends keyof Types & string>(name: Name, value: ValueOf<Types[Name]>): void {
    this.values.set(name, value)
  }

  hasAny(names: readonly string[]): boolean {
    return [...this.values.keys()].some((key) => names.includes(withoutIndex(key)))
  }

  clear(names: readonly string[]): void {
    for (const key of this.values.keys()) if (names.includes(withoutIndex(key))) this.values.delete(key)
  }

  apply(checker: Checker, state: StateSyntax, deferred: Deferred): void {
    const { types, aliases } = this.vocabulary
    const { name, index, values } = state
    const spellings = [...Object.keys(types), ...Object.keys(aliases)]
    const spelling = spellings.find((each) => normalize(each) === normalize(name.text))
    if (spelling === undefined || values.length !== 1) {
      return void this.other.set(...readOtherState(checker, state, spellings))
    }
    const key = aliases[spelling] ?? spelling
    const value = readState(checker, name.text, values[0], types[withoutIndex(key)], deferred)
    if (value === undefined) return
    if (index === undefined) this.values.set(key, value)
    else this.values.set(`${withoutIndex(key)}[${readState(checker, name.text, index, NUMBER, deferred)}]`, value)
  }
}

function withoutIndex(key: string): string {
  return key.replace(/\[.*/, '')
}

/** Drops the keys that have no value, so that the object is what its JSON is. */
export function withoutGaps<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T
}
