/** DXC's flags that are not particular to SPIR-V. */
import type { HlslVersion, ShaderModel, Stage, WarningLevel } from '@unplugin-hlsl/core/api'
import { WARNING_CODES } from '@unplugin-hlsl/core/validate-options'
import type { Settings } from '../command.ts'
import { parseCName, reject, reports, rowOf, setsOptions, setWarning, splitAtEquals } from '../flag.ts'
import type { DxcFlag, DxcSettings, PathSetting } from './settings.ts'

const PROFILE = /^([a-z]+)_([4-6])_(\d+|x)$/
const STAGES_OF_PROFILES: Record<string, Stage | undefined> = {
  vs: 'vertex',
  ps: 'fragment',
  cs: 'compute',
  gs: 'geometry',
  hs: 'hull',
  ds: 'domain',
  ms: 'mesh',
  as: 'amplification',
}

/** `lib_6_x` has the highest minor version that DXC can store. */
const MINOR_OF_X = 15

function setProfile({ options }: Settings, profile: string): void {
  const [, kind = '', major, minor] = PROFILE.exec(profile) ?? []
  options.library = kind === 'lib'
  if (!options.library && !Object.hasOwn(STAGES_OF_PROFILES, kind))
    reject(profile, 'a profile such as ps_6_0 or lib_6_3')
  options.stage = STAGES_OF_PROFILES[kind]
  // DXC raises an older model to its own lowest.
  options.shaderModel = (major === '6' ? `6.${minor === 'x' ? MINOR_OF_X : minor}` : '6.0') as ShaderModel
}

/** HLSL 2017 is 2018 without the 16-bit types. */
const VERSIONS: Record<string, HlslVersion> = { 2016: 2016, 2017: 2018, 2018: 2018, 2021: 2021 }

function setVersion({ options, macros }: Settings, year: string): void {
  options.hlslVersion = rowOf(year, VERSIONS)
  if (year === '2017') macros.set('__HLSL_VERSION', year)
  else macros.delete('__HLSL_VERSION')
}

/** Our codes for the warnings that DXC has under other names. */
const CODES_OF_DXC_WARNINGS = new Map([
  ['conversion', ['implicit-truncation']],
  ['ignored-attributes', ['ignored-attribute']],
  ['unknown-attributes', ['ignored-attribute']],
  ['unknown-pragmas', ['ignored-pragma']],
  ['ignored-pragmas', ['ignored-pragma']],
  ['return-type', ['missing-return']],
  ['parameter-usage', ['unwritten-output']],
  ['#warnings', ['warning-directive']],
  ['vk-ignored-features', ['ignored-initializer', 'ignored-attribute']],
  ['everything', ['all']],
])

const LEVELS_BY_PREFIX: Record<string, WarningLevel> = { 'no-error=': 'warning', 'error=': 'error', 'no-': 'off' }

/** A name that we have no warning for needs nothing done. */
function setWarningGroup(settings: Settings, value: string): void {
  const prefix = Object.keys(LEVELS_BY_PREFIX).find((each) => value.startsWith(each))
  if (prefix === undefined) return
  const name = value.slice(prefix.length)
  const codes = CODES_OF_DXC_WARNINGS.get(name) ?? WARNING_CODES.filter((code) => code === name)
  for (const code of codes) setWarning(settings, code, LEVELS_BY_PREFIX[prefix])
}

/** DXC has no such warnings, so they must not fail a build that passed there. */
const NOT_DXC_WARNINGS = { 'binding-collision': 'warning', 'include-case': 'warning' } as const

function makeWarningsErrors({ options }: Settings): void {
  if (options.warnings?.all !== 'off') options.warnings = { ...NOT_DXC_WARNINGS, ...options.warnings, all: 'error' }
}

function pathFlag(name: string, key: PathSetting, help: string): DxcFlag {
  return { names: [name], value: 'FILE', joins: true, help, apply: (settings, path) => void (settings[key] = path) }
}

function turnsOn(key: keyof DxcSettings & `${string}Dependencies`): DxcFlag['apply'] {
  return (settings) => void (settings[key] = true)
}

export const LANGUAGE_FLAGS: DxcFlag[] = [
  {
    names: ['-T'],
    value: 'PROFILE',
    joins: true,
    help: 'Such as ps_6_0, or lib_6_3 for every entry point',
    apply: setProfile,
  },
  {
    names: ['-E'],
    value: 'NAME',
    joins: true,
    help: 'The entry point; by default main',
    apply: ({ options }, name) => void (options.entryPoint = name),
  },
  {
    names: ['-D'],
    value: 'NAME[=TEXT]',
    joins: true,
    help: 'Define a macro, by default as 1',
    apply: ({ macros }, value) => void macros.set(...splitAtEquals(value, '1')),
  },
  { names: ['-HV'], value: 'YEAR', help: '2016, 2017, 2018 or 2021 (default)', apply: setVersion },
  { names: ['-Gec'], help: 'Accept Direct3D 9, under HLSL 2016', apply: setsOptions({ dx9: true }) },
  { names: ['-enable-16bit-types'], help: 'Make half 16 bits wide', apply: setsOptions({ enable16BitTypes: true }) },
  {
    names: ['-flegacy-macro-expansion'],
    help: 'Expand the operands of ## first, as FXC does',
    apply: setsOptions({ legacyMacroExpansion: true }),
  },
  { names: ['-Zpr'], help: 'Store matrices by rows', apply: setsOptions({ matrixPacking: 'row' }) },
  { names: ['-Zpc'], help: 'Store matrices by columns (default)', apply: setsOptions({ matrixPacking: 'column' }) },
  { names: ['-O3', '-O2', '-O1'], help: 'Optimise (default)', apply: setsOptions({ optimize: true }) },
  {
    names: ['-Od', '-O0'],
    help: 'Do not optimise; the output is still legal',
    apply: setsOptions({ optimize: false }),
  },
  { names: ['-Gis'], help: 'Keep signed zeros, infinities and NaNs', apply: setsOptions({ ieeeStrict: true }) },
  { names: ['-Zi'], help: 'Put the source and line numbers in the module', apply: setsOptions({ debugInfo: true }) },
  { names: ['-WX', '-Werror'], help: 'Make warnings errors', apply: makeWarningsErrors },
  {
    names: ['-no-warnings', '-w'],
    help: 'Silence warnings',
    apply: ({ options }) => void (options.warnings = { all: 'off' }),
  },
  {
    names: ['-W'],
    value: 'no-NAME',
    joins: true,
    help: 'Silence a warning; also -Werror=NAME',
    apply: setWarningGroup,
  },
]

export const OUTPUT_FLAGS: DxcFlag[] = [
  pathFlag('-Fo', 'objectFile', 'Write the module'),
  pathFlag('-Fh', 'headerFile', 'Write a C header with its bytes'),
  {
    names: ['-Vn'],
    value: 'NAME',
    joins: true,
    help: "Name the header's array; by default g_<entry point>",
    apply: (settings, name) => void (settings.variableName = parseCName(name)),
  },
  pathFlag('-Fc', 'listingFile', 'Write its assembly text, which is printed if there is no output'),
  pathFlag('-Fe', 'messageFile', 'Write errors and warnings here'),
  {
    names: ['-P', '-Po'],
    help: 'Only preprocess, by default to <input>.i',
    apply: (settings) => void (settings.preprocessesAt = settings.files.length),
  },
  pathFlag('-Fi', 'preprocessedFile', 'The output of -P'),
  { names: ['-M'], help: 'Print the dependencies, for Make or Ninja', apply: turnsOn('printsDependencies') },
  { names: ['-MD'], help: 'Write them to <input>.d', apply: turnsOn('writesDependencies') },
  pathFlag('-MF', 'depfile', 'Write them here'),
  { names: ['-help', '-?'], help: 'This help', apply: reports('help') },
]

/** Each concerns only DXIL, the wording of messages or a hint for speed, or asks for what is always so. */
export const IGNORED_FLAGS = [
  '-spirv',
  '-nologo',
  '-Vd',
  '-Ges',
  '-Gfa',
  '-Gfp',
  '-Zss',
  '-Zsb',
  '-Qembed_debug',
  '-Qsource_in_debug_module',
  '-Qstrip_debug',
  '-Qstrip_priv',
  '-Qstrip_reflect',
  '-Qstrip_rootsignature',
  '-Qunused-arguments',
  '-all-resources-bound',
  '-all_resources_bound',
  '-enable_unbounded_descriptor_tables',
  '-enable-payload-qualifiers',
  '-disable-payload-qualifiers',
  '-export-shaders-only',
  '-flegacy-resource-reservation',
  '-pack-prefix-stable',
  '-pack_prefix_stable',
  '-res-may-alias',
  '-res_may_alias',
  '-rootsig-define NAME',
  '-force-rootsig-ver VERSION',
  '-validator-version VERSION',
  '-ffinite-math-only',
  '-fno-finite-math-only',
  '-fdiagnostics-format=FORMAT',
  '-fdiagnostics-show-option',
  '-fno-diagnostics-show-option',
  '-fspv-preserve-interface',
  '-fspv-reduce-load-size',
  '-fspv-fix-func-call-arguments',
  '-fspv-use-emulated-heap',
]

/** DXC's flags that would change the result, and why each cannot be honoured. */
export const REFUSED_FLAGS: Record<string, string> = {
  '-fspv-use-vulkan-memory-model': 'modules have the GLSL450 memory model, which every Vulkan device takes',
  '-fspv-use-descriptor-heap': 'descriptor heaps are arrays of descriptors, not SPV_EXT_descriptor_heap',
  '-fspv-print-all': "it shows spirv-opt's passes, which are not run",
  '-Oconfig': 'run spirv-opt on the output with those passes',
  '-fcgl': 'every module is legal; use -Od',
  '-pack-optimized': 'pack varyings with vk::location and vk::component',
  '-pack_optimized': 'pack varyings with vk::location and vk::component',
  '-exports': 'a library has every function with a [shader("…")] attribute',
  '-Fd': 'debug information goes into the module, with -Zi',
  '-Zs': 'debug information goes into the module, with -Zi',
  '-Fre': 'use --reflect',
}
