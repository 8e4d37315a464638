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
