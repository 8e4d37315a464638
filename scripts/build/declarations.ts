import { posix } from 'node:path'
import ts from 'typescript'
import { ENTRIES, sourceOf } from './entries.ts'

const OWN_SPECIFIER = /(?<=(?:from |import\()['"])(?:\.[^'"]*\.ts|@unplugin-hlsl\/[^'"]*)(?=['"])/g

/** An entry's declarations sit beside its code, and the rest under `types/PACKAGE/`. */
function outputOf(source: string): string {
  const entry = ENTRIES.find((candidate) => candidate.source === source && candidate.typed)
  return entry?.output ?? source.replace(/^packages\/([\w-]+)\/src\/(.*)\.ts$/, 'types/$1/$2.js')
}

/** The declaration files that the entries need, by their names in `dist`. Checking the types is left to `tsc`. */
export function declarations(): Map<string, string> {
  const files = new Map<string, string>()
  const sources = new Set(ENTRIES.filter(({ typed }) => typed).map(({ source }) => source))
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile)
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, '.')
  const emitOnly = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true }
  // TypeScript writes nothing for a file that it reaches only through another package's name.
  const roots = ts.sys.readDirectory('packages', ['.ts'], ['**/node_modules', '**/*.test.ts'])
  const program = ts.createProgram(roots, { ...options, ...emitOnly })
  for (const source of sources) {
    const file = program.getSourceFile(source)
    let outputText = ''
    if (file === undefined || program.emit(file, (_, text) => (outputText = text)).emitSkipped) {
      throw new Error(`TypeScript wrote no declarations for ${source}`)
    }
    const output = outputOf(source)
    const text = outputText.replace(OWN_SPECIFIER, (specifier) => {
      const imported = specifier.startsWith('.') ? posix.join(posix.dirname(source), specifier) : sourceOf(specifier)
      sources.add(imported)
      return posix.relative(posix.dirname(output), outputOf(imported)).replace(/^(?!\.)/, './')
    })
    files.set(output.replace(/\.js$/, '.d.ts'), text)
  }
  return files
}
