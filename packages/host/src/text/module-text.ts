import type { CompiledModule, Variant } from './compiled-file.ts'
import { Definitions } from './definitions.ts'
import { type Exports, exportsOf, exportStatement, type Notation } from './exports.ts'
import { fitsJson, objectLiteral, stringLiteral, valueLiteral } from './literal.ts'
import { sourceMapsLiteral } from './source-maps.ts'
import { ONCE, VARIANT_LOOK_UP, variantKey } from './variant-look-up.ts'
import { encodeWords, WORD_DECODER } from './words.ts'

/** The JavaScript that an import of a shader stands for. It imports nothing. */
export function moduleText({ plain, variants }: CompiledModule): string {
  const writer = new ModuleWriter()
  const exports: Exports = plain === undefined ? new Map() : exportsOf(plain, writer.eager)
  if (variants !== undefined) exports.set('variants', writer.writeVariants(variants))
  return [...writer.helpers, ...writer.definitions.lines, exportStatement(exports), ''].join('\n')
}

/** The export statement is a module's last line. */
export function exportsStart(code: string): number {
  return code.lastIndexOf('\nexport {') + 1
}

/** The local name of each export of a module's text. */
export function exportedLocals(code: string): Exports {
  const pairs = code.slice(exportsStart(code)).matchAll(/(\w+) as (\w+)/g)
  return new Map(Array.from(pairs, ([, local, name]) => [name, local]))
}

/** For a host that cannot load an ES module. */
export function asCommonJs(code: string): string {
  const assignments = Array.from(exportedLocals(code), ([name, local]) => `exports.${name}=${local}\n`)
  return `${code.slice(0, exportsStart(code))}Object.defineProperty(exports,'__esModule',{value:true})\n${assignments.join('')}`
}

/** Each value is a literal, or one annotated call on literals and names: the only form that all bundlers shake out. */
class ModuleWriter {
  readonly helpers = new Set<string>()
  readonly definitions = new Definitions((name, value) => `const ${name}=${value}`)
  readonly eager = this.notation((prefix, value, owner) => this.definitions.name(prefix, value, owner))

  /** An app uses few of its variants, so nothing of one is decoded until it is looked up. */
  private readonly lazy = this.notation((prefix, value, owner) => `${this.defer(prefix, value, owner)}()`)

  writeVariants(variants: Variant[]): string {
    const table = variants.map(({ macros, file }) => {
      return [variantKey(macros), this.defer('variant', objectLiteral(exportsOf(file, this.lazy)))] as const
    })
    const names = [...new Set(variants.flatMap(({ macros }) => Object.keys(macros)))]
    this.helpers.add(VARIANT_LOOK_UP)
    return this.definitions.name('variants', `/*#__PURE__*/lookUp(${valueLiteral(names)},${objectLiteral(table)})`)
  }

  private defer(prefix: string, value: string, owner?: string): string {
    this.helpers.add(ONCE)
    return this.definitions.name(prefix, `/*#__PURE__*/once(function(){return ${value}})`, owner)
  }

  private notation(define: Definitions['name']): Notation {
    const text = (value: string): string => this.definitions.name('text', stringLiteral(value))
    return {
      define,
      text,
      data(value) {
        // Bundlers and engines both get through a string faster than through an object literal.
        const isWorthParsing = typeof value === 'object' && fitsJson(value)
        return isWorthParsing ? `/*#__PURE__*/JSON.parse(${text(JSON.stringify(value))})` : valueLiteral(value)
      },
      words: (spirv, otherParts) => {
        this.helpers.add(WORD_DECODER)
        return define('spirv', `/*#__PURE__*/words(${text(encodeWords(spirv))},${spirv.length})`, otherParts)
      },
      sourceMaps: (maps) => define('sourceMaps', sourceMapsLiteral(maps, text)),
      attach: (base, properties) => `/*#__PURE__*/Object.assign(${base},${properties})`,
    }
  }
}
