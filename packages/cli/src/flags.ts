import type { CompileOptions, SpirvVersion, Stage, WarningLevel } from '@unplugin-hlsl/core/api'
import { CommandError, STANDARD_INPUT, type Command, type Report } from './command.ts'
import type { ShiftClass } from './shifts.ts'
import { STAGE_SUFFIXES, stageNamed } from './stages.ts'

export interface Flag {
  /** The help shows the first two. */
  names: string[]
  /** What the help calls its value, if it takes one. */
  value?: string
  /** The value may follow a one-letter name with no space between. */
  joins?: boolean
  help: string
  /** `rest` holds the arguments not read yet, for a flag that takes several. */
  apply(command: Command, value: string, rest: string[]): void
}

const SPIRV_OF_VULKAN: Record<string, SpirvVersion | undefined> = {
  'vulkan1.0': '1.0',
  'vulkan1.1': '1.3',
  'vulkan1.2': '1.5',
  'vulkan1.3': '1.6',
  'vulkan1.4': '1.6',
}

const IDENTIFIER = /^[A-Za-z_]\w*$/

function reject(value: string, expected: string): never {
  throw new CommandError(`takes ${expected}, not '${value}'`)
}

function oneOf<Choice extends string | number>(value: string, choices: readonly Choice[]): Choice {
  return choices.find((choice) => `${choice}` === value) ?? reject(value, `one of ${choices.join(', ')}`)
}

function isNumber(value: string | undefined): boolean {
  return /^\d{1,9}$/.test(value ?? '')
}

function parseNumber(value: string): number {
  return isNumber(value) ? Number(value) : reject(value, 'a whole number')
}

function parseStage(value: string): Stage {
  return stageNamed(value) ?? reject(value, `one of ${Object.values(STAGE_SUFFIXES).join(', ')}`)
}

function splitAtEquals(value: string): [name: string, value: string] {
  const at = value.indexOf('=')
  return at < 0 ? [value, ''] : [value.slice(0, at), value.slice(at + 1)]
}

function setsOptions(options: CompileOptions): Flag['apply'] {
  return (command) => void Object.assign(command.options, options)
}

function reports(report: Report): Flag['apply'] {
  return (command) => void command.reports.add(report)
}

function setsText(key: 'output' | 'outputDir' | 'depfile' | 'sourceEntryPoint'): Flag['apply'] {
  return (command, value) => void (command[key] = value)
}

function turnsOn(key: 'saysHlsl' | 'writesSpirv' | 'shiftsByRegister' | 'hexText'): Flag['apply'] {
  return (command) => void (command[key] = true)
}

function setWarning({ options }: Command, code: string, level: WarningLevel): void {
  options.warnings = { ...options.warnings, [code]: level }
}

function setTarget(command: Command, target: string): void {
  command.writesSpirv = true
  if (/^spirv1\.[0-6]$/.test(target)) command.options.spirvVersion = target.slice('spirv'.length) as SpirvVersion
  else if (Object.hasOwn(SPIRV_OF_VULKAN, target)) command.vulkanSpirvVersion = SPIRV_OF_VULKAN[target]
  else reject(target, 'vulkan1.0 to vulkan1.4, or spirv1.0 to spirv1.6')
}

function addShift(command: Command, of: ShiftClass, first: string, rest: string[]): void {
  const namesStage = !isNumber(first)
  const named = namesStage ? parseStage(first) : undefined
  // After -S, glslang reads any stage's name as that stage, and the bindings must come out as they did there.
  const stage = named && (command.options.stage ?? named)
  const amount = parseNumber(namesStage ? (rest.shift() ?? '') : first)
  command.shifts.push({ of, stage, amount, set: isNumber(rest[0]) ? Number(rest.shift()) : undefined })
  while (isNumber(rest[0])) {
    command.shifts.push({ of, stage, amount: Number(rest.shift()), set: parseNumber(rest.shift() ?? '') })
  }
}

function shiftFlag(of: ShiftClass, short: string, help: string, synonyms: string[] = []): Flag {
  return {
    names: [`--shift-${of}-binding`, short, `--shift-${of}-bindings`, ...synonyms],
    value: 'SHIFT',
    help,
    apply: (command, first, rest) => addShift(command, of, first, rest),
  }
}

const INPUT_FLAGS: Flag[] = [
  {
    names: ['-S'],
    value: 'STAGE',
    help: 'vert, tesc, tese, geom, frag, comp, mesh, task, rgen, ...',
    apply: ({ options }, value) => void (options.stage = parseStage(value)),
  },
  {
    names: ['-e', '--entry-point'],
    value: 'NAME',
    help: 'The entry point',
    apply: ({ options }, value) => void (options.entryPoint = value),
  },
  {
    names: ['--source-entrypoint', '--sep'],
    value: 'NAME',
    help: 'Compile this function, and give it the name of -e',
    apply: setsText('sourceEntryPoint'),
  },
  { names: ['-D'], help: 'The input is HLSL as glslang reads it: version 2018', apply: turnsOn('saysHlsl') },
  {
    names: ['-D', '--define-macro', '--D'],
    value: 'NAME[=TEXT]',
    joins: true,
    help: 'Define a macro',
    apply: ({ defines }, value) => void defines.set(...splitAtEquals(value)),
  },
  {
    names: ['-U', '--undef-macro', '--U'],
    value: 'NAME',
    joins: true,
    help: 'Take back an earlier -D',
    apply: ({ defines }, value) => void defines.delete(value),
  },
  {
    names: ['-I'],
    value: 'DIR',
    joins: true,
    help: 'Search a folder for includes',
    apply: ({ includeDirs }, value) => void includeDirs.push(value),
  },
  {
    names: ['--stdin'],
    help: 'Read standard input, as the file - does',
    apply: ({ files }) => void files.push(STANDARD_INPUT),
  },
]

const OUTPUT_FLAGS: Flag[] = [
  { names: ['-V', '-V100'], help: 'Write SPIR-V, by default to <stage>.spv', apply: turnsOn('writesSpirv') },
  { names: ['--wgsl'], help: 'Write WGSL instead, by default to standard output', apply: setsOptions({ wgsl: true }) },
  { names: ['-o'], value: 'FILE', help: 'The output file', apply: setsText('output') },
  {
    names: ['--out-dir'],
    value: 'DIR',
    help: 'Write each output here, named after its input',
    apply: setsText('outputDir'),
  },
  { names: ['--target-env'], value: 'ENV', help: 'vulkan1.0 to vulkan1.4, or spirv1.0 to spirv1.6', apply: setTarget },
  {
    names: ['--client'],
    value: 'vulkan100',
    help: 'As -V',
    apply: (command, value) => void (command.writesSpirv = oneOf(value, ['vulkan100']) !== undefined),
  },
  {
    names: ['--variable-name', '--vn'],
    value: 'NAME',
    help: 'Write a C header with an array of this name',
    apply: (command, value) => void (command.variableName = IDENTIFIER.test(value) ? value : reject(value, 'a C name')),
  },
  { names: ['-x'], help: 'Write the words as hexadecimal text', apply: turnsOn('hexText') },
  {
    names: ['--depfile'],
    value: 'FILE',
    help: 'Write the dependencies, for Make or Ninja',
    apply: setsText('depfile'),
  },
]

const REPORT_FLAGS: Flag[] = [
  { names: ['-E'], help: 'The preprocessed source, and nothing else', apply: reports('preprocessed') },
  { names: ['-i'], help: 'The typed tree', apply: reports('tree') },
  {
    names: ['-H'],
    help: 'The SPIR-V listing; turns on -V',
    apply(command) {
      command.reports.add('listing')
      command.writesSpirv = true
    },
  },
  { names: ['-q'], help: "The reflection, in glslang's notation", apply: reports('database') },
  { names: ['--reflect'], help: 'The reflection, as JSON', apply: reports('reflection') },
  { names: ['-h', '--help'], help: 'This help', apply: reports('help') },
  { names: ['-v', '--version'], help: 'The version', apply: reports('version') },
]

const COMPILE_FLAGS: Flag[] = [
  {
    names: ['--hlsl-version'],
    value: 'YEAR',
    help: '2016, 2018 or 2021; the default is 2021, or 2018 with -D',
    apply: ({ options }, value) => void (options.hlslVersion = oneOf(value, [2016, 2018, 2021] as const)),
  },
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
  {
    names: ['--layout'],
    value: 'RULES',
    help: 'Buffer layout: vulkan (default), directx, gl or scalar',
    apply: ({ options }, value) => void (options.layout = oneOf(value, ['vulkan', 'directx', 'gl', 'scalar'] as const)),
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
  { names: ['--invert-y', '--iy'], help: 'Negate the Y of SV_Position', apply: setsOptions({ invertY: true }) },
  { names: ['-O', '-Os'], help: 'Optimise (default)', apply: setsOptions({ optimize: true }) },
  { names: ['-Od'], help: 'Do not optimise; the output is still legal', apply: setsOptions({ optimize: false }) },
  {
    names: ['-w', '--suppress-warnings'],
    help: 'Silence warnings',
    apply: (command) => setWarning(command, 'all', 'off'),
  },
  {
    names: ['--warning'],
    value: 'CODE=LEVEL',
    help: 'Set a warning, or all, to off, warning or error',
    apply(command, value) {
      const [code, level] = splitAtEquals(value)
      setWarning(command, code, oneOf(level, ['off', 'warning', 'error'] as const))
    },
  },
]

const BINDING_FLAGS: Flag[] = [
  {
    names: ['--hlsl-iomap', '--hlsl-iomapper', '--hlsl-iomapping'],
    help: 'Shift by register class: ubo, texture, sampler, uav',
    apply: turnsOn('shiftsByRegister'),
  },
  shiftFlag('ubo', '--sub', 'Constant buffers', ['--shift-cbuffer-binding', '--shift-cbuffer-bindings', '--scb']),
  shiftFlag('texture', '--stb', 'Textures; with --hlsl-iomap, all of t'),
  shiftFlag('sampler', '--ssb', 'Samplers'),
  shiftFlag('uav', '--suavb', 'With --hlsl-iomap, all of u'),
  shiftFlag('image', '--sib', 'Without it, RWTexture and RWBuffer'),
  shiftFlag('ssbo', '--sbb', 'Without it, structured and byte-address buffers'),
  shiftFlag('combined-sampler', '--scsb', 'Without it, combined samplers'),
  shiftFlag('as', '--sab', 'Without it, acceleration structures'),
]

export const FLAG_SECTIONS: Record<string, Flag[]> = {
  Input: INPUT_FLAGS,
  Output: OUTPUT_FLAGS,
  Print: REPORT_FLAGS,
  Compilation: COMPILE_FLAGS,
  'Bindings, where SHIFT is [STAGE] AMOUNT, or [STAGE] AMOUNT SET [AMOUNT SET]...': BINDING_FLAGS,
}

/** glslang's flags for what is always so here, or for what leaves the shader's behaviour alone. */
export const IGNORED_FLAGS = [
  '--auto-map-bindings',
  '--auto-map-binding',
  '--amb',
  '--auto-map-locations',
  '--aml',
  '--hlsl-offsets',
  '--quiet',
  '--spirv-val',
  '--keep-uncalled',
  '--ku',
  '--error-column',
  '--absolute-path',
  '--enhanced-msgs',
  '-g',
  '-g0',
  '-l',
  '-t',
  '-C',
]
