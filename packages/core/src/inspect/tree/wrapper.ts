/** The entry wrapper and the stage's variables, drawn from the plan that the real wrapper is made from. */
import type { FunctionDefinition } from '../../front/3-check/tree.ts'
import type { Argument, CallPlan, Split, StagePlan, StageVariable } from '../../front/4-interface/stage/plan.ts'
import { elementTypeOf } from '../../hlsl/emit/place.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { BOOL, FLOAT, UINT } from '../../hlsl/types/numeric.ts'
import { arrayOf, leafCount, type Type, VOID } from '../../hlsl/types/types.ts'
import { elementOf, heading, indexConstant, memberOf, move, node, operation, symbol, type TreeNode } from './nodes.ts'
import { functionNode } from './statements.ts'
import { signatureOf, typeText } from './types.ts'

const QUALIFIERS: readonly (readonly [Modifier, string])[] = [
  [Modifier.Centroid, ' centroid'],
  [Modifier.NoInterpolation, ' flat'],
  [Modifier.NoPerspective, ' noperspective'],
  [Modifier.Sample, ' sample'],
]

const INVOCATION = node("'InvocationId' ( in uint InvocationID)", undefined)

export class WrapperPrinter {
  private readonly plan: StagePlan
  private readonly entry: FunctionDefinition
  private readonly names = new Map<StageVariable, string>()

  constructor(plan: StagePlan) {
    this.plan = plan
    this.entry = plan.main.definition
    this.nameResult(plan.main.result, '@entryPointOutput')
    this.nameResult(plan.patchConstants?.result, '@patchConstantOutput')
  }

  wrapper(): TreeNode {
    const { entry, plan } = this
    const body = this.call(plan.main)
    if (plan.patchConstants !== undefined) {
      const isFirst = operation('Compare Equal', BOOL, entry, [INVOCATION, indexConstant(0, entry, UINT)])
      const call = node('Sequence', undefined, this.call(plan.patchConstants))
      const parts = [heading('Condition', entry, isFirst), heading('true case', entry, call)]
      body.push(operation('Test condition and select', VOID, entry, parts))
    }
    return functionNode(`${entry.name}(`, VOID, entry, [], body)
  }

  /** The result, the inputs and then the outputs; and within each struct, its builtins first. */
  linkerObjects(): TreeNode[] {
    const { main, patchConstants } = this.plan
    const splits = [main, patchConstants].flatMap((call) =>
      call === undefined ? [] : [call.result, ...call.arguments.map(inputOf), ...call.arguments.map(outputOf)],
    )
    const variables = splits.flatMap((split) =>
      variablesOf(split).toSorted((a, b) => Number(a.builtin === undefined) - Number(b.builtin === undefined)),
    )
    const listed = Array.from(new Set(variables)).filter(({ distances }) => !distances?.offset)
    return listed.map((variable) => this.stageSymbol(variable))
  }

  private nameResult(result: Split | undefined, name: string): void {
    for (const variable of variablesOf(result)) this.names.set(variable, variable.path.replace(/^\w+/, name))
  }

  private call({ definition, arguments: planned, result }: CallPlan): TreeNode[] {
    const temporaries = planned.map(({ kind, parameter: { name, type } }) =>
      symbol(name, kind === 'uniform' ? 'uniform' : 'temp', type),
    )
    const name = `Function Call: ${signatureOf(definition, this.entry)}`
    const call = operation(name, definition.result.type, definition, temporaries)
    const reads = planned.flatMap((argument, i) => this.read(argument, temporaries[i]))
    const writes = planned.flatMap((argument, i) =>
      argument.kind === 'value' && argument.output ? [this.copy(argument.output, temporaries[i], false)] : [],
    )
    return [...reads, this.writeResult(result, call), ...writes]
  }

  private read(argument: Argument, temporary: TreeNode): TreeNode[] {
    if (argument.kind === 'value') return argument.input ? [this.copy(argument.input, temporary, true)] : []
    if (argument.kind !== 'vertices') return []
    const { type } = argument.element
    const moves = Array.from({ length: argument.count }, (_, i) =>
      this.moves(argument.element, elementOf(temporary, i, type, this.entry), true, indexConstant(i, this.entry)),
    )
    return [node('Sequence', this.entry, moves.flat())]
  }

  private writeResult(result: Split | undefined, call: TreeNode): TreeNode {
    if (result === undefined || result.kind === 'empty') return call
    if (result.kind === 'variable' && result.variable.distances === undefined) return this.copy(result, call, false)
    const temporary = symbol('flattenTemp', 'temp', result.type, this.entry)
    const moves = this.moves(result, temporary, false, INVOCATION)
    return node('Sequence', this.entry, [move(result.type, this.entry, temporary, call), ...moves])
  }

  private copy(split: Split, value: TreeNode, isInput: boolean): TreeNode {
    const moves = this.moves(split, value, isInput, INVOCATION)
    return split.kind === 'variable' ? moves[0] : node('Sequence', this.entry, moves)
  }

  private moves(split: Split, value: TreeNode, isInput: boolean, vertex: TreeNode): TreeNode[] {
    const { entry } = this
    if (split.kind === 'empty') return []
    if (split.kind !== 'variable') {
      return split.parts.flatMap((part, i) => {
        const selected =
          split.kind === 'struct' ? memberOf(value, split.type.fields[i], entry) : elementOf(value, i, part.type, entry)
        return this.moves(part, selected, isInput, vertex)
      })
    }
    const { variable, type } = split
    const exchange = (moved: Type, stored: TreeNode, own: TreeNode): TreeNode =>
      isInput ? move(moved, entry, own, stored) : move(moved, entry, stored, own)
    let stored = this.stageSymbol(variable)
    if (variable.copies > 0) stored = this.stagePart(variable, vertexTypeOf(variable), stored, vertex)
    const { distances } = variable
    if (distances === undefined) return [exchange(type, stored, value)]
    const moves = this.scalarsOf(value, type).map((scalar, i) =>
      exchange(FLOAT, this.stagePart(variable, FLOAT, stored, indexConstant(distances.offset + i, entry)), scalar),
    )
    return [node('Sequence', undefined, moves)]
  }

  private scalarsOf(value: TreeNode, type: Type): TreeNode[] {
    if (type.kind !== 'array' && leafCount(type) === 1) return [value]
    const part = elementTypeOf(type)
    const length = leafCount(type) / leafCount(part)
    return Array.from({ length }, (_, i) => this.scalarsOf(elementOf(value, i, part, this.entry), part)).flat()
  }

  private stageSymbol(variable: StageVariable): TreeNode {
    const type = vertexTypeOf(variable)
    const name = this.names.get(variable) ?? variable.path
    return node(
      `'${name}' ${stageTypeText(variable, variable.copies ? arrayOf(type, variable.copies) : type)}`,
      undefined,
    )
  }

  private stagePart(variable: StageVariable, type: Type, whole: TreeNode, index: TreeNode): TreeNode {
    const name = index === INVOCATION ? 'indirect index' : 'direct index'
    return node(`${name} ${stageTypeText(variable, type)}`, this.entry, [whole, index])
  }
}

function vertexTypeOf({ distances, type }: StageVariable): Type {
  return distances === undefined ? type : arrayOf(FLOAT, distances.length)
}

function stageTypeText(variable: StageVariable, type: Type): string {
  const { location, builtin, direction, frequency, modifiers } = variable
  const layout = location === undefined ? '' : `layout( location=${location})`
  const qualifiers = QUALIFIERS.map(([bit, text]) => (modifiers & bit ? text : '')).join('')
  const storage = `${frequency === 'patch' ? ' patch' : ''} ${direction === 'input' ? 'in' : 'out'}`
  return `(${layout}${qualifiers}${storage} ${typeText(type)}${builtin === undefined ? '' : ` ${builtin}`})`
}

function inputOf(argument: Argument): Split | undefined {
  if (argument.kind === 'value') return argument.input
  return argument.kind === 'vertices' ? argument.element : undefined
}

function outputOf(argument: Argument): Split | undefined {
  if (argument.kind === 'value') return argument.output
  return argument.kind === 'stream' || argument.kind === 'meshOutput' ? argument.element : undefined
}

function variablesOf(split: Split | undefined): StageVariable[] {
  if (split === undefined || split.kind === 'empty') return []
  return split.kind === 'variable' ? [split.variable] : split.parts.flatMap(variablesOf)
}
