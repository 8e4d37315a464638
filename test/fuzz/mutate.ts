import type { Random } from '../support/random.ts'

const TOKEN = /\s+|\d[\w.]*|\w+|"[^"\n]*"|<<=?|>>=?|[-+*/%&|^<>=!]=|&&|\|\||\+\+|--|::|##|[^]/g

const FAMILIES = [
  'bool int uint float half double int64_t uint64_t min16float float1 float2 float3 float4 int2 uint3 bool4 double2 void ' +
    'float1x1 float1x3 float3x1 float2x2 float4x4 int2x3 bool2x2 string',
  '0 1 2 3 4 -1 31 32 255 65536 2147483647 0x80000000 4294967296 1u 1l 0.0 -0.0 0.5 1e38 1e39 1.#INF 1.5h true false',
  '+ - * / % & | ^ << >> && || == != < > <= >= = += *= /= %= <<= ,',
  'x y xy yx xx zw xyz zyx xyzw wwww rgb _11 _m00_m11',
  'static const in out inout uniform groupshared precise row_major nointerpolation sample globallycoherent unorm',
  'break continue return discard',
  'abs sign floor round frac sqrt rcp saturate exp log sin any all length normalize transpose asuint asfloat countbits ' +
    'ddx isnan firstbitlow reversebits f16tof32 WaveActiveMax WaveReadLaneFirst determinant',
  'min max pow dot mul step fmod cross distance reflect atan2 ldexp and',
  'Texture1D Texture2D Texture3D TextureCube Texture2DArray Texture2DMS RWTexture2D RWTexture3D Buffer RWBuffer ' +
    'StructuredBuffer RWStructuredBuffer AppendStructuredBuffer ConsumeStructuredBuffer ConstantBuffer TextureBuffer',
  'Sample SampleLevel SampleBias SampleCmp SampleCmpLevelZero Gather GatherCmp Load CalculateLevelOfDetail',
  'SV_Position SV_Target SV_Target7 SV_Depth SV_VertexID SV_PrimitiveID SV_ClipDistance1 SV_Coverage SV_SampleIndex ' +
    'SV_GroupID SV_GroupIndex SV_ViewID SV_TessFactor TEXCOORD0 COLOR',
].map((family) => family.split(' '))

const FRAGMENTS = '( ) [ ] { } ; [2] [] [0] .x ++ - ! ~ ? : < > # ## \\ " /* \n#if\n \n#endif\n \0 \u00a0'.split(' ')

/** Most changes keep the text well formed, since only such inputs reach the later steps. */
export function mutate(source: string, random: Random) {
  const pick = <T>(items: T[]) => items[random(items.length)]
  let tokens: string[] = source.match(TOKEN) ?? ['']
  const positionsOf = (test: (token: string) => boolean) => tokens.flatMap((token, i) => (test(token) ? [i] : []))
  const anywhere = () => pick(positionsOf((token) => token.trim() !== '')) ?? 0

  function swapWithinFamily() {
    const family = pick(FAMILIES)
    const at = pick(positionsOf((token) => family.includes(token)))
    if (at !== undefined) tokens[at] = ` ${pick(family)} `.replace(/^ (\w+) $/, '$1')
  }
  function swapNames() {
    const names = positionsOf((token) => /^[a-z_]\w*$/i.test(token))
    const at = random(names.length || 1)
    tokens[names[at]] = tokens[names[Math.max(0, at - random(40))]]
  }
  function replaceNumber() {
    const at = pick(positionsOf((token) => /^\d/.test(token)))
    const nearby = tokens.slice(Math.max(0, at - 60), at).filter((token) => /^[a-z_]\w*$/i.test(token))
    if (at !== undefined) tokens[at] = random(2) ? pick(FAMILIES[1]) : `(${pick(FAMILIES[0])})${pick(nearby)}`
  }
  function qualify() {
    const at = pick(positionsOf((token) => FAMILIES[0].includes(token)))
    if (at !== undefined) tokens.splice(at, 0, pick(FAMILIES[4]), ' ')
  }
  function changeLines() {
    const lines = tokens.join('').split('\n')
    const at = random(lines.length)
    const line = lines[at]
    const edits = [
      () => lines.splice(at, 1),
      () => lines.splice(Math.max(0, at + random(9) - 4), 0, line),
      () => lines.splice(at, 1, `for (int k = 0; k < ${random(4)}; k++) { ${line}\n ${pick(FAMILIES[5])}; }`),
      () => lines.splice(at, 0, `${pick(FAMILIES[5])};`),
    ]
    pick(edits)()
    tokens = lines.join('\n').match(TOKEN) ?? ['']
  }
  const changes = [
    swapWithinFamily,
    swapWithinFamily,
    swapWithinFamily,
    swapWithinFamily,
    swapNames,
    replaceNumber,
    replaceNumber,
    qualify,
    changeLines,
    changeLines,
    () => tokens.splice(anywhere(), 1 + random(3)),
    () => tokens.splice(anywhere(), 0, pick(FRAGMENTS)),
  ]
  for (let left = 1 + random(2); left > 0; left--) pick(changes)()
  return tokens.join('')
}
