import type { SourceMap, SourceMaps } from '@unplugin-hlsl/core/api'
import { objectLiteral, valueLiteral } from './literal.ts'

/** `text` names a string, so that all the entry points and variants of a module share one copy of each file. */
export function sourceMapsLiteral({ label, ...maps }: SourceMaps, text: (value: string) => string): string {
  const mapLiteral = ({ sourcesContent, ...rest }: SourceMap): string =>
    objectLiteral([
      ...Object.entries(rest).map(([key, value]) => [key, valueLiteral(value)] as const),
      ['sourcesContent', `[${sourcesContent.map(text).join(',')}]`],
    ])
  const languages = Object.entries(maps).map(([language, map]) => [language, mapLiteral(map)] as const)
  return objectLiteral([['label', valueLiteral(label)], ...languages])
}
