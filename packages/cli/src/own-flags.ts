/** The flags that neither glslang nor DXC has, or that both have. They work among the flags of either. */
import { basename, join } from 'node:path'
import { type Settings, STANDARD_STREAM } from './command.ts'
import { type Flag, oneOf, parseNumber, reports, setsOptions, setWarning, splitAtEquals } from './flag.ts'

export const OWN_FLAGS: Flag[] = [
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
    names: ['--stdin'],
    help: 'Read standard input, as the file - does',
    apply: ({ files }) => void files.push(STANDARD_STREAM),
  },
  { names: ['--wgsl'], help: 'Write WGSL instead, by default to standard output', apply: setsOptions({ wgsl: true }) },
  {
    names: ['--out-dir'],
    value: 'DIR',
    help: 'Write each output here, named after its input',
    apply: (settings, value) => void (settings.outputDir = value),
  },
  { names: ['--reflect'], help: 'Print the reflection, as JSON', apply: reports('reflection') },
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
    names: ['--warning'],
    value: 'CODE=LEVEL',
    help: 'Set a warning, or all, to off, warning or error',
    apply(settings, value) {
      const [code, level] = splitAtEquals(value)
      setWarning(settings, code, oneOf(level, ['off', 'warning', 'error'] as const))
    },
  },
  { names: ['-h', '--help'], help: 'This help', apply: reports('help') },
  { names: ['--version'], help: 'The version', apply: reports('version') },
]

export function pathInOutputDir({ outputDir }: Settings, file: string, extension: string): string | undefined {
  return outputDir === undefined ? undefined : join(outputDir, `${basename(file, '.hlsl')}.${extension}`)
}
