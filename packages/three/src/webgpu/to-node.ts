import type { FunctionSignature, FunctionType, ShaderFunction } from '@unplugin-hlsl/core/api'
import type { Node } from 'three/webgpu'
import { bindArguments, type Binding } from './functions/binding.ts'
import { CallNode } from './functions/call-node.ts'
import { outlineOf, resultsOf } from './functions/results.ts'

type NodesOf<Type> = Type extends { members: readonly (infer Member extends { name: string })[] }
  ? { [Each in Member as Each['name']]: NodesOf<Each> }
  : Type extends { element: infer Element extends FunctionType }
    ? NodesOf<Element>[]
    : Type extends { glsl: `mat${number}x${infer Rows}` }
      ? Node<`vec${Rows}`>[]
      : Node<Type extends { glsl: infer Name } ? Name : never>

type OutputsOf<Signature extends FunctionSignature> = Extract<
  Signature['parameters'][number],
  { direction: 'out' | 'inout' }
>

type ResultOfOverload<Signature> = Signature extends FunctionSignature
  ? [OutputsOf<Signature>] extends [never]
    ? NodesOf<Signature['returns']>
    : { [Each in OutputsOf<Signature> as Each['name']]: NodesOf<Each> } & { return: NodesOf<Signature['returns']> }
  : never

/** What a call gives. It is exact with the `dts` option. */
export type FunctionResult<F extends ShaderFunction> = string extends F['returns']['glsl']
  ? // oxlint-disable-next-line typescript/no-explicit-any -- Without a signature it may be any node, or an object of them.
    any
  : ResultOfOverload<F extends { overloads: readonly (infer Each)[] } ? Each : F>

/**
 * Makes a function of a `?functions` import one that TSL can call, on WebGPU and on the WebGL fallback. It takes the
 * HLSL's arguments in order, then an object with any of the rest by name.
 */
export function toNode<F extends ShaderFunction>(shaderFunction: F): (...args: unknown[]) => FunctionResult<F> {
  if (!Array.isArray(shaderFunction?.parameters)) {
    throw new TypeError("toNode() takes a function, as in: import { noise } from './noise.hlsl?functions'")
  }
  return (...args) => {
    const overloads = fittingOverloads(shaderFunction.overloads ?? [shaderFunction], args)
    const signatures = overloads.map(({ signature }) => signature)
    return resultsOf(new CallNode(shaderFunction, overloads), signatures) as FunctionResult<F>
  }
}

/** All that the arguments may suit, once the types of their nodes are known. */
function fittingOverloads(signatures: FunctionSignature[], args: unknown[]): Binding[] {
  const faults: unknown[] = []
  const bindings = signatures.flatMap((signature) => {
    try {
      return { ...bindArguments(signature, args), outline: outlineOf(signature) }
    } catch (error) {
      faults.push(error)
      return []
    }
  })
  if (bindings.length === 0) throw faults[0]
  return bindings.filter(({ outline }) => outline === bindings[0].outline)
}
