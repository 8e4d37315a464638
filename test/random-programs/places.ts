// Paths into variables: members, elements, rows and swizzles.
import { numeric, times, type Scope, type Type } from './scope.ts'

export interface Place {
  text: string
  type: Type
}

export interface PlaceRules {
  isWritten: boolean
  /** Gives any `uint` expression. */
  anyIndex: () => string
}

function swizzle(scope: Scope, components: string[], { isWritten }: PlaceRules) {
  const left = [...components]
  const length = 1 + scope.random(isWritten ? Math.min(left.length, 4) : 4)
  return times(length, () => (isWritten ? left.splice(scope.random(left.length), 1)[0] : scope.pick(left)))
}

function stepInto(scope: Scope, { text, type }: Place, rules: PlaceRules): Place | undefined {
  const indexed = (length: number) =>
    `${text}[${scope.random(3) ? scope.random(length) : `${rules.anyIndex()} % ${length}u`}]`
  if (type.kind === 'handle') return rules.isWritten ? undefined : { text: indexed(3), type: numeric('int', 4) }
  if (type.kind === 'array') return { text: indexed(type.length), type: type.element }
  if (type.kind === 'struct') {
    const member = scope.random(type.members.length)
    return { text: `${text}.m${member}`, type: type.members[member] }
  }
  const [rows, columns] = type.dimensions
  if (rows === undefined) return undefined
  if (scope.random(2)) return { text: indexed(rows), type: numeric(type.scalar, ...type.dimensions.slice(1)) }
  const components =
    columns === undefined
      ? [...'xyzw'].slice(0, rows)
      : times(rows, (row) => times(columns, (column) => `_m${row}${column}`)).flat()
  const chosen = swizzle(scope, components, rules)
  const dimensions = chosen.length > 1 ? [chosen.length] : []
  return { text: `${text}.${chosen.join('')}`, type: numeric(type.scalar, ...dimensions) }
}

/** Searches at random, so it may miss a place that exists. */
export function findPlace(scope: Scope, rules: PlaceRules, accepts: (type: Type) => boolean): Place | undefined {
  const roots = scope.variables.filter(({ writable }) => writable || !rules.isWritten)
  // Indices are made only for the path that is taken, since making one spends calls.
  const deferred = { ...rules, anyIndex: () => '@' }
  for (let tries = 0; tries < 24 && roots.length > 0; tries++) {
    const { name, type } = scope.pickRecent(roots)
    let place: Place | undefined = { text: name, type }
    while (place !== undefined && !accepts(place.type)) place = stepInto(scope, place, deferred)
    if (place !== undefined) return { text: place.text.replace(/@/g, () => rules.anyIndex()), type: place.type }
  }
  return undefined
}
