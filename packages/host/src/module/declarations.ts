import type { CompileAllResult } from '@unplugin-hlsl/core/api'
import { exportStatement, partsOf } from './exports.ts'
import { stringLiteral } from './literal.ts'

const OPTIONAL_IN_REFLECTION = ['pushConstants', 'workgroupSize', 'webgpu']

/** The body of a shader's declaration file: its exports, with each reflection as a literal type. */
export function declarationsText(result: CompileAllResult, withSpirv: boolean): string {
  const lines: string[] = []
  result.entryPoints.forEach((entryPoint, index) => {
    const reflection = literalType(entryPoint.reflection, '', OPTIONAL_IN_REFLECTION)
    const types = { spirv: 'Uint32Array', reflection, wgsl: 'string' }
    const parts = partsOf(entryPoint, withSpirv)
    for (const part of parts) lines.push(`declare const ${part}${index}: ${types[part]}`)
    const properties = parts.filter((part) => part !== 'spirv').map((part) => `${part}: typeof ${part}${index}`)
    lines.push(
      `declare const shader${index}: ${withSpirv ? `typeof spirv${index} & ` : ''}{ ${properties.join('; ')} }`,
    )
  })
  lines.push(exportStatement(result, withSpirv), '')
  return lines.join('\n')
}

/** Of `optionalKeys`, those that the value lacks are declared undefined, so that code can still ask for them. */
function literalType(value: unknown, indent: string, optionalKeys: string[] = []): string {
  if (typeof value === 'string') return stringLiteral(value)
  if (typeof value !== 'object' || value === null) return Number.isFinite(Number(value)) ? String(value) : 'number'
  const inner = `${indent}  `
  if (Array.isArray(value)) {
    if (value.every((item) => typeof item !== 'object'))
      return `[${value.map((item) => literalType(item, '')).join(', ')}]`
    const keys = [...new Set(value.flatMap((item) => Object.keys(item)))]
    return `[\n${value.map((item) => `${inner}${literalType(item, inner, keys)},\n`).join('')}${indent}]`
  }
  const present = Object.entries(value).filter(([, item]) => item !== undefined)
  const absent = optionalKeys.filter((key) => !present.some(([presentKey]) => presentKey === key))
  const members = [
    ...present.map(([key, item]) => `${key}: ${literalType(item, inner)}`),
    ...absent.map((key) => `${key}?: undefined`),
  ]
  return `{\n${members.map((member) => `${inner}${member}\n`).join('')}${indent}}`
}
