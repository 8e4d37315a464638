/** What each name in the token stream stands for. The checker has the last word, where it came to the name. */
import type { Position } from '../../diagnostics/span.ts'
import { Token } from '../../front/1-preprocess/token.ts'
import type { Declaration, Name } from '../../front/2-parse/syntax.ts'
import { contentsOf } from '../../front/3-check/expressions/coerce.ts'
import type { Expression } from '../../front/3-check/tree.ts'
import { isIntrinsic } from '../../hlsl/builtins/index.ts'
import { builtinNameKind } from '../../hlsl/types/names.ts'
import type { Type } from '../../hlsl/types/types.ts'
import { lastPartOf } from '../read/check.ts'
import type { Unit } from '../unit.ts'
import { type Definition, type DefinitionTest, isFunction, isType } from './regions.ts'

/** What the language itself declares. */
export interface Builtin {
  readonly kind: 'intrinsic' | 'builtinMethod' | 'builtinType' | 'builtinMember' | 'builtinConstant'
  readonly name: string
  /** What this use of it came to. */
  readonly use?: Expression
}

export type References = Map<Position, Definition | Builtin>

type Role = 'value' | 'type' | 'callee' | 'member' | 'keyword'

/** The role of a name, by the key under which the syntax tree holds it. */
const ROLES: Record<string, Role | undefined> = {
  base: 'type',
  bases: 'type',
  qualifier: 'type',
  callee: 'callee',
  profile: 'keyword',
}

const isValue: DefinitionTest = (definition) => !isType(definition)

/** Each is tried in turn. */
const FITS: Record<Exclude<Role, 'member'>, DefinitionTest[]> = {
  value: [isValue, isType],
  type: [isType],
  callee: [isFunction, isType, isValue],
  keyword: [],
}

export function findReferences(unit: Unit): References {
  const references: References = new Map()
  forEachName(unit.parsed.declarations, (name, role) => {
    const at = lastPartOf(name)
    const target = name.text === unit.stream.runs.textAt(at) ? resolveName(unit, name, at, role) : undefined
    if (target !== undefined) references.set(at, target)
  })
  for (const definition of unit.definitions.all) {
    if (definition.name === unit.stream.runs.textAt(definition.at)) references.set(definition.at, definition)
  }
  return references
}

/** It goes by the shape of the data, so that new syntax needs no line here. A long chain would overflow a recursion. */
function forEachName(declarations: Declaration[], visit: (name: Name, role: Role) => void): void {
  const waiting: [object, Role][] = [[declarations, 'value']]
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    const [node, role] = next
    const kind = 'kind' in node ? node.kind : undefined
    if (kind === 'unparsed') continue
    if (kind === 'name') visit(node as Name, role)
    for (const [key, child] of Object.entries(node)) {
      if (typeof child !== 'object' || child === null) continue
      waiting.push([child, Array.isArray(node) ? role : roleOf(key, kind)])
    }
  }
}

function roleOf(key: string, parentKind: unknown): Role {
  if (key !== 'name') return ROLES[key] ?? 'value'
  // Any other `name` is a declaration's own, or that of an effect's state.
  return parentKind === 'member' ? 'member' : parentKind === 'using' ? 'value' : 'keyword'
}

function resolveName(unit: Unit, name: Name, at: Position, role: Role): Definition | Builtin | undefined {
  const { definitions } = unit
  const { text } = name
  const use = unit.named[at]
  const declared = definitions.byStart.get(declarationOf(use) ?? -1)
  if (declared?.name === text) return declared
  const isMember = role === 'member'
  if (use?.kind === 'builtinCall') return { kind: isMember ? 'builtinMethod' : 'intrinsic', name: text, use }
  if (isMember) {
    const owner = typeBefore(unit, name.start - 1)
    if (owner?.kind === 'object') return { kind: 'builtinMethod', name: text }
    const member =
      owner?.kind === 'struct' ? definitions.records.get(owner.start)?.member(text, at, isValue) : undefined
    return member?.at(-1) ?? (use && { kind: 'builtinMember', name: text, use })
  }
  for (const fits of FITS[role]) {
    const found = definitions.resolve(name, fits).at(-1)
    if (found !== undefined) return found
    if (fits === isFunction && isIntrinsic(text)) return { kind: 'intrinsic', name: text }
  }
  if (use?.kind === 'constant' && role === 'value') return { kind: 'builtinConstant', name: text, use }
  return role !== 'keyword' && builtinNameKind(text) !== undefined ? { kind: 'builtinType', name: text } : undefined
}

function declarationOf(use: Expression | undefined): Position | undefined {
  if (use?.kind === 'variable') return use.variable.start
  if (use?.kind === 'field') return use.field.start
  return use?.kind === 'call' ? use.callee.start : undefined
}

/** The type whose members the dot at `dot` reaches. */
export function typeBefore({ stream, endingAt }: Unit, dot: Position): Type | undefined {
  let end = dot - 1
  // Parentheses leave no node of their own.
  while (endingAt[end] === undefined && stream.kinds[end] === Token.RightParen && isGrouping(stream.kinds, end)) end--
  const object = endingAt[end]
  return object && contentsOf(object).type
}

/** Not so for the parentheses of a call. */
function isGrouping(kinds: Uint8Array, close: Position): boolean {
  let open = close
  for (let depth = 0; open > 0; open--) {
    if (kinds[open] === Token.RightParen) depth++
    else if (kinds[open] === Token.LeftParen && --depth === 0) break
  }
  return kinds[open - 1] !== Token.Identifier
}
