/** The roles of an entry point's parameters that show in their declarations. */
import { Modifier } from './modifiers.ts'
import { type Declared, holdsObjects, isStream } from './types.ts'

/** The application sets it, as it does a global. */
export function isUniformParameter(parameter: Declared): boolean {
  return (parameter.modifiers & Modifier.Uniform) !== 0 || (holdsObjects(parameter.type) && !isStream(parameter.type))
}

export function isOutput({ modifiers }: Declared): boolean {
  return (modifiers & Modifier.Out) !== 0
}

export function isInput({ modifiers }: Declared): boolean {
  return (modifiers & Modifier.InOut) !== Modifier.Out
}

export function patchKindOf({ type }: Declared): 'InputPatch' | 'OutputPatch' | undefined {
  return type.kind === 'array' ? type.patch : undefined
}
