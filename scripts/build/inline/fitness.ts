/** Decides which calls can be replaced by their callee's body, written as one expression. */
import ts from 'typescript'
import { type Bindings, isVariableName, nodesIn } from './bindings.ts'
import type { Callee } from './callees.ts'

/** In syntax nodes. A larger body gains too little from losing its call to pay for the copy's warm-up. */
const LARGEST_CALLEE = 70

/** The copy must also pass `meansTheSameAt`, once it is known where it lands. */
export function canInline(call: ts.CallExpression, callee: Callee): boolean {
  const hasPlainArguments =
    call.arguments.length <= callee.parameters.length && !call.arguments.some(ts.isSpreadElement)
  if (!hasPlainArguments || !standsInBody(call) || !fitsExpression(callee)) return false
  const nodes = codeOf(callee)
  return nodes.length <= LARGEST_CALLEE && !nodes.some((node) => belongsToCallee(node, callee))
}

/** Whether each name from outside the callee stands for the same at `place`. */
export function meansTheSameAt(place: ts.Node, callee: Callee, bindings: Bindings): boolean {
  const names = codeOf(callee).filter(isVariableName)
  return names.every((name) => {
    const variable = bindings.variableOf(name)
    const isLocal = ts.findAncestor(variable?.valueDeclaration?.parent, (outer) => outer === callee) !== undefined
    return isLocal || variable === bindings.variableOf(name, place)
  })
}

function codeOf({ parameters, body }: Callee): ts.Node[] {
  return [...parameters, body].flatMap(nodesIn)
}

/** Temporaries need a function's body to be declared in, which a default value or a field's initialiser cannot see. */
function standsInBody(call: ts.Node): boolean {
  const part = ts.findAncestor(call, ({ parent }) => parent && (ts.isFunctionLike(parent) || ts.isClassLike(parent)))
  return part !== undefined && (part.parent as ts.FunctionLikeDeclaration).body === part
}

/** A closure would capture temporaries that the caller reuses, and a `var` lives before its declaration. */
function belongsToCallee(node: ts.Node, callee: Callee): boolean {
  if (ts.isFunctionLike(node) || ts.isClassLike(node) || ts.isMetaProperty(node) || ts.isPrivateIdentifier(node))
    return true
  if (ts.isVariableDeclarationList(node)) return (node.flags & ts.NodeFlags.BlockScoped) === 0
  if (node.kind === ts.SyntaxKind.ThisKeyword) return ts.isFunctionDeclaration(callee)
  return node.kind === ts.SyntaxKind.SuperKeyword || (isVariableName(node) && node.text === 'arguments')
}

function fitsExpression({ asteriskToken, modifiers, parameters, body }: Callee): boolean {
  const isPlain = asteriskToken === undefined && modifiers === undefined
  return isPlain && parameters.every((one) => !one.dotDotDotToken && isPlainName(one.name)) && isStraight(body)
}

function isPlainName(name: ts.BindingName): boolean {
  if (!ts.isObjectBindingPattern(name)) return ts.isIdentifier(name)
  return name.elements.every(
    (element) =>
      ts.isIdentifier(element.name) &&
      ts.isIdentifier(element.propertyName ?? element.name) &&
      !element.dotDotDotToken &&
      !element.initializer,
  )
}

/** It has no loop, and what follows an `if` is reached from only one arm, or else neither arm returns. */
function isStraight(statement: ts.Statement): boolean {
  if (ts.isBlock(statement)) return statement.statements.every(isStraight)
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.every(({ name }) => isPlainName(name))
  if (!ts.isIfStatement(statement)) return ts.isExpressionStatement(statement) || ts.isReturnStatement(statement)
  const { thenStatement, elseStatement } = statement
  const areArmsStraight = isStraight(thenStatement) && (elseStatement === undefined || isStraight(elseStatement))
  return areArmsStraight && (endsInReturn(thenStatement) || !nodesIn(statement).some(ts.isReturnStatement))
}

export function endsInReturn(statement: ts.Statement): boolean {
  return ts.isBlock(statement) ? statement.statements.some(endsInReturn) : ts.isReturnStatement(statement)
}
