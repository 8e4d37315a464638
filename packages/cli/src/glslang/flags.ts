import type { SpirvVersion, Stage, VulkanVersion } from '@unplugin-hlsl/core/api'
import type { Settings } from '../command.ts'
import {
  type Flag,
  isNumber,
  oneOf,
  parseCName,
  parseNumber,
  reject,
  reports,
  setsOptions,
  setWarning,
  splitAtEquals,
} from '../flag.ts'
import { LANGUAGE_FLAGS, OWN_FLAGS } from '../own-flags.ts'
import type { Shift, ShiftClass } from './shifts.ts'
import { STAGE_SUFFIXES, stageNamed } from './stages.ts'

export interface GlslangSettings extends Settings {
  shifts: Shift[]
  /** `-D`, which only a script written for glslang has reason to pass. */
  saysHlsl?: boolean
  /** Without it, or an output, the shaders are only checked. */
  writesSpirv?: boolean
  preprocessesOnly?: boolean
  shiftsByRegister?: boolean
  /** The function to compile, where `options.entryPoint` only names it in the module. */
  sourceEntryPoint?: string
  output?: string
  depfile?: string
  variableName?: string
  hexText?: boolean
}

type GlslangFlag = Flag<GlslangSettings>

function parseStage(value: string): Stage {
  return stageNamed(value) ?? reject(value, `one of ${Object.values(STAGE_SUFFIXES).join(', ')}`)
}

function setsText(key: 'output' | 'depfile' | 'sourceEntryPoint'): GlslangFlag['apply'] {
  return (settings, value) => void (settings[key] = value)
}

function turnsOn(
  key: 'saysHlsl' | 'writesSpirv' | 'preprocessesOnly' | 'shiftsByRegister' | 'hexText',
): GlslangFlag['apply'] {
  return (settings) => void (settings[key] = true)
}

function setTarget(settings: GlslangSettings, target: string): void {
  const { options } = settings
  const version = target.slice(-'1.0'.length)
  settings.writesSpirv = true
  if (/^spirv1\.[0-6]$/.test(target)) options.spirvVersion = version as SpirvVersion
  else if (/^vulkan1\.[0-4]$/.test(target)) options.vulkanVersion = version as VulkanVersion
  else reject(target, 'vulkan1.0 to vulkan1.4, or spirv1.0 to spirv1.6')
}

function addShift(settings: GlslangSettings, of: ShiftClass, first: string, rest: string[]): void {
  const namesStage = !isNumber(first)
  const named = namesStage ? parseStage(first) : undefined
  // After -S, glslang reads any stage's name as that stage, and the bindings must come out as they did there.
  const stage = named && (settings.options.stage ?? named)
  const amount = parseNumber(namesStage ? rest.shift() : first)
  settings.shifts.push({ of, stage, amount, set: isNumber(rest[0]) ? Number(rest.shift()) : undefined })
  while (isNumber(rest[0])) {
    settings.shifts.push({ of, stage, amount: Number(rest.shift()), set: parseNumber(rest.shift()) })
  }
}

function shiftFlag(of: ShiftClass, short: string, help: string, synonyms: string[] = []): GlslangFlag {
  return {
    names: [`--shift-${of}-binding`, short, `--shift-${of}-bindings`, ...synonyms],
    value: 'SHIFT',
    help,
    apply: (settings, first, rest) => addShift(settings, of, first, rest),
  }
}

const INPUT_FLAGS: GlslangFlag[] = [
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
  { names: ['-D'], help: 'The input is HLSL as glslang reads it, with its buffer layout', apply: turnsOn('saysHlsl') },
  {
    names: ['-D', '--define-macro', '--D'],
    value: 'NAME[=TEXT]',
    joins: true,
    help: 'Define a macro',
    apply: ({ macros }, value) => void macros.set(...splitAtEquals(value)),
  },
]

const OUTPUT_FLAGS: GlslangFlag[] = [
  { names: ['-V', '-V100'], help: 'Write SPIR-V, by default to <stage>.spv', apply: turnsOn('writesSpirv') },
  { names: ['-o'], value: 'FILE', help: 'The output file, or - for standard output', apply: setsText('output') },
  { names: ['--target-env'], value: 'ENV', help: 'vulkan1.0 to vulkan1.4, or spirv1.0 to spirv1.6', apply: setTarget },
  {
    names: ['--client'],
    value: 'vulkan100',
    help: 'As -V',
    apply: (settings, value) => void (settings.writesSpirv = oneOf(value, ['vulkan100']) !== undefined),
  },
  {
    names: ['--variable-name', '--vn'],
    value: 'NAME',
    help: 'Write a C header with an array of this name',
    apply: (settings, value) => void (settings.variableName = parseCName(value)),
  },
  { names: ['-x'], help: 'Write the words as hexadecimal text', apply: turnsOn('hexText') },
  {
    names: ['--depfile'],
    value: 'FILE',
    help: 'Write the dependencies, for Make or Ninja',
    apply: setsText('depfile'),
  },
]

const REPORT_FLAGS: GlslangFlag[] = [
  { names: ['-E'], help: 'The preprocessed source, and nothing else', apply: turnsOn('preprocessesOnly') },
  { names: ['-i'], help: 'The typed tree', apply: reports('tree') },
  {
    names: ['-H'],
    help: 'The SPIR-V listing; turns on -V',
    apply(settings) {
      settings.reports.add('listing')
      settings.writesSpirv = true
    },
  },
  { names: ['-q'], help: "The reflection, in glslang's notation", apply: reports('database') },
  { names: ['-v'], help: 'The version', apply: reports('version') },
]

const COMPILE_FLAGS: GlslangFlag[] = [
  ...LANGUAGE_FLAGS,
  { names: ['--invert-y', '--iy'], help: 'Negate the Y of SV_Position', apply: setsOptions({ invertY: true }) },
  {
    names: ['--hlsl-dx-position-w'],
    help: 'With -D, SV_Position.w is w, not 1/w',
    apply: setsOptions({ reciprocalPositionW: false }),
  },
  { names: ['-g'], help: 'Put the source and line numbers in the module', apply: setsOptions({ debugInfo: true }) },
  { names: ['-g0'], help: 'Leave them out (default)', apply: setsOptions({ debugInfo: false }) },
  {
    names: ['-fhlsl_functionality1', '-fhlsl-functionality1'],
    help: 'Decorate with semantics, HLSL types and counters',
    apply: setsOptions({ reflectDecorations: true }),
  },
  { names: ['-O', '-Os'], help: 'Optimise (default)', apply: setsOptions({ optimize: true }) },
  { names: ['-Od'], help: 'Do not optimise; the output is still legal', apply: setsOptions({ optimize: false }) },
  {
    names: ['-w', '--suppress-warnings'],
    help: 'Silence warnings',
    apply: (settings) => setWarning(settings, 'all', 'off'),
  },
]

const BINDING_FLAGS: GlslangFlag[] = [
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

export const FLAG_SECTIONS: Record<string, GlslangFlag[]> = {
  Input: INPUT_FLAGS,
  Output: OUTPUT_FLAGS,
  Print: REPORT_FLAGS,
  Compilation: COMPILE_FLAGS,
  'Bindings, where SHIFT is [STAGE] AMOUNT, or [STAGE] AMOUNT SET [AMOUNT SET]...': BINDING_FLAGS,
  General: OWN_FLAGS,
}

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
  '-l',
  '-t',
  '-C',
]
