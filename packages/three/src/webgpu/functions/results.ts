/** What a call gives: a node, or objects and arrays of nodes. */
import type { FunctionSignature, FunctionType } from '@unplugin-hlsl/core/api'
import { Node } from 'three/webgpu'
import { titleOf } from './binding.ts'
import type { Language } from '../../shared/program.ts'
import { type Builder, languageOf } from '../builder.ts'
import { type CallNode, outputVariable } from './call-node.ts'
import { isNodeType, shapeOf } from './values.ts'

/** A part of what a call gives. Each path follows the name of the call's result. */
type Part = { type: string } & Record<Language, string>
type Tree<T> = T | Tree<T>[] | Map<string, Tree<T>>

/** The key of the result beside `out` parameters. No parameter can have this name. */
const RESULT = 'return'

/** Undefined where the function gives nothing. */
function partsOf(signature: FunctionSignature): Tree<Part> | undefined {
  const split = (type: FunctionType, wgsl: string, glsl: string): Tree<Part> => {
    const { members, element, length = 0 } = type
    if (members !== undefined) {
      return new Map(
        members.map((each) => [each.name, split(each, `${wgsl}.${each.wgslName}`, `${glsl}.${each.glslName}`)]),
      )
    }
    if (element !== undefined) {
      // GLSL keeps an array within an array in a struct.
      const inner = element.element === undefined ? '' : '.items'
      return Array.from({ length }, (_, i) => split(element, `${wgsl}[${i}]`, `${glsl}[${i}]${inner}`))
    }
    if (isNodeType(type.glsl)) return { type: type.glsl, wgsl, glsl }
    const shape = shapeOf(type.glsl)
    if (shape === undefined) throw new TypeError(`${titleOf(signature)} gives a ${type.type}, which TSL does not have`)
    const [columns, rows] = shape
    return Array.from({ length: columns }, (_, i) => ({
      type: `vec${rows}`,
      wgsl: `${wgsl}[${i}]`,
      glsl: `${glsl}[${i}]`,
    }))
  }

  const { parameters, returns } = signature
  const result = returns.type === 'void' ? undefined : split(returns, '', '')
  const outputs = new Map<string, Tree<Part>>()
  parameters.forEach((parameter, i) => {
    const suffix = outputVariable('', i)
    if (parameter.direction !== 'in') outputs.set(parameter.name, split(parameter, suffix, suffix))
  })
  if (outputs.size === 0) return result
  return result === undefined ? outputs : outputs.set(RESULT, result)
}

/** Overloads with equal outlines give their nodes in the same places. */
export function outlineOf(signature: FunctionSignature): string {
  return JSON.stringify(mapTree(partsOf(signature), () => 0)) ?? ''
}

function mapTree<T>(tree: Tree<Part> | undefined, visit: (part: Part) => T): unknown {
  if (tree === undefined) return undefined
  if (Array.isArray(tree)) return tree.map((each) => mapTree(each, visit))
  if (tree instanceof Map) return Object.fromEntries(Array.from(tree, ([key, each]) => [key, mapTree(each, visit)]))
  return visit(tree)
}

/** `signatures` are those of the call's overloads, which have one outline. */
export function resultsOf(call: CallNode, signatures: FunctionSignature[]): unknown {
  const lists = new Map(
    signatures.map((signature) => {
      const parts: Part[] = []
      mapTree(partsOf(signature), (part) => parts.push(part))
      return [signature, parts]
    }),
  )
  let count = 0
  const results = mapTree(partsOf(signatures[0]), () => {
    const index = count++
    return new PartNode(call, (builder) => lists.get(call.choose(builder).signature)![index]).toAssignable()
  })
  return results ?? call.toStack()
}

class PartNode extends Node {
  readonly callNode: CallNode
  private readonly partFor: (builder: Builder) => Part

  constructor(callNode: CallNode, partFor: (builder: Builder) => Part) {
    super()
    this.callNode = callNode
    this.partFor = partFor
  }

  override generateNodeType(builder: Builder): string {
    return this.partFor(builder).type
  }

  override generate(builder: Builder, output: string | null): string {
    const part = this.partFor(builder)
    return builder.format(
      `${this.callNode.build(builder, 'void')}${part[languageOf(builder.renderer)]}`,
      part.type,
      output,
    )
  }
}
