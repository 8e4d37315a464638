/** WebGPU refuses a pipeline that sets a constant which the module does not declare, so the unused ones are declared too. */
import type { SpecConstant as ReflectedConstant } from '../../../api/reflection.ts'
import type { Module, SpecConstant } from '../../../ir/module.ts'
import { BOOL, F32, I32, type ScalarType, U32 } from '../../../ir/types.ts'
import { HIGHEST_OVERRIDE_ID } from '../support.ts'

/** Any other is declared as `f32`, which takes any number and needs no feature. */
const TYPES: Record<string, ScalarType | undefined> = { bool: BOOL, int: I32, uint: U32 }

export function declareUnusedOverrides(module: Module, constants: readonly ReflectedConstant[]): void {
  const declared = new Set(module.specConstants.map(({ data }) => (data as SpecConstant).specId))
  for (const { name, id, type, default: given } of constants) {
    if (declared.has(id) || id > HIGHEST_OVERRIDE_ID) continue
    declared.add(id)
    const scalar = TYPES[type] ?? F32
    const value = scalar === F32 ? Math.fround(Number(given)) : Number(given)
    module.addSpecConstant(
      name,
      scalar,
      { specId: id, defaultValue: Number.isFinite(value) ? value : 0 },
      module.entry.at,
    )
  }
}
