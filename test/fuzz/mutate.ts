import type { Random } from '../support/random.ts'
import {
  BINARY,
  FAMILIES,
  FRAGMENTS,
  JUMPS,
  NUMBERS,
  OPERATORS,
  QUALIFIERS,
  RESOURCES,
  SCALARS,
  STATEMENT_PATTERNS,
  SWIZZLES,
  TARGET_PATTERNS,
  TYPES,
  UNARY,
  VALUE_PATTERNS,
} from './vocabulary.ts'

const TOKEN = /\s+|\d[\w.]*|\w+|"[^"\n]*"|<<=?|>>=?|[-+*/%&|^<>=!]=|&&|\|\||\+\+|--|::|##|[^]/g

const WHOLE_VALUE = /(?<= = |\breturn )[^;{}\n]+(?=;)/g
const OPERAND = /(?<=[(,[] ?|[-+*/] )[a-z_][\w.]*(?= ?[-+*/,)\];])/gi
const STATEMENT = /(?<=[;{}]\s+)(?:return\b|[\w.[\]]+ ?(?:[-+*]?= |\())[^;{}\n]*;/g
const ASSIGNMENT = /(?<=[;{}]\s+)[\w.[\]]+ = [^;{}\n]*;/g
const DECLARED_NAME = /[\w>] (\w+) ?[;:]/g

/** Most changes keep the text well formed, since only such inputs reach the later steps. */
export function mutate(source: string, random: Random) {
  const pick = <T>(items: T[]) => items[random(items.length)]
  let tokens: string[] = source.match(TOKEN) ?? ['']
  const positionsOf = (test: (token: string) => boolean) => tokens.flatMap((token, i) => (test(token) ? [i] : []))
  const anywhere = () => pick(positionsOf((token) => token.trim() !== '')) ?? 0

  function swapWithinFamily() {
    const family = pick(FAMILIES.filter((each) => tokens.some((token) => each.includes(token))))
    if (family === undefined) return
    tokens[pick(positionsOf((token) => family.includes(token)))] = ` ${pick(family)} `.replace(/^ (\w+) $/, '$1')
  }
  function swapTypeEverywhere() {
    const family = random(4) ? TYPES : RESOURCES
    const former = tokens[pick(positionsOf((token) => family.includes(token)))]
    const next = pick(family)
    tokens = tokens.map((token) => (token === former ? next : token))
  }
  function swapScalarEverywhere() {
    const former = new RegExp(`^${pick(['float', 'float', 'u?int'])}(?=(\\d(x\\d)?)?$)`)
    const next = pick(SCALARS)
    tokens = tokens.map((token) => token.replace(former, next))
  }
  function fill(pattern: string, wrapped: string) {
    const choices = { T: TYPES, N: NUMBERS, F: UNARY, G: BINARY, J: JUMPS, Q: QUALIFIERS, '@': OPERATORS, W: SWIZZLES }
    return pattern.replace(/\b[TNFGJQW]\b|[@$]/g, (key) => (key === '$' ? wrapped : pick(choices[key])))
  }
  function replaceMatch(pattern: RegExp, replace: (text: string) => string) {
    const text = tokens.join('')
    const match = pick([...text.matchAll(pattern)])
    if (match === undefined) return
    const changed = text.slice(0, match.index) + replace(match[0]) + text.slice(match.index + match[0].length)
    tokens = changed.match(TOKEN) ?? ['']
  }
  function wrapValue() {
    replaceMatch(random(2) ? WHOLE_VALUE : OPERAND, (value) => fill(pick(VALUE_PATTERNS), `(${value})`))
  }
  function wrapStatement() {
    replaceMatch(STATEMENT, (statement) => fill(pick(STATEMENT_PATTERNS), statement))
  }
  function reuseTarget() {
    replaceMatch(ASSIGNMENT, (statement) => `{ ${statement} ${fill(pick(TARGET_PATTERNS), statement.split(' =')[0])} }`)
  }
  function makeArray() {
    const [, name] = pick([...tokens.join('').matchAll(DECLARED_NAME)]) ?? []
    const first = tokens.indexOf(name)
    const length = 1 + random(3)
    tokens = tokens.map((token, i) => (token === name ? `${token}[${i === first ? length : random(length)}]` : token))
  }
  function swapNames() {
    const names = positionsOf((token) => /^[a-z_]\w*$/i.test(token))
    const at = random(names.length || 1)
    tokens[names[at]] = tokens[names[Math.max(0, at - random(40))]]
  }
  function replaceNumber() {
    const at = pick(positionsOf((token) => /^\d/.test(token)))
    const nearby = tokens.slice(Math.max(0, at - 60), at).filter((token) => /^[a-z_]\w*$/i.test(token))
    if (at !== undefined) tokens[at] = random(2) ? pick(NUMBERS) : `(${pick(TYPES)})${pick(nearby)}`
  }
  function qualify() {
    const at = pick(positionsOf((token) => TYPES.includes(token)))
    if (at !== undefined) tokens.splice(at, 0, pick(QUALIFIERS), ' ')
  }
  function changeLines() {
    const lines = tokens.join('').split('\n')
    const at = random(lines.length)
    const line = lines[at]
    const edits = [
      () => lines.splice(at, 1),
      () => lines.splice(Math.max(0, at + random(9) - 4), 0, line),
      () => lines.splice(at, 1, `for (int k = 0; k < ${random(4)}; k++) { ${line}\n ${pick(JUMPS)}; }`),
      () => lines.splice(at, 0, `${pick(JUMPS)};`),
    ]
    pick(edits)()
    tokens = lines.join('\n').match(TOKEN) ?? ['']
  }
  const changes = [
    swapWithinFamily,
    swapWithinFamily,
    swapWithinFamily,
    swapWithinFamily,
    swapTypeEverywhere,
    swapTypeEverywhere,
    swapScalarEverywhere,
    wrapValue,
    wrapValue,
    wrapValue,
    wrapStatement,
    wrapStatement,
    reuseTarget,
    makeArray,
    swapNames,
    replaceNumber,
    replaceNumber,
    qualify,
    changeLines,
    changeLines,
    () => tokens.splice(anywhere(), 1 + random(3)),
    () => tokens.splice(anywhere(), 0, pick(FRAGMENTS)),
  ]
  for (let left = 1 + random(2); left > 0; left--) pick(changes)()
  return tokens.join('')
}
