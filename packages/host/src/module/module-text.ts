import type { CompileAllResult, CompiledEntryPoint } from '@unplugin-hlsl/core/api'
import { exportStatement, partsOf, type Part } from './exports.ts'
import { stringLiteral } from './literal.ts'
import { encodeWords, WORD_DECODER } from './words.ts'

/** Each value is a literal, or one annotated call on literals and names: the only form that all bundlers shake out. */
const PART_VALUES: Record<Part, (entryPoint: CompiledEntryPoint) => string> = {
  spirv: ({ spirv }) => `/*#__PURE__*/words(${stringLiteral(encodeWords(spirv))},${spirv.length})`,
  // Bundlers and engines both get through a string faster than through an object literal.
  reflection: ({ reflection }) => `/*#__PURE__*/JSON.parse(${stringLiteral(JSON.stringify(reflection))})`,
  wgsl: ({ wgsl = '' }) => stringLiteral(wgsl),
}

/** The JavaScript that an import of a shader stands for. It imports nothing. */
export function moduleText(result: CompileAllResult, withSpirv: boolean): string {
  const lines = withSpirv ? [WORD_DECODER] : []
  result.entryPoints.forEach((entryPoint, index) => {
    const parts = partsOf(entryPoint, withSpirv)
    for (const part of parts) lines.push(`const ${part}${index}=${PART_VALUES[part](entryPoint)}`)
    const properties = parts.filter((part) => part !== 'spirv').map((part) => `${part}:${part}${index}`)
    const object = `{${properties.join(',')}}`
    lines.push(`const shader${index}=${withSpirv ? `/*#__PURE__*/Object.assign(spirv${index},${object})` : object}`)
  })
  lines.push(exportStatement(result, withSpirv), '')
  return lines.join('\n')
}
