/** Collects what the syntax tree declares, and where each name can be seen. */
import { lastAtOrBefore } from '../../diagnostics/source-file.ts'
import type { Position, Span } from '../../diagnostics/span.ts'
import type { TokenStream } from '../../front/1-preprocess/token-stream.ts'
import { Token } from '../../front/1-preprocess/token.ts'
import { simpleName } from '../../front/2-parse/names.ts'
import type * as syntax from '../../front/2-parse/syntax.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { lastPartOf } from '../read/check.ts'
import type { Parsed } from '../read/parse.ts'
import { type Definition, type DefinitionTest, isType, Region } from './regions.ts'

type Node = syntax.Declaration | syntax.Statement | syntax.Expression | undefined

export class Definitions {
  readonly all: Definition[] = []
  readonly outline: Definition[] = []
  /** By the start of the name with its qualifiers, which is how the checker knows a declaration. */
  readonly byStart = new Map<Position, Definition>()
  /** The members of each struct, by the start that the checker gives its type. */
  readonly records = new Map<Position, Region>()
  readonly global = new Region('namespace')
  /** Where the innermost region changes, in order. */
  private readonly changes: { from: Position; region: Region }[] = [{ from: -1, region: this.global }]
  private readonly stream: TokenStream
  private readonly openBraces: Parsed['openBraces']
  /** By a function's region and name, then by the spelling of its parameters' types. */
  private readonly signatures = new Map<Definition[], Map<string, Definition>>()
  private region = this.global
  /** Where declarations go. A template's parameters have a region, but its subject belongs to the one around it. */
  private home = this.global
  private siblings = this.outline

  constructor(stream: TokenStream, { declarations, openBraces }: Parsed) {
    this.stream = stream
    this.openBraces = openBraces
    for (const declaration of declarations) this.visit(declaration)
    this.changes.sort((a, b) => a.from - b.from)
  }

  /** For the token at `position`, or for text that is typed just before it. */
  regionAt(position: Position): Region {
    return this.changes[lastAtOrBefore(this.changes, position, ({ from }) => from)].region
  }

  /** What a name may stand for, going by its spelling and its place. */
  resolve(name: syntax.Name, fits: DefinitionTest, region = this.regionAt(name.start)): Definition[] {
    if (name.qualifier === undefined) return region.find(name.text, name.start, fits)
    return this.qualifyingRegion(name, region)?.member(name.text, name.start, fits) ?? []
  }

  private qualifyingRegion({ qualifier }: syntax.Name, region: Region): Region | undefined {
    if (qualifier === undefined) return undefined
    return qualifier === 'global' ? this.global : this.membersOf(qualifier, region)
  }

  private membersOf(name: syntax.Name, region = this.region): Region | undefined {
    return this.resolve(name, isType, region).at(-1)?.members
  }

  private visit(node: Node): void {
    switch (node?.kind) {
      case 'variables':
      case 'typedef':
        return this.visitDeclarators(node)
      case 'function':
        return this.visitFunction(node)
      case 'bufferBlock':
        return this.visitBuffer(node)
      case 'namespace':
        return this.visitNamespace(node)
      case 'using':
        return this.visitUsing(node)
      case 'template':
        return this.visitTemplate(node)
      case 'block':
        return this.visitBlock(node, node.statements)
      case 'if':
        return this.visitBlock(node, [node.condition, node.whenTrue, node.whenFalse])
      case 'loop':
        return this.visitBlock(node, [node.initializer, node.condition, node.body])
      case 'switch':
        return this.visitBlock(node, [node.selector, ...node.cases.flatMap(({ statements }) => statements)])
    }
  }

  private visitBlock(span: Span, nodes: Node[]): void {
    this.within(span, new Region('block', this.region), [], () => nodes.forEach((node) => this.visit(node)))
  }

  private within(span: Span, region: Region, siblings: Definition[], work: () => void): void {
    const outer = { region: this.region, home: this.home, siblings: this.siblings }
    this.changes.push({ from: span.start + 1, region })
    Object.assign(this, { region, home: region, siblings })
    work()
    Object.assign(this, outer)
    // What is typed after a body that was never closed still belongs to it.
    const last = this.stream.kinds[span.end]
    const hasOpenBrace = (this.openBraces.get(span.end) ?? -1) >= span.start
    const isClosed = !hasOpenBrace && (last === Token.RightBrace || last === Token.Semicolon)
    this.changes.push({ from: span.end + (isClosed ? 1 : 2), region: this.region })
  }

  private define(kind: Definition['kind'], name: syntax.Name, extent: Span, heading: Span[]): Definition {
    const home = this.qualifyingRegion(name, this.region) ?? this.home
    const at = lastPartOf(name)
    const definition: Definition = {
      kind,
      name: name.text,
      at,
      extent,
      heading,
      home,
      redeclarations: [],
      children: [],
    }
    definition.redeclarations.push(definition)
    if (name.text === '') return definition
    // No expression can name a constant buffer.
    if (kind !== 'buffer') home.add(definition)
    this.all.push(definition)
    this.siblings.push(definition)
    this.byStart.set(name.start, definition)
    return definition
  }

  /** Joins a definition to an earlier one of its name and kind, and gives that. */
  private redeclare(definition: Definition): Definition | undefined {
    const earlier = definition.home.names.get(definition.name)?.find(({ kind }) => kind === definition.kind)
    return earlier === undefined || earlier === definition ? undefined : join(earlier, definition)
  }

  private visitDeclarators(node: syntax.VariablesSyntax | syntax.TypedefSyntax): void {
    const { type, declarators } = node
    const members = this.visitType(type, node)
    if (declarators.length === 0) return
    const isField = this.home.kind === 'record' && !(type.modifiers & Modifier.Static)
    const kind = node.kind === 'typedef' ? 'typedef' : isField ? 'field' : 'variable'
    const isAlias = declarators[0].start < type.start
    const typeTokens = this.upToBrace({ start: node.start, end: declarators[0].start - 1 })
    declarators.forEach((declarator, index) => {
      const end = index + 1 < declarators.length ? declarators[index + 1].start - 1 : node.end
      const isConstant = (type.modifiers & Modifier.Const) !== 0
      const hidesValue = declarator.initializer !== undefined && !isConstant
      const own = { start: declarator.start, end: hidesValue ? this.beforeEqual(declarator.start, end) : end }
      const extent = { start: node.start, end }
      const definition = this.define(kind, declarator.name, extent, isAlias ? [node] : [typeTokens, own])
      definition.isConstant = isConstant
      if (kind === 'typedef') definition.members = members
      if (declarator.name.qualifier !== undefined) this.redeclare(definition)
    })
  }

  /** Gives the members of the type, if it has any. */
  private visitType({ base }: syntax.TypeSyntax, extent: Span): Region | undefined {
    if (base.kind === 'name') return this.membersOf(base)
    const name = base.name ?? simpleName('', base.start)
    const definition = this.define(base.kind, name, extent, [this.upToBrace(base)])
    const members = this.redeclare(definition)?.members ?? new Region('record', this.region)
    definition.members = members
    this.records.set(name.start, members)
    const { home } = this
    if (base.kind === 'struct') {
      members.imports.push(...base.bases.flatMap((each) => this.membersOf(each) ?? []))
      this.within(base, members, definition.children, () => base.members?.forEach((member) => this.visit(member)))
    } else {
      this.within(base, members, definition.children, () => {
        for (const { name: own, value } of base.enumerators) {
          const extent = { start: own.start, end: (value ?? own).end }
          const enumerator = this.define('enumerator', own, extent, [extent])
          if (!base.isScoped) home.add(enumerator)
        }
      })
    }
    return members
  }

  private visitFunction(node: syntax.FunctionSyntax): void {
    const { name, body, parameters } = node
    const owner = this.qualifyingRegion(name, this.region)
    const kind = (owner ?? this.home).kind === 'record' ? 'method' : 'function'
    const heading = { start: node.returnType.start, end: body === undefined ? node.end : body.start - 1 }
    const definition = this.define(kind, name, node, [heading])
    definition.parameters = parameters
    this.joinBySignature(definition, parameters)
    const region = new Region('block', this.region)
    if (owner !== undefined) region.imports.push(owner)
    this.within({ start: name.end, end: node.end }, region, [], () => {
      for (const parameter of parameters) this.define('parameter', parameter.declarator.name, parameter, [parameter])
      if (body?.kind === 'block') this.visit(body)
    })
  }

  private joinBySignature(definition: Definition, parameters: syntax.ParameterSyntax[]): void {
    const overloads = definition.home.names.get(definition.name)
    if (overloads === undefined) return
    const spelling = parameters
      .map(({ type: { base } }) => this.stream.textsBetween(base.start, base.end + 1).join(' '))
      .join()
    const known = this.signatures.get(overloads) ?? new Map<string, Definition>()
    this.signatures.set(overloads, known)
    const earlier = known.get(spelling)
    if (earlier === undefined) known.set(spelling, definition)
    else join(earlier, definition)
  }

  private visitBuffer(node: syntax.BufferBlockSyntax): void {
    const { siblings } = this
    if (node.name !== undefined) this.siblings = this.define('buffer', node.name, node, [this.upToBrace(node)]).children
    for (const member of node.members) this.visit(member)
    this.siblings = siblings
  }

  private visitNamespace(node: syntax.NamespaceSyntax): void {
    const visitMembers = (): void => node.members.forEach((member) => this.visit(member))
    if (node.name === undefined) return visitMembers()
    const definition = this.define('namespace', node.name, node, [this.upToBrace(node)])
    definition.members = this.redeclare(definition)?.members ?? new Region('namespace', this.region)
    this.within(node, definition.members, definition.children, visitMembers)
  }

  private visitUsing(node: syntax.UsingSyntax): void {
    const { name, alias, isNamespace } = node
    const members = this.membersOf(name)
    if (alias !== undefined) this.define('namespace', alias, node, [node]).members = members
    else if (!isNamespace) for (const each of this.resolve(name, () => true, this.region)) this.home.add(each)
    else if (members !== undefined) this.home.imports.push(members)
  }

  private visitTemplate(node: syntax.TemplateSyntax): void {
    const { home, siblings } = this
    this.within(node, new Region('block', this.region), [], () => {
      for (const parameter of node.parameters) {
        const at = this.beforeEqual(parameter.start, parameter.end)
        const kind = parameter.valueType === undefined ? 'typeParameter' : 'parameter'
        this.define(kind, simpleName(parameter.name, at), parameter, [parameter])
      }
      Object.assign(this, { home, siblings })
      this.visit(node.declaration)
    })
  }

  private beforeEqual(start: Position, end: Position): Position {
    const offset = this.stream.kinds.subarray(start, end + 1).indexOf(Token.Equal)
    return offset < 0 ? end : start + offset - 1
  }

  private upToBrace({ start, end }: Span): Span {
    const offset = this.stream.kinds.subarray(start, end + 1).indexOf(Token.LeftBrace)
    return { start, end: offset < 0 ? end : start + offset - 1 }
  }
}

function join(earlier: Definition, later: Definition): Definition {
  earlier.redeclarations.push(later)
  later.redeclarations = earlier.redeclarations
  return earlier
}
