import type { WebgpuBinding } from '../../api/reflection.ts'

/** The names of the WGSL's variables, by `slotKey`. */
export type NamesBySlot = ReadonlyMap<string, string>

export function slotKey(group: number, binding: number): string {
  return `${group}:${binding}`
}

/** For engines that bind by name. What the shader does not use has no variable. */
export function variableNames(entry: WebgpuBinding, bySlot: NamesBySlot): Partial<WebgpuBinding> {
  const { group, binding, samplerBinding, count } = entry
  const found: Partial<WebgpuBinding> = {}
  for (const [key, first] of [
    ['name', binding],
    ['samplerName', samplerBinding],
  ] as const) {
    if (first === undefined) continue
    const names = Array.from({ length: count ?? 1 }, (_, i) => bySlot.get(slotKey(group, first + i)) ?? null)
    if (names.every((name) => name === null)) continue
    if (count === undefined) found[key] = names[0]!
    else found[`${key}s`] = names
  }
  return found
}
