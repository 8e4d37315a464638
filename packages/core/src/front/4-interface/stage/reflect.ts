import type { BuiltinVarying, Reflection, Varying } from '../../../api/reflection.ts'
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { typeName } from '../../../hlsl/types/types.ts'
import type { StageVariable } from './plan.ts'

type StageReflection = Pick<Reflection, 'inputs' | 'outputs' | 'builtins'>

const QUALIFIERS: readonly (readonly [Modifier, string])[] = [
  [Modifier.NoInterpolation, 'nointerpolation'],
  [Modifier.Linear, 'linear'],
  [Modifier.NoPerspective, 'noperspective'],
  [Modifier.Centroid, 'centroid'],
  [Modifier.Sample, 'sample'],
]

export function reflectVariables(variables: StageVariable[], implicitBuiltins: BuiltinVarying[]): StageReflection {
  const reflection: StageReflection = { inputs: [], outputs: [], builtins: [] }
  for (const variable of variables) {
    const { builtin, direction } = variable
    if (builtin !== undefined) reflection.builtins.push(reflectBuiltin(variable, builtin))
    else reflection[direction === 'input' ? 'inputs' : 'outputs'].push(reflectVarying(variable))
  }
  reflection.builtins.push(...implicitBuiltins)
  return reflection
}

function reflectBuiltin(variable: StageVariable, builtin: string): BuiltinVarying {
  const { name, semantic, direction } = variable
  const type = typeName(variable.type)
  return semantic === undefined ? { name, type, builtin, direction } : { name, semantic, type, builtin, direction }
}

function reflectVarying(variable: StageVariable): Varying {
  const { name, semantic, locationCount, modifiers } = variable
  const type = typeName(variable.type)
  const location = variable.location!
  const varying: Varying =
    semantic === undefined ? { name, type, location, locationCount } : { name, semantic, type, location, locationCount }
  if (modifiers & Modifier.Interpolation) {
    const qualifiers = QUALIFIERS.filter(([bit]) => modifiers & bit)
    varying.interpolation = qualifiers.map(([, keyword]) => keyword).join(' ')
  }
  return varying
}
