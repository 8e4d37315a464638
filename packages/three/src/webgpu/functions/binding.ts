/** Matches the arguments of a call with the parameters of one overload. */
import type { FunctionParameter, FunctionSignature } from '@unplugin-hlsl/core/api'
import { bindTexture, factOf, type TextureArgument } from './textures.ts'
import { type Argument, bindValue, isRecord } from './values.ts'

export interface Binding {
  signature: FunctionSignature
  /** An `out` parameter is in neither. */
  values: Map<FunctionParameter, Argument>
  textures: Map<FunctionParameter, TextureArgument>
}

/** Without the hash that the text puts before it. */
export function titleOf({ name }: FunctionSignature): string {
  return `${name.replace(/^[^_]*_/, '')}()`
}

/** Throws a `TypeError` where they do not fit. */
export function bindArguments(signature: FunctionSignature, args: unknown[]): Binding {
  const given = nameArguments(signature, args)
  const binding: Binding = { signature, values: new Map(), textures: new Map() }
  for (const parameter of signature.parameters) {
    if (parameter.direction === 'out') continue
    const { name, of } = parameter
    const label = `'${name}' of ${titleOf(signature)}`
    const owner = signature.parameters.find((each) => each.name === of)
    const value =
      given.get(name) ?? parameter.default ?? (owner && factOf(parameter, owner, binding.textures.get(owner)!.node))
    if (value === undefined) throw new TypeError(`${label} needs a value, as in { ${name}: … } after the arguments`)
    if (parameter.texture === undefined) binding.values.set(parameter, bindValue(parameter, value, label))
    else binding.textures.set(parameter, bindTexture(parameter, value, label))
  }
  return binding
}

/** The last argument may be an object that gives any of the rest by name. */
function nameArguments(signature: FunctionSignature, args: unknown[]): Map<string, unknown> {
  const inputs = signature.parameters.filter(({ direction }) => direction !== 'out')
  const inOrder = inputs.filter(({ source }) => source === 'argument')
  const last = args.at(-1)
  const hasNames = isRecord(last) && !isValueOfStruct(last, inOrder.at(args.length - 1))
  const positional = hasNames ? args.slice(0, -1) : args
  if (positional.length > inOrder.length) {
    const names = inOrder.map(({ name }) => name).join(', ')
    throw new TypeError(`${titleOf(signature)} takes (${names}) in order, and its uniforms in an object after them`)
  }

  const given = new Map(positional.map((value, i) => [inOrder[i].name, value]))
  for (const [name, value] of Object.entries(hasNames ? last : {})) {
    if (given.has(name)) throw new TypeError(`'${name}' of ${titleOf(signature)} is given twice`)
    if (!inputs.some((each) => each.name === name)) {
      const names = inputs.map((each) => each.name).join(', ')
      throw new TypeError(`${titleOf(signature)} takes no '${name}'; it takes ${names || 'nothing'}`)
    }
    given.set(name, value)
  }
  return given
}

function isValueOfStruct(value: Record<string, unknown>, parameter: FunctionParameter | undefined): boolean {
  return parameter?.members?.some(({ name }) => Object.hasOwn(value, name)) ?? false
}
