import type { FunctionSignature, ShaderFunction } from '../../api/functions.ts'
import type { Overload } from './overload.ts'

export function joinOverloads(overloads: Overload[]): ShaderFunction {
  const signatures = overloads.map(({ signature }) => signature)
  const [first] = signatures
  const glsl = [...overloads.map((each) => each.glsl), ...forwarders(signatures)].join('\n')
  const guard = `HLSL_${first.name}`
  return {
    ...first,
    wgsl: overloads.map((each) => each.wgsl).join('\n'),
    glsl: `#ifndef ${guard}\n#define ${guard}\n${glsl}#endif\n`,
    ...(overloads.length > 1 && { overloads: signatures }),
  }
}

/** GLSL has overloads, so there the first one's name serves for each whose types differ from those before it. */
function forwarders([first, ...others]: FunctionSignature[]): string[] {
  const typesOf = ({ parameters }: FunctionSignature): string => parameters.map(({ glsl }) => glsl).join()
  const taken = new Set([typesOf(first)])
  return others.flatMap((signature) => {
    if (taken.has(typesOf(signature))) return []
    taken.add(typesOf(signature))
    const { name, parameters, returns } = signature
    const declared = parameters.map(({ direction, glsl }, i) => `${direction === 'in' ? '' : 'inout '}${glsl} a${i}`)
    const call = `${name}(${parameters.map((_, i) => `a${i}`).join(', ')})`
    const statement = returns.type === 'void' ? call : `return ${call}`
    return `${returns.glsl} ${first.name}(${declared.join(', ')}) {\n  ${statement};\n}\n`
  })
}
