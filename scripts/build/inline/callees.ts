/**
 * Finds the one function that a call must reach. The script is taken to declare each class once, and to be all the
 * code that touches its classes.
 */
import ts from 'typescript'
import { type Bindings, nodesIn, targetsOf } from './bindings.ts'

export type Callee = (ts.FunctionDeclaration | ts.MethodDeclaration) & { readonly body: ts.Block }

const BUILTIN_CLASSES = [
  Array,
  BigInt,
  DataView,
  Error,
  Function,
  Map,
  Number,
  Object,
  RegExp,
  Set,
  String,
  TextEncoder,
]

/** What the objects of the language have. A script's own method of such a name may not be the one that is called. */
function builtinNames(): Set<string> {
  const classes = [...BUILTIN_CLASSES, Object.getPrototypeOf(Uint8Array)]
  const generator = Object.getPrototypeOf(function* () {}).prototype
  const owners = [Math, JSON, generator, ...classes, ...classes.map(({ prototype }) => prototype)]
  return new Set(owners.flatMap((owner) => Object.getOwnPropertyNames(owner)))
}

export class Callees {
  private readonly bindings: Bindings
  private readonly builtins = builtinNames()
  /** By name, each member, property and assignment that gives an object something of that name. */
  private readonly definitions = new Map<string, ts.Node[]>()

  constructor(bindings: Bindings) {
    this.bindings = bindings
    for (const node of nodesIn(bindings.file)) {
      if (ts.isClassElement(node) || ts.isObjectLiteralElement(node)) this.define(node.name, node)
      for (const target of targetsOf(node)) if (ts.isPropertyAccessExpression(target)) this.define(target.name, target)
    }
  }

  private define(name: ts.PropertyName | undefined, node: ts.Node): void {
    if (name === undefined || ts.isComputedPropertyName(name)) return
    const known = this.definitions.get(name.text)
    if (known === undefined) this.definitions.set(name.text, [node])
    else known.push(node)
  }

  of(call: ts.CallExpression): Callee | undefined {
    const { expression } = call
    if (ts.isOptionalChain(call)) return undefined
    if (ts.isIdentifier(expression)) return this.functionNamed(expression)
    if (!ts.isPropertyAccessExpression(expression)) return undefined
    const { kind } = expression.expression
    if (kind === ts.SyntaxKind.SuperKeyword) return undefined
    const name = expression.name.text
    return (kind === ts.SyntaxKind.ThisKeyword ? this.ownMethod(name, call) : undefined) ?? this.onlyMethod(name)
  }

  private functionNamed(name: ts.Identifier): Callee | undefined {
    const declaration = this.bindings.variableOf(name)?.valueDeclaration
    const isFunction = declaration !== undefined && ts.isFunctionDeclaration(declaration)
    return isFunction && this.bindings.isFixed(name) ? (declaration as Callee) : undefined
  }

  private onlyMethod(name: string): Callee | undefined {
    const [definition, ...others] = this.definitions.get(name) ?? []
    const isOnly = definition !== undefined && others.length === 0 && !this.builtins.has(name)
    return isOnly && isInstanceMethod(definition) ? definition : undefined
  }

  /** A method of the class around the call, unless a derived class or an assignment might replace it. */
  private ownMethod(name: string, call: ts.Node): Callee | undefined {
    const caller = ts.findAncestor(call, bindsThis)
    if (caller === undefined || !(isInstanceMethod(caller) || ts.isConstructorDeclaration(caller))) return undefined
    const definitions = this.definitions.get(name) ?? []
    const [own, ...alike] = definitions.filter(({ parent }) => parent === caller.parent)
    const mayReplace = (node: ts.Node): boolean =>
      ts.isPropertyAccessExpression(node) || (ts.isClassLike(node.parent) && node.parent.heritageClauses !== undefined)
    const isFinal = alike.length === 0 && !definitions.some((node) => node !== own && mayReplace(node))
    return own !== undefined && isInstanceMethod(own) && isFinal ? own : undefined
  }
}

function bindsThis(node: ts.Node): boolean {
  return ts.isClassLike(node) || (ts.isFunctionLike(node) && !ts.isArrowFunction(node))
}

function isInstanceMethod(node: ts.Node): node is ts.MethodDeclaration & Callee {
  if (!ts.isMethodDeclaration(node) || !ts.isClassLike(node.parent)) return false
  return (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Static) === 0
}
