/** DXC's `-fvk-` and `-fspv-` flags. */
import type { CompileOptions, DescriptorAddress, HeapKind, RegisterClass } from '@unplugin-hlsl/core/api'
import { CommandError, type Settings } from '../command.ts'
import { oneOf, parseNumber, reject, rowOf, setsOptions } from '../flag.ts'
import type { DxcFlag, DxcSettings } from './settings.ts'

function addShift(
  { options }: Settings,
  registerClass: RegisterClass,
  amount: number,
  space: string | undefined,
): void {
  const earlier = options.bindingShift?.[registerClass]
  if (earlier !== undefined && (space === 'all' || typeof earlier === 'number')) {
    throw new CommandError("with 'all' must be the only shift of its class")
  }
  const shift = space === 'all' ? amount : { ...earlier, [parseNumber(space)]: amount }
  options.bindingShift = { ...options.bindingShift, [registerClass]: shift }
}

function shiftFlag(registerClass: RegisterClass): DxcFlag {
  return {
    names: [`-fvk-${registerClass}-shift`],
    value: 'AMOUNT SPACE',
    help: `Shift the ${registerClass} registers of a space, or of all`,
    apply: (settings, amount, rest) => addShift(settings, registerClass, parseNumber(amount), rest.shift()),
  }
}

function parseAddress(binding: string | undefined, set: string | undefined): DescriptorAddress {
  return { binding: parseNumber(binding), set: parseNumber(set) }
}

function heapFlag(heap: HeapKind): DxcFlag {
  return {
    names: [`-fvk-bind-${heap}-heap`],
    value: 'BINDING SET',
    help: `Bind the ${heap} heap`,
    apply({ options }, binding, rest) {
      options.heapBindings = { ...options.heapBindings, [heap]: parseAddress(binding, rest.shift()) }
    },
  }
}

function bindRegister({ options }: Settings, register: string, rest: string[]): void {
  if (!/^[btsu]\d+$/.test(register)) reject(register, 'a register such as t0')
  const space = parseNumber(rest.shift())
  options.registerBindings ??= []
  options.registerBindings.push({ register, space, ...parseAddress(rest.shift(), rest.shift()) })
}

export const BINDING_FLAGS: DxcFlag[] = [
  ...(['b', 't', 's', 'u'] as const).map(shiftFlag),
  {
    names: ['-fvk-auto-shift-bindings'],
    help: 'Also shift resources that have no register',
    apply: setsOptions({ autoShiftBindings: true }),
  },
  {
    names: ['-fvk-bind-register', '-vkbr'],
    value: 'REGISTER SPACE BINDING SET',
    help: 'Bind a register; every resource then needs one',
    apply: bindRegister,
  },
  {
    names: ['-fvk-bind-globals'],
    value: 'BINDING SET',
    help: 'Bind $Globals',
    apply: ({ options }, binding, rest) => void (options.globalsBinding = parseAddress(binding, rest.shift())),
  },
  ...(['resource', 'sampler', 'counter'] as const).map(heapFlag),
  {
    names: ['-auto-binding-space'],
    value: 'SPACE',
    help: 'The space of a resource that names none',
    apply: ({ options }, space) => void (options.defaultSpace = parseNumber(space)),
  },
  {
    names: ['-fspv-flatten-resource-arrays'],
    help: 'Give each element of an array its own binding',
    apply: setsOptions({ flattenResourceArrays: true }),
  },
  {
    names: ['-fspv-preserve-bindings'],
    help: 'Keep unused resources in the module',
    apply: setsOptions({ preserveBindings: true }),
  },
]

const TARGETS: Record<string, Pick<CompileOptions, 'spirvVersion'>> = {
  'vulkan1.0': { spirvVersion: '1.0' },
  'vulkan1.1': { spirvVersion: '1.3' },
  'vulkan1.1spirv1.4': { spirvVersion: '1.4' },
  'vulkan1.2': { spirvVersion: '1.5' },
  'vulkan1.3': { spirvVersion: '1.6' },
  'universal1.5': { spirvVersion: '1.5' },
}

const WITH_VARIABLES = ['rich', 'rich-with-source', 'vulkan', 'vulkan-with-source']
/** Each has all of those before it. */
const DEBUG_LEVELS = [false, 'file', 'source', true] as const

function addDebugCategory(settings: DxcSettings, value: string): void {
  const category = oneOf(value, ['file', 'source', 'line', 'tool', ...WITH_VARIABLES])
  if (WITH_VARIABLES.includes(category)) {
    settings.notes.push(`-fspv-debug=${category} gives the source and line numbers, and no variables`)
  }
  const level = category === 'file' || category === 'source' ? category : category !== 'tool'
  const highest = Math.max(DEBUG_LEVELS.indexOf(level), DEBUG_LEVELS.indexOf(settings.debugLevel ?? false))
  settings.debugLevel = DEBUG_LEVELS[highest]
}

const HIGHEST_ID = 0x3fffff

function checkMaxId(_: Settings, value: string): void {
  if (!(Number.parseInt(value, 16) >= HIGHEST_ID)) reject(value, 'a hexadecimal number from 3FFFFF up')
}

export const SPIRV_FLAGS: DxcFlag[] = [
  {
    names: ['-fspv-target-env'],
    value: '=ENV',
    help: 'vulkan1.0 to vulkan1.3, vulkan1.1spirv1.4 or universal1.5',
    apply: ({ options }, target) => void Object.assign(options, rowOf(target, TARGETS)),
  },
  {
    names: ['-fspv-extension'],
    value: '=NAME',
    help: "Allow only the extensions named; KHR is all of Khronos's",
    apply: ({ options }, name) => void (options.spirvExtensions = [...(options.spirvExtensions ?? []), name]),
  },
  {
    names: ['-fspv-entrypoint-name'],
    value: '=NAME',
    help: "The entry point's name in the module",
    apply: ({ options }, name) => void (options.entryPointName = name),
  },
  { names: ['-fspv-debug'], value: '=CATEGORY', help: 'file, source or line', apply: addDebugCategory },
  {
    names: ['-fspv-reflect'],
    help: 'Decorate with semantics, HLSL types and counters',
    apply: setsOptions({ reflectDecorations: true }),
  },
  { names: ['-fvk-use-dx-layout'], help: "Direct3D's buffer layout", apply: setsOptions({ layout: 'directx' }) },
  { names: ['-fvk-use-gl-layout'], help: 'std140 and std430', apply: setsOptions({ layout: 'gl' }) },
  { names: ['-fvk-use-scalar-layout'], help: 'Scalar layout', apply: setsOptions({ layout: 'scalar' }) },
  {
    names: ['-fspv-use-legacy-buffer-matrix-order'],
    help: 'Byte-address buffers hold matrices by rows',
    apply: setsOptions({ rawMatrixPacking: 'row' }),
  },
  { names: ['-fvk-invert-y'], help: 'Negate the Y of SV_Position', apply: setsOptions({ invertY: true }) },
  {
    names: ['-fvk-use-dx-position-w'],
    help: "A pixel shader's SV_Position.w is w, not 1/w",
    apply: setsOptions({ reciprocalPositionW: false }),
  },
  {
    names: ['-fvk-support-nonzero-base-vertex'],
    help: 'SV_VertexID leaves out the base vertex',
    apply: setsOptions({ subtractBaseVertex: true }),
  },
  {
    names: ['-fvk-support-nonzero-base-instance'],
    help: 'SV_InstanceID leaves out the first instance',
    apply: setsOptions({ subtractBaseInstance: true }),
  },
  {
    names: ['-fvk-stage-io-order'],
    value: '=ORDER',
    help: 'Locations go by decl (default) or alpha',
    apply: ({ options }, order) =>
      void (options.locationOrder = rowOf(order, { decl: 'dxc', alpha: 'alphabetical' } as const)),
  },
  {
    names: ['-fspv-use-unknown-image-format'],
    help: 'No format is guessed for storage images',
    apply: setsOptions({ imageFormats: { '*': 'unknown' } }),
  },
  {
    names: ['-fspv-enable-maximal-reconvergence'],
    help: 'Ask for maximal reconvergence',
    apply: setsOptions({ maximalReconvergence: true }),
  },
  { names: ['-fspv-max-id'], value: 'HEX', help: 'At least 3FFFFF, which no module passes', apply: checkMaxId },
  {
    names: ['-denorm'],
    value: 'MODE',
    joins: true,
    help: 'any (default), preserve or ftz',
    apply: ({ options }, mode) =>
      void (options.denormals = rowOf(mode, { any: undefined, preserve: 'preserve', ftz: 'flush' } as const)),
  },
]
