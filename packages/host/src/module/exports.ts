import type { CompileAllResult, CompiledEntryPoint } from '@unplugin-hlsl/core/api'

export type Part = 'spirv' | 'reflection' | 'wgsl'

export function partsOf(entryPoint: CompiledEntryPoint, withSpirv: boolean): Part[] {
  const parts: Part[] = withSpirv ? ['spirv', 'reflection'] : ['reflection']
  return entryPoint.wgsl === undefined ? parts : [...parts, 'wgsl']
}

/**
 * The export statement of a shader module and of its types. Both call entry point N `shaderN`, and its parts `spirvN`,
 * `reflectionN` and `wgslN`, so an entry point can have any name, a reserved word of JavaScript included.
 */
export function exportStatement({ entryPoints, defaultEntryPoint }: CompileAllResult, withSpirv: boolean): string {
  const locals = new Map(entryPoints.map(({ name }, index) => [name.replace(/\W+/g, '_'), `shader${index}`]))
  const chosen = entryPoints.findIndex(({ name }) => name === defaultEntryPoint)
  if (chosen !== -1) {
    locals.set('default', `shader${chosen}`)
    for (const part of partsOf(entryPoints[chosen], withSpirv)) locals.set(part, `${part}${chosen}`)
  }
  return `export { ${[...locals].map(([name, local]) => `${local} as ${name}`).join(', ')} }`
}
