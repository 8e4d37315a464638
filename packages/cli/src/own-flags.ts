/** The flags that neither glslang nor DXC has, or that both have. They work among the flags of either. */
import { basename, join } from 'node:path'
import { CommandError, type Settings, STANDARD_STREAM } from './command.ts'
import { type Flag, oneOf, parseNumber, reports, setsOptions, setWarning, splitAtEquals } from './flag.ts'

export const COMPILE_FLAGS: Flag[] = [
  {
    names: ['-I'],
    value: 'DIR',
    joins: true,
    help: 'Search a folder for includes',
    apply: ({ includeDirs }, value) => void includeDirs.push(value),
  },
  {
    names: ['-U', '--undef-macro', '--U'],
    value: 'NAME',
    joins: true,
    help: 'Remove a macro that is predefined, or from an earlier -D',
    apply: ({ macros }, value) => void macros.set(value, undefined),
  },
  {
    names: ['--hlsl-version'],
    value: 'YEAR',
    help: '2016, 2018 or 2021',
    apply: ({ options }, value) => void (options.hlslVersion = oneOf(value, [2016, 2018, 2021] as const)),
  },
  {
    names: ['--layout'],
    value: 'RULES',
    help: 'Buffer layout: vulkan, directx, gl, scalar or glslang',
    apply({ options }, value) {
      options.layout = oneOf(value, ['vulkan', 'directx', 'gl', 'scalar', 'glslang'] as const)
    },
  },
  {
    names: ['--matrix-packing'],
    value: 'ORDER',
    help: 'column (default) or row',
    apply: ({ options }, value) => void (options.matrixPacking = oneOf(value, ['column', 'row'] as const)),
  },
  {
    names: ['--semantic-location'],
    value: 'SEMANTIC=N',
    help: 'Pin a semantic to a location',
    apply({ options }, value) {
      const [semantic, location] = splitAtEquals(value)
      options.semanticLocations = { ...options.semanticLocations, [semantic]: parseNumber(location) }
    },
  },
  {
    names: ['--check'],
    help: 'Also check included functions that are never called',
    apply: setsOptions({ checkAll: true }),
  },
  {
    names: ['--warning'],
    value: 'CODE=LEVEL',
    help: 'Set a warning, or all, to off, warning or error',
    apply(settings, value) {
      const [code, level] = splitAtEquals(value)
      setWarning(settings, code, oneOf(level, ['off', 'warning', 'error'] as const))
    },
  },
]

/** DXC has other names for these. */
export const LANGUAGE_FLAGS: Flag[] = [
  {
    names: ['--hlsl-enable-16bit-types'],
    help: 'Make half 16 bits wide',
    apply: setsOptions({ enable16BitTypes: true }),
  },
  {
    names: ['--hlsl-dx9-compatible'],
    help: 'Accept Direct3D 9 samplers and semantics',
    apply: setsOptions({ dx9: true }),
  },
]

const FILE_FLAGS: Flag[] = [
  {
    names: ['--stdin'],
    help: 'Read standard input, as the file - does',
    apply: ({ files }) => void files.push(STANDARD_STREAM),
  },
  { names: ['--wgsl'], help: 'Write WGSL instead, by default to standard output', apply: setsOptions({ wgsl: true }) },
  { names: ['--glsl'], help: 'Write GLSL ES 3.00 instead, likewise', apply: setsOptions({ glsl: true }) },
  {
    names: ['--out-dir'],
    value: 'DIR',
    help: 'Write each output here, named after its input',
    apply: (settings, value) => void (settings.outputDir = value),
  },
  { names: ['--reflect'], help: 'Print the reflection, as JSON', apply: reports('reflection') },
]

export const HELP_FLAGS: Flag[] = [
  { names: ['-h', '--help'], help: 'This help', apply: reports('help') },
  { names: ['--version'], help: 'The version', apply: reports('version') },
]

export const OWN_FLAGS: Flag[] = [...FILE_FLAGS, ...COMPILE_FLAGS, ...HELP_FLAGS]

/** The language that is written in place of SPIR-V, if any. */
export function textTargetOf({ options: { wgsl, glsl } }: Settings): 'wgsl' | 'glsl' | undefined {
  if (wgsl && glsl) throw new CommandError('--wgsl and --glsl cannot be used together')
  return wgsl ? 'wgsl' : glsl ? 'glsl' : undefined
}

export function pathInOutputDir({ outputDir }: Settings, file: string, extension: string): string | undefined {
  return outputDir === undefined ? undefined : join(outputDir, `${basename(file, '.hlsl')}.${extension}`)
}
