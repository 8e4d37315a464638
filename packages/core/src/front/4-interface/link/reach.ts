/** Which resources an entry point names, told from the typed tree. That includes all that it turns out to use. */
import type { BindingPoint } from '../../../ir/module.ts'
import type { Expression, FunctionDefinition, Statement, Variable } from '../../3-check/tree.ts'
import type { ResourcePlan, UniformNode } from '../resources.ts'
import type { Member } from './member.ts'

type Node = Expression | Statement
/** What has code that runs where it is called or named. */
type Owner = FunctionDefinition | Variable

interface Mentions {
  readonly owners: Set<Owner>
  countsElements: boolean
}

const COUNTER_METHODS = ['IncrementCounter', 'DecrementCounter', 'Append', 'Consume']

export class Reach {
  private readonly known = new Map<Owner, Mentions>()

  pointsOf({ file, entry, stage }: Member, { nodes }: ResourcePlan): Set<BindingPoint> {
    const { owners, countsElements: argumentsCount } = findMentions([...(entry.arguments ?? [])])
    owners.add(entry.definition)
    if (stage.patchConstants !== undefined) owners.add(stage.patchConstants.definition)
    for (const variable of file.program.globals) if (variable.initializerHasEffects) owners.add(variable)
    let countsElements = argumentsCount
    for (const owner of owners) {
      const mentions = this.mentionsOf(owner)
      countsElements ||= mentions.countsElements
      for (const other of mentions.owners) owners.add(other)
    }

    const points = new Set<BindingPoint>()
    const add = (node: UniformNode): void => {
      if (node.kind === 'struct') return node.slots.forEach(add)
      if (node.kind === 'array') return node.elements.forEach(add)
      const { point, counterPoint } = node.kind === 'data' ? node.block : node.declaration
      points.add(point)
      if (countsElements && counterPoint !== undefined) points.add(counterPoint)
    }
    for (const [variable, node] of nodes) if (owners.has(variable)) add(node)
    return points
  }

  private mentionsOf(owner: Owner): Mentions {
    let mentions = this.known.get(owner)
    if (mentions === undefined) {
      const code = 'body' in owner ? owner.body : owner.storage === 'static' ? owner.initializer : undefined
      this.known.set(owner, (mentions = findMentions([code])))
    }
    return mentions
  }
}

function findMentions(waiting: (Node | undefined)[]): Mentions {
  const mentions: Mentions = { owners: new Set(), countsElements: false }
  while (waiting.length > 0) {
    const node = waiting.pop()
    if (node === undefined) continue
    if (node.kind === 'variable' && node.variable.storage !== 'local') mentions.owners.add(node.variable)
    else if (node.kind === 'call') mentions.owners.add(node.callee)
    else if (node.kind === 'builtinCall') mentions.countsElements ||= COUNTER_METHODS.includes(node.builtin.name)
    for (const part of partsOf(node)) waiting.push(part)
  }
  return mentions
}

function partsOf(node: Node): readonly (Node | undefined)[] {
  switch (node.kind) {
    case 'constant':
    case 'string':
    case 'error':
    case 'variable':
    case 'break':
    case 'continue':
    case 'discard':
      return []
    case 'field':
    case 'swizzle':
    case 'contents':
      return [node.object]
    case 'index':
      return [node.object, node.index]
    case 'subscript':
      return [node.object, node.index, node.level]
    case 'convert':
    case 'unary':
      return [node.operand]
    case 'construct':
      return node.arguments
    case 'increment':
      return [node.target]
    case 'binary':
    case 'shortCircuit':
    case 'comma':
      return [node.left, node.right]
    case 'conditional':
    case 'if':
      return [node.condition, node.whenTrue, node.whenFalse]
    case 'assignment':
      return [node.target, node.value]
    case 'call':
    case 'builtinCall':
      return [node.object, ...node.arguments]
    case 'block':
      return node.statements
    case 'expression':
      return [node.expression]
    case 'declaration':
      return node.variables.map(({ initializer }) => initializer)
    case 'loop':
      return [node.initializer, node.condition, node.step, node.body]
    case 'switch':
      return [node.selector, ...node.cases.flatMap(({ statements }) => statements)]
    case 'return':
      return [node.value]
  }
}
