import ts from 'typescript'
import { type Bindings, isVariableName } from './bindings.ts'
import type { Callee } from './callees.ts'
import { endsInReturn, meansTheSameAt } from './fitness.ts'

const { factory } = ts

export type ChosenCalls = ReadonlyMap<ts.Node, Callee>

/** What stands for `this`, and for the variables, of one inlined call. */
type Substitutes = Map<ts.Symbol | 'this' | undefined, ts.Expression>

export const TEMPORARY_PREFIX = '$inlined'

function temporary(index: number): ts.Identifier {
  return factory.createIdentifier(`${TEMPORARY_PREFIX}${index}`)
}

/** The leading zero keeps a result such as `a.b` from giving a receiver to a call of it. */
function sequence(steps: ts.Expression[], result: ts.Expression): ts.Expression {
  const all = [...steps, result].reduce(factory.createComma, factory.createNumericLiteral(0))
  return factory.createParenthesizedExpression(all)
}

/** Rewrites the code of one function, with each chosen call replaced by its callee's body as an expression. */
export class Expansion {
  private readonly chosen: ChosenCalls
  private readonly bindings: Bindings
  /** The calls whose callees are being written, outermost first. */
  private readonly open: ts.CallExpression[] = []
  /** Temporaries are reused like a stack, since a larger frame would let the script recurse less deeply. */
  private temporariesInUse = 0
  private mostTemporaries = 0

  constructor(chosen: ChosenCalls, bindings: Bindings) {
    this.chosen = chosen
    this.bindings = bindings
  }

  rewrite<Node extends ts.Node>(root: Node, substitutes: Substitutes = new Map()): Node {
    const visit = (node: ts.Node): ts.Node => {
      if (ts.isCallExpression(node) && this.shouldExpand(node)) return this.expand(node, substitutes)
      return this.substitute(node, substitutes) ?? ts.visitEachChild(node, visitChild, undefined)
    }
    const visitChild = (child: ts.Node): ts.Node => {
      const isBody = ts.isFunctionLike(child.parent) && (child.parent as ts.FunctionLikeDeclaration).body === child
      return isBody ? new Expansion(this.chosen, this.bindings).rewriteBody(child as ts.ConciseBody) : visit(child)
    }
    return visit(root) as Node
  }

  private rewriteBody(body: ts.ConciseBody): ts.Block {
    const rewritten = this.rewrite(body)
    const statements = ts.isBlock(rewritten) ? [...rewritten.statements] : [factory.createReturnStatement(rewritten)]
    const temporaries = Array.from({ length: this.mostTemporaries }, (_, i) =>
      factory.createVariableDeclaration(temporary(i)),
    )
    if (temporaries.length > 0) statements.push(factory.createVariableStatement(undefined, temporaries))
    return factory.createBlock(statements, true)
  }

  private substitute(node: ts.Node, substitutes: Substitutes): ts.Node | undefined {
    if (substitutes.size === 0) return undefined
    if (node.kind === ts.SyntaxKind.ThisKeyword) return substitutes.get('this')
    if (isVariableName(node)) return substitutes.get(this.bindings.variableOf(node))
    if (!ts.isShorthandPropertyAssignment(node)) return undefined
    return factory.createPropertyAssignment(node.name.text, this.rewrite(node.name, substitutes))
  }

  private shouldExpand(call: ts.CallExpression): boolean {
    const callee = this.chosen.get(call)
    if (callee === undefined || this.open.some((outer) => this.chosen.get(outer) === callee)) return false
    return meansTheSameAt(this.open[0] ?? call, callee, this.bindings)
  }

  private expand(call: ts.CallExpression, outer: Substitutes): ts.Expression {
    const callee = this.chosen.get(call)!
    const { temporariesInUse } = this
    const inner: Substitutes = new Map()
    const steps: ts.Expression[] = []
    const evaluate = (given: ts.Expression, isReassigned: boolean): ts.Expression => {
      const value = this.rewrite(given, outer)
      return !isReassigned && this.isSteady(given) ? value : this.hold(value, steps)
    }
    if (ts.isPropertyAccessExpression(call.expression)) inner.set('this', evaluate(call.expression.expression, false))
    const values = call.arguments.map((argument, i) => evaluate(argument, this.isReassigned(callee.parameters[i])))

    this.open.push(call)
    callee.parameters.forEach((parameter, i) => this.bindParameter(parameter, values[i], inner, steps))
    const result = this.valueOf([callee.body], inner)
    this.open.pop()
    this.temporariesInUse = temporariesInUse
    return sequence(steps, result)
  }

  /** Whether an expression gives the same, with no effect, wherever in the call it is evaluated. */
  private isSteady(node: ts.Expression): boolean {
    if (ts.isIdentifier(node)) return this.bindings.isFixed(node)
    return ts.isNumericLiteral(node) || ts.isStringLiteral(node) || node.kind === ts.SyntaxKind.ThisKeyword
  }

  private isReassigned({ name, initializer }: ts.ParameterDeclaration): boolean {
    return initializer !== undefined || (ts.isIdentifier(name) && !this.bindings.isFixed(name))
  }

  private hold(value: ts.Expression, steps: ts.Expression[]): ts.Identifier {
    const holder = temporary(this.temporariesInUse++)
    this.mostTemporaries = Math.max(this.mostTemporaries, this.temporariesInUse)
    steps.push(factory.createAssignment(holder, value))
    return holder
  }

  private bindParameter(
    { name, initializer }: ts.ParameterDeclaration,
    given: ts.Expression | undefined,
    substitutes: Substitutes,
    steps: ts.Expression[],
  ): void {
    const fallback = initializer && this.rewrite(initializer, substitutes)
    if (given !== undefined && fallback !== undefined) {
      const isAbsent = factory.createStrictEquality(given, factory.createVoidZero())
      steps.push(factory.createLogicalAnd(isAbsent, factory.createAssignment(given, fallback)))
    }
    this.bind(name, given ?? this.hold(fallback ?? factory.createVoidZero(), steps), substitutes, steps)
  }

  /** `value` may be read any number of times. */
  private bind(name: ts.BindingName, value: ts.Expression, substitutes: Substitutes, steps: ts.Expression[]): void {
    if (ts.isIdentifier(name)) return void substitutes.set(this.bindings.variableOf(name), value)
    for (const element of (name as ts.ObjectBindingPattern).elements) {
      const key = (element.propertyName ?? element.name) as ts.Identifier
      const part = factory.createPropertyAccessExpression(value, key.text)
      this.bind(element.name, this.hold(part, steps), substitutes, steps)
    }
  }

  /** What running the statements returns. */
  private valueOf(statements: readonly (ts.Statement | undefined)[], substitutes: Substitutes): ts.Expression {
    if (statements.length === 0) return factory.createVoidZero()
    const [first, ...rest] = statements
    if (first === undefined) return this.valueOf(rest, substitutes)
    if (ts.isBlock(first)) return this.valueOf([...first.statements, ...rest], substitutes)
    if (ts.isReturnStatement(first))
      return first.expression ? this.rewrite(first.expression, substitutes) : factory.createVoidZero()

    const steps: ts.Expression[] = []
    if (ts.isIfStatement(first)) {
      const returns = endsInReturn(first.thenStatement)
      const condition = this.rewrite(first.expression, substitutes)
      const whenTrue = this.valueOf([first.thenStatement], substitutes)
      const whenFalse = this.valueOf([first.elseStatement, ...(returns ? rest : [])], substitutes)
      const choice = factory.createConditionalExpression(condition, undefined, whenTrue, undefined, whenFalse)
      if (returns) return choice
      steps.push(choice)
    } else if (ts.isVariableStatement(first)) {
      for (const { name, initializer } of first.declarationList.declarations) {
        const value = initializer ? this.rewrite(initializer, substitutes) : factory.createVoidZero()
        const isReadInPlace = !ts.isIdentifier(name) && this.isSteady(initializer!)
        this.bind(name, isReadInPlace ? value : this.hold(value, steps), substitutes, steps)
      }
    } else {
      steps.push(this.rewrite((first as ts.ExpressionStatement).expression, substitutes))
    }
    return sequence(steps, this.valueOf(rest, substitutes))
  }
}
