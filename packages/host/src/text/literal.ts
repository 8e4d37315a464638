/** Also what would end an inline `<script>`, and the line separators that old parsers refuse in a string. */
const NEEDS_ESCAPE = /['\\\p{Control}\p{Surrogate}\u2028\u2029]|<(?=[/!])/gu
const SHORT_ESCAPES: Record<string, string> = { "'": "\\'", '\\': '\\\\', '\n': '\\n' }

/** A JavaScript or TypeScript string literal. It has single quotes because most texts here are JSON. */
export function stringLiteral(text: string): string {
  return `'${text.replace(NEEDS_ESCAPE, escape)}'`
}

function escape(character: string): string {
  return SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}

/** A plain `__proto__` would set the object's prototype. */
export function propertyName(key: string): string {
  if (key === '__proto__') return "['__proto__']"
  return /^[A-Za-z_]\w*$/.test(key) ? key : stringLiteral(key)
}

/** An object, or its type, from values that are already written. */
export function objectLiteral(properties: Iterable<readonly [string, string]>): string {
  return `{${Array.from(properties, ([key, value]) => `${propertyName(key)}:${value}`).join(',')}}`
}

/** JSON would make `null` of infinity and NaN, and `0` of `-0`. */
export function fitsJson(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0)
  if (typeof value !== 'object') return true
  if (Array.isArray(value)) return value.every(fitsJson)
  for (const key in value) if (!fitsJson(value[key as keyof object])) return false
  return true
}

export function valueLiteral(value: unknown): string {
  if (typeof value === 'string') return stringLiteral(value)
  if (Array.isArray(value)) return `[${value.map(valueLiteral).join(',')}]`
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value)
  const present = Object.entries(value).filter(([, item]) => item !== undefined)
  return objectLiteral(present.map(([key, item]) => [key, valueLiteral(item)]))
}
