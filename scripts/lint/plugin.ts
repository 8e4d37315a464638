/** The linter's rule for `allowed-imports.ts`. */
import { dirname, relative, resolve, sep } from 'node:path'
import { ALLOWED_IMPORTS, type Rights } from './allowed-imports.ts'

interface ImportNode {
  readonly source?: { readonly value?: unknown } | null
  readonly importKind?: string
  readonly exportKind?: string
}

interface RuleContext {
  readonly filename: string
  report(problem: { message: string; node: ImportNode }): void
}

const PACKAGES = resolve(import.meta.dirname, '../../packages')
const ROWS = Object.keys(ALLOWED_IMPORTS)
const NO_RIGHTS: Rights = { folders: [] }

/** The row that covers a file, or else its own folder, which then has no rights. */
function rowOf(file: string): string {
  const parts = relative(PACKAGES, file)
    .split(sep)
    .filter((part) => part !== 'src' && part !== '..')
  const enclosing = parts.map((_, index) => parts.slice(0, parts.length - index).join('/'))
  return enclosing.find((path) => ROWS.includes(path)) ?? parts.slice(0, -1).join('/')
}

function namesPackage(specifier: string, name: string): boolean {
  return specifier === name || specifier.startsWith(name.endsWith(':') ? name : `${name}/`)
}

export function faultOfImport(file: string, specifier: string, isTypeOnly: boolean): string | undefined {
  const row = rowOf(file)
  const { folders, packages = [], types = [] } = ALLOWED_IMPORTS[row] ?? NO_RIGHTS
  if (!specifier.startsWith('.')) {
    const allowed = isTypeOnly ? [...packages, ...types] : packages
    return allowed.some((name) => namesPackage(specifier, name)) ? undefined : `${row} may not import ${specifier}`
  }
  const imported = rowOf(resolve(dirname(file), specifier))
  if (imported === row) return undefined
  if (!folders.includes(imported)) return `${row} may not import ${imported}`
  const standsAbove = ROWS.includes(imported) && ROWS.indexOf(imported) < ROWS.indexOf(row)
  return standsAbove ? undefined : `${imported} must have a row above that of ${row}`
}

function create(context: RuleContext): Record<string, (node: ImportNode) => void> {
  function visit(node: ImportNode): void {
    const specifier = node.source?.value
    if (typeof specifier !== 'string') return
    const fault = faultOfImport(context.filename, specifier, (node.importKind ?? node.exportKind) === 'type')
    if (fault !== undefined) context.report({ message: `${fault}: see scripts/lint/allowed-imports.ts`, node })
  }
  return {
    ImportDeclaration: visit,
    ImportExpression: visit,
    ExportNamedDeclaration: visit,
    ExportAllDeclaration: visit,
  }
}

export default { meta: { name: 'layout' }, rules: { 'allowed-imports': { create } } }
