/**
 * A global that is `const` but not `static` is a uniform to DXC, and a constant to glslang. A file is read as glslang
 * reads it where hlslc stands in for that, or where it needs such a value to compile, which DXC would refuse.
 */
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { holdsObjects } from '../../../hlsl/types/types.ts'
import type { Checker } from '../checker.ts'
import { noteIfConstant } from '../expressions/constants.ts'
import type { Variable } from '../tree.ts'

export function isConstGlobal({ storage, modifiers, block, type }: Variable): boolean {
  const isPlainConst = (modifiers & (Modifier.Const | Modifier.Uniform)) === Modifier.Const
  return storage === 'uniform' && isPlainConst && block === undefined && !holdsObjects(type)
}

/** Makes constants of the `const` globals, both those met so far and later ones. False if none was undecided. */
export function adoptConstGlobals(checker: Checker): boolean {
  if (!checker.dialect.adoptsConstantGlobals || checker.undecidedConstants.length === 0) return false
  checker.hasConstantGlobals = true
  for (const variable of checker.undecidedConstants.splice(0)) {
    if (variable.storage === 'uniform') variable.storage = 'static'
    noteIfConstant(checker, variable, variable.initializer!)
  }
  return true
}
