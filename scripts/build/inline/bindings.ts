import ts from 'typescript'

/** With the root. */
export function nodesIn(root: ts.Node): ts.Node[] {
  const nodes = [root]
  for (const node of nodes) ts.forEachChild(node, (child) => void nodes.push(child))
  return nodes
}

/** Whether an identifier stands for a variable, and not for a property. */
export function isVariableName(node: ts.Node): node is ts.Identifier {
  if (!ts.isIdentifier(node)) return false
  const { parent } = node
  if (ts.isPropertyAccessExpression(parent) || ts.isPropertyAssignment(parent)) return parent.name !== node
  return !ts.isBindingElement(parent) || parent.propertyName !== node
}

/** The variables and properties that a node itself assigns to. */
export function targetsOf(node: ts.Node): ts.Node[] {
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) {
    const { PlusPlusToken, MinusMinusToken } = ts.SyntaxKind
    return node.operator === PlusPlusToken || node.operator === MinusMinusToken ? targetsIn(node.operand) : []
  }
  if (ts.isForInStatement(node) || ts.isForOfStatement(node)) {
    return ts.isVariableDeclarationList(node.initializer) ? [] : targetsIn(node.initializer)
  }
  if (!ts.isBinaryExpression(node)) return []
  const { kind } = node.operatorToken
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment ? targetsIn(node.left) : []
}

/** In a pattern, it errs towards too many. */
function targetsIn(target: ts.Node): ts.Node[] {
  if (isVariableName(target) || ts.isPropertyAccessExpression(target)) return [target]
  const targets: ts.Node[] = []
  if (!ts.isElementAccessExpression(target)) ts.forEachChild(target, (child) => void targets.push(...targetsIn(child)))
  return targets
}

/** A parsed script, and what each name in it stands for. */
export class Bindings {
  readonly file: ts.SourceFile
  private readonly checker: ts.TypeChecker
  private readonly assigned: ReadonlySet<ts.Symbol | undefined>

  constructor(script: string) {
    const file = ts.createSourceFile('script.ts', script, ts.ScriptTarget.Latest, true)
    const options = { noLib: true, types: [], strict: true }
    const host = { ...ts.createCompilerHost(options), getSourceFile: () => file }
    this.file = file
    this.checker = ts.createProgram([file.fileName], options, host).getTypeChecker()
    const targets = nodesIn(file).flatMap(targetsOf)
    this.assigned = new Set(targets.filter(ts.isIdentifier).map((name) => this.variableOf(name)))
  }

  /** Undefined for a global. */
  variableOf(name: ts.Identifier, place: ts.Node = name): ts.Symbol | undefined {
    return this.checker.resolveName(name.text, place, ts.SymbolFlags.Value, false)
  }

  /** Whether it holds the value of its declaration for good. */
  isFixed(name: ts.Identifier): boolean {
    const variable = this.variableOf(name)
    return variable?.declarations?.length === 1 && !this.assigned.has(variable)
  }
}
