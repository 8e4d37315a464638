/** Reads the block after a sampler's name. */
import type { Filter, SamplerState } from '../../../api/effects.ts'
import { innermost } from '../../../hlsl/types/types.ts'
import type { SamplerBlockSyntax, StateSyntax } from '../../2-parse/effect-syntax.ts'
import type { Checker } from '../checker.ts'
import type { Variable } from '../tree.ts'
import { Settings, withoutGaps } from './settings.ts'
import {
  ADDRESS_MODE,
  COLOR,
  COMPARISON,
  type Deferred,
  FILTER_STEP,
  type FilterStep,
  normalize,
  NUMBER,
  type StateType,
} from './state-values.ts'

/** As in `D3D11_FILTER`. */
const FILTER_BITS = { mip: 0x1, mag: 0x4, min: 0x10, anisotropic: 0x40, comparison: 0x80 }
const ALL_LINEAR = FILTER_BITS.min | FILTER_BITS.mag | FILTER_BITS.mip

const FILTER_NAME =
  /^(comparison)?(?:(anisotropic)|(linear)|point|min(point|linear)?mag(point|linear)?mip(point|linear))$/

const FILTER: StateType<number> = {
  words: ['MIN_MAG_MIP_POINT', 'MIN_MAG_MIP_LINEAR', 'MIN_MAG_LINEAR_MIP_POINT', 'ANISOTROPIC'],
  numberOf(word) {
    const parts = FILTER_NAME.exec(word)
    if (parts === null) return undefined
    const [, comparison, anisotropic, linear] = parts
    // A step that names no filter has that of the next.
    const mip = parts.at(6) ?? linear
    const mag = parts.at(5) ?? mip
    const min = parts.at(4) ?? mag
    const steps = Object.entries({ min, mag, mip }).filter(([, filter]) => filter === 'linear')
    const bits = steps.reduce((sum, [step]) => sum | FILTER_BITS[step as keyof typeof FILTER_BITS], 0)
    return (anisotropic ? FILTER_BITS.anisotropic | ALL_LINEAR : bits) | (comparison ? FILTER_BITS.comparison : 0)
  },
  read: NUMBER.read,
}

const VOCABULARY = {
  types: {
    Filter: FILTER,
    MinFilter: FILTER_STEP,
    MagFilter: FILTER_STEP,
    MipFilter: FILTER_STEP,
    AddressU: ADDRESS_MODE,
    AddressV: ADDRESS_MODE,
    AddressW: ADDRESS_MODE,
    MaxAnisotropy: NUMBER,
    ComparisonFunc: COMPARISON,
    MinLOD: NUMBER,
    MaxLOD: NUMBER,
    MipLODBias: NUMBER,
    BorderColor: COLOR,
  },
  aliases: { MaxMipLevel: 'MinLOD', MipMapLODBias: 'MipLODBias' },
}

const DIRECT3D9 = { filter: 'nearest', mipFilter: 'none', address: 'repeat', anisotropy: 1 } as const
const DIRECT3D11 = { filter: 'linear', mipFilter: 'linear', address: 'clamp-to-edge', anisotropy: 16 } as const

/** Undefined for a variable that is no sampler. */
export function evaluateSamplerState(
  checker: Checker,
  variable: Variable,
  { isDirect3d9, states }: SamplerBlockSyntax,
): SamplerState | undefined {
  const type = innermost(variable.type)
  if (type.kind !== 'object' || (type.traits.family !== 'sampler' && !type.traits.isCombined)) return undefined
  const settings = new Settings(VOCABULARY)
  const deferred: Deferred = []
  for (const state of states) if (!namesTexture(state)) settings.apply(checker, state, deferred)
  for (const { message, where } of deferred)
    checker.warn('ignored-state', `${message}; it is left at its default`, where)

  const defaults = isDirect3d9 ? DIRECT3D9 : DIRECT3D11
  const bits = settings.get('Filter')
  const stepOf = (bit: number): FilterStep | undefined => {
    if (bits === undefined) return undefined
    return bits & FILTER_BITS.anisotropic ? 'anisotropic' : bits & bit ? 'linear' : 'nearest'
  }
  const min = settings.get('MinFilter') ?? stepOf(FILTER_BITS.min) ?? defaults.filter
  const mag = settings.get('MagFilter') ?? stepOf(FILTER_BITS.mag) ?? defaults.filter
  const mip = settings.get('MipFilter') ?? stepOf(FILTER_BITS.mip) ?? defaults.mipFilter
  const anisotropy = [min, mag, mip].includes('anisotropic')
    ? (settings.get('MaxAnisotropy') ?? defaults.anisotropy)
    : 1
  const filterOf = (step: FilterStep): Filter =>
    anisotropy > 1 || step === 'linear' || step === 'anisotropic' ? 'linear' : 'nearest'
  const compares = type.traits.isComparison || ((bits ?? 0) & FILTER_BITS.comparison) !== 0
  const lodMinClamp = settings.get('MinLOD')

  return withoutGaps({
    texture: textureOf(checker, states.findLast(namesTexture)),
    minFilter: filterOf(min),
    magFilter: filterOf(mag),
    mipmapFilter: filterOf(mip),
    addressModeU: settings.get('AddressU') ?? defaults.address,
    addressModeV: settings.get('AddressV') ?? defaults.address,
    addressModeW: settings.get('AddressW') ?? defaults.address,
    maxAnisotropy: anisotropy > 1 ? anisotropy : undefined,
    compare: compares ? (settings.get('ComparisonFunc') ?? 'never') : undefined,
    lodMinClamp: lodMinClamp && Math.max(lodMinClamp, 0),
    lodMaxClamp: mip === 'none' ? Math.max(lodMinClamp ?? 0, 0) : settings.get('MaxLOD'),
    lodBias: settings.get('MipLODBias'),
    borderColor: settings.get('BorderColor'),
    other: settings.other.size === 0 ? undefined : Object.fromEntries(settings.other),
  })
}

function namesTexture({ name }: StateSyntax): boolean {
  return normalize(name.text) === 'texture'
}

function textureOf(checker: Checker, state: StateSyntax | undefined): string | undefined {
  if (state === undefined) return undefined
  const [value] = state.values
  if (value?.kind === 'words') return normalize(value.words[0].text) === 'null' ? undefined : value.words[0].text
  checker.warn('ignored-state', "'Texture' is ignored: it takes a name, as in 'Texture = <albedo>'", state.name)
  return undefined
}
