/** Variables as glslang shows them: a uniform that is no resource is a member of a block with no name. */
import type { Span } from '../../diagnostics/span.ts'
import type { BufferBlock, Program, Storage, Variable } from '../../front/3-check/tree.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { UINT } from '../../hlsl/types/numeric.ts'
import { isInput, isOutput } from '../../hlsl/types/parameters.ts'
import { holdsObjects, innermost } from '../../hlsl/types/types.ts'
import { indexConstant, node, symbol, type TreeNode } from './nodes.ts'
import { typeText } from './types.ts'

const STORAGE_NAMES: Record<Exclude<Storage, 'parameter'>, string> = {
  local: 'temp',
  static: 'global',
  groupshared: 'shared',
  uniform: 'uniform',
  heap: 'uniform',
  pushConstant: 'uniform',
  shaderRecord: 'buffer',
  specConstant: 'specialization-constant const',
  builtin: 'in',
}

function storageOf(variable: Variable): string {
  if (variable.isConstant) return 'const'
  const type = innermost(variable.type)
  if (variable.storage !== 'parameter') {
    const isBuffer = type.kind === 'object' && /^(structured|byte)Buffer/.test(type.traits.family)
    return isBuffer ? 'buffer' : STORAGE_NAMES[variable.storage]
  }
  if (isOutput(variable)) return isInput(variable) ? 'inout' : 'out'
  if (variable.modifiers & Modifier.Uniform) return 'uniform'
  return variable.modifiers & Modifier.Const ? 'const (read only)' : 'in'
}

export class VariablePrinter {
  private readonly globals: Variable[]
  private readonly members = new Map<Variable, { readonly block: string; readonly index: number }>()

  constructor({ globals }: Program) {
    this.globals = globals
    const blocks = new Map<BufferBlock | undefined, Variable[]>()
    for (const global of globals) {
      if (global.storage !== 'uniform' || holdsObjects(global.type)) continue
      if (!blocks.has(global.block)) blocks.set(global.block, [])
      blocks.get(global.block)!.push(global)
    }
    Array.from(blocks.values()).forEach((members, number) => {
      const list = members.map(({ name, type }) => ` uniform ${typeText(type)} ${name}`).join(', ')
      const block = `'anon@${number}' ( uniform block{${list}})`
      members.forEach((member, index) => this.members.set(member, { block, index }))
    })
  }

  reference(variable: Variable, span: Span | undefined): TreeNode {
    const { name, type } = variable
    const member = this.members.get(variable)
    if (member === undefined) return symbol(name, storageOf(variable), type, span)
    const operands = [node(member.block, span), indexConstant(member.index, span ?? variable, UINT)]
    return node(`${name}: direct index for structure ( uniform ${typeText(type)})`, span, operands)
  }

  linkerObjects(): TreeNode[] {
    return this.globals.flatMap((global) => {
      const member = this.members.get(global)
      if (member === undefined) return [this.reference(global, undefined)]
      return member.index === 0 ? [node(member.block, undefined)] : []
    })
  }
}
