import type { Span } from '../../diagnostics/span.ts'
import type {
  FunctionDefinition,
  LoopStatement,
  Statement,
  SwitchStatement,
  Variable,
} from '../../front/3-check/tree.ts'
import { numericOf, type Type } from '../../hlsl/types/types.ts'
import type { ExpressionPrinter } from './expressions.ts'
import { constant, heading, move, node, operation, symbol, type TreeNode } from './nodes.ts'
import { signatureOf } from './types.ts'

const JUMPS = { break: 'Branch: Break', continue: 'Branch: Continue', discard: 'Branch: Kill' }
const HINTS = { none: '', flatten: ': Flatten', branch: ': DontFlatten', unroll: ': Unroll', loop: ': DontUnroll' }

export function functionNode(name: string, type: Type, span: Span, parameters: TreeNode[], body: TreeNode[]): TreeNode {
  const children = [node('Function Parameters: ', span, parameters)]
  if (body.length > 0) children.push(node('Sequence', undefined, body))
  return operation(`Function Definition: ${name}`, type, span, children)
}

export function printFunction(printer: ExpressionPrinter, definition: FunctionDefinition): TreeNode {
  const { self, result, body } = definition
  const parameters = definition.parameters.map((parameter) => printer.variables.reference(parameter, definition))
  if (self !== undefined) parameters.unshift(symbol('@this', 'temp', self.type, definition))
  const statements = printStatements(printer, body?.statements ?? [])
  return functionNode(signatureOf(definition, printer.entry), result.type, definition, parameters, statements)
}

/** A constant number is shown where it is used, and has no initialiser here. */
export function printInitializers(printer: ExpressionPrinter, variables: Variable[]): TreeNode | undefined {
  const moves = variables.flatMap((variable) => {
    const { initializer, type } = variable
    if (initializer === undefined) return []
    const value = printer.print(initializer)
    if (variable.isConstant && value.label === 'Constant:') return []
    return [move(type, variable, printer.variables.reference(variable, variable), value)]
  })
  return moves.length === 0 ? undefined : node('Sequence', variables[0], moves)
}

function printStatements(printer: ExpressionPrinter, statements: Statement[]): TreeNode[] {
  return statements.flatMap((statement) => printStatement(printer, statement) ?? [])
}

function printStatement(printer: ExpressionPrinter, statement: Statement | undefined): TreeNode | undefined {
  switch (statement?.kind) {
    case undefined:
      return undefined
    case 'block': {
      const children = printStatements(printer, statement.statements)
      return children.length === 0 ? undefined : node('Sequence', undefined, children)
    }
    case 'expression':
      return printer.print(statement.expression)
    case 'declaration':
      return printInitializers(printer, statement.variables)
    case 'if': {
      const whenFalse = printStatement(printer, statement.whenFalse)
      return node(`Test condition and select ( temp void)${HINTS[statement.hint]}`, statement, [
        heading('Condition', statement, printer.print(statement.condition)),
        part('true case', 'true case is null', statement, printStatement(printer, statement.whenTrue)),
        ...(whenFalse === undefined ? [] : [heading('false case', statement, whenFalse)]),
      ])
    }
    case 'loop':
      return printLoop(printer, statement)
    case 'switch':
      return printSwitch(printer, statement)
    case 'return':
      if (statement.value === undefined) return node('Branch: Return', statement)
      return node('Branch: Return with expression', statement, [printer.print(statement.value)])
    default:
      return node(JUMPS[statement!.kind], statement)
  }
}

function part(label: string, labelIfAbsent: string, span: Span, child: TreeNode | undefined): TreeNode {
  return child === undefined ? node(labelIfAbsent, span) : heading(label, span, child)
}

function printLoop(printer: ExpressionPrinter, statement: LoopStatement): TreeNode {
  const { condition, step, testsFirst, hint } = statement
  const loop = node(`Loop with condition ${testsFirst ? '' : 'not '}tested first${HINTS[hint]}`, statement, [
    part('Loop Condition', 'No loop condition', statement, condition && printer.print(condition)),
    part('Loop Body', 'No loop body', statement, printStatement(printer, statement.body)),
    ...(step === undefined ? [] : [heading('Loop Terminal Expression', statement, printer.print(step))]),
  ])
  const initializer = printStatement(printer, statement.initializer)
  if (initializer === undefined) return loop
  const first = statement.initializer?.kind === 'declaration' ? initializer.children : [initializer]
  return node('Sequence', statement, [...first, loop])
}

function printSwitch(printer: ExpressionPrinter, statement: SwitchStatement): TreeNode {
  const type = numericOf(statement.selector.type)!
  const cases = statement.cases.flatMap(({ values, isDefault, statements }) => [
    ...values.map((value) => node('case:  with expression', statement, [constant([{ type, value }], statement)])),
    ...(isDefault ? [node('default: ', statement)] : []),
    node('Sequence', undefined, printStatements(printer, statements)),
  ])
  const children = [
    node('condition', statement, [printer.print(statement.selector)]),
    node('body', statement, [node('Sequence', statement, cases)]),
  ]
  return { label: `switch${HINTS[statement.hint]}`, span: statement, children, isHeading: true }
}
