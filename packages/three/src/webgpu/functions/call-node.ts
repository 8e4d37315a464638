import type { FunctionParameter, ShaderFunction } from '@unplugin-hlsl/core/api'
import { watchComplaints } from '@unplugin-hlsl/runtime/engine-watch'
import { code } from 'three/tsl'
import { Node } from 'three/webgpu'
import { type Binding, titleOf } from './binding.ts'
import type { Language } from '../../shared/program.ts'
import { type Builder, gpuOf, languageOf } from '../builder.ts'
import { distanceOf, type Leaf } from './values.ts'

/** By their text: three writes a node's code once, however many calls there are. */
const libraries = new Map<string, Node>()

/** The variable that holds an `out` parameter after the call, from the one that holds the result. */
export function outputVariable(call: string, index: number): string {
  return `${call}_${index}`
}

/** Writes one call as statements, and gives the name of the variable that holds its result. */
export class CallNode extends Node {
  /** three finds a node's children among its properties. */
  readonly inputs: Node[]
  private readonly shaderFunction: ShaderFunction
  private readonly overloads: Binding[]

  constructor(shaderFunction: ShaderFunction, overloads: Binding[]) {
    super('void')
    this.shaderFunction = shaderFunction
    this.overloads = overloads
    const inputs = overloads.flatMap((binding) => [...leavesOf(binding), ...binding.textures.values()])
    this.inputs = [...new Set(inputs.map(({ node }) => node))]
  }

  /** The types of nodes are known only while a shader is built. */
  choose(builder: Builder): Binding {
    const distances = this.overloads.map((binding) =>
      leavesOf(binding).reduce((sum, leaf) => sum + distanceOf(leaf, builder), 0),
    )
    const least = Math.min(...distances)
    if (least < Infinity) return this.overloads[distances.indexOf(least)]
    const { label, node } = leavesOf(this.overloads[0]).find((leaf) => distanceOf(leaf, builder) === Infinity)!
    const types = this.overloads.flatMap(leavesOf).flatMap((leaf) => (leaf.label === label ? leaf.type : []))
    throw new TypeError(`${label} takes ${[...new Set(types)].join(' or ')}, not ${node.getNodeType(builder)}`)
  }

  override setup(builder: Builder): Node | null | undefined {
    const { signature, textures } = this.choose(builder)
    if (signature.isFragmentOnly && builder.shaderStage !== 'fragment') {
      const reason = "it takes derivatives, discards, or calls 'Sample' in place of 'SampleLevel'"
      throw new TypeError(`${titleOf(signature)} cannot run in a ${builder.shaderStage} shader: ${reason}`)
    }
    for (const texture of textures.values()) texture.prepare(builder)
    // Else three would drop a call that gives nothing.
    builder.getNodeProperties(this).callsFunction = true
    return super.setup(builder)
  }

  override generate(builder: Builder): string {
    const language = languageOf(builder.renderer)
    const text = this.shaderFunction[language]
    watchComplaints(gpuOf(builder.renderer), this.shaderFunction)
    if (!libraries.has(text)) libraries.set(text, code(text))
    libraries.get(text)!.build(builder, 'void')

    const { signature, values, textures } = this.choose(builder)
    const result = `hlslCall${this.id}`
    // The values go first: one may be another call of this function, which would undo what a texture sets up.
    const written = new Map(Array.from(values, ([parameter, value]) => [parameter, value.write(builder)]))
    const list = signature.parameters.map((parameter, i) => {
      if (parameter.direction === 'in') return written.get(parameter) ?? textures.get(parameter)!.write(builder)
      const variable = outputVariable(result, i)
      builder.addLineFlowCode(declaration(language, variable, parameter, written.get(parameter)))
      return language === 'wgsl' ? `&${variable}` : variable
    })
    const call = `${signature.name}(${list.join(', ')})`
    const { returns } = signature
    builder.addLineFlowCode(returns.type === 'void' ? call : declaration(language, result, returns, call))
    return result
  }
}

function leavesOf({ values }: Binding): Leaf[] {
  return [...values.values()].flatMap(({ leaves }) => leaves)
}

function declaration(
  language: Language,
  name: string,
  type: Pick<FunctionParameter, Language>,
  value: string | undefined,
): string {
  const head = language === 'wgsl' ? `var ${name}: ${type.wgsl}` : `${type.glsl} ${name}`
  return value === undefined ? head : `${head} = ${value}`
}
