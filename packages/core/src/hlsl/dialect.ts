/** The list of the rules on which the versions of HLSL, and glslang's reading of it, differ. */
import type { GlslangOptions } from '../api/glslang-options.ts'
import type { CompileOptions, HlslVersion } from '../api/options.ts'

/** `glslang` is what `hlslc -D` reads: HLSL 2018, with glslang's meaning wherever that is not DXC's. */
type DialectName = HlslVersion | 'glslang'
/** The option `dx9` adds its rules to those of any dialect. */
type Holder = DialectName | 'dx9'

const ONLY_2021: readonly DialectName[] = [2021]
const ONLY_GLSLANG: readonly DialectName[] = ['glslang']
/** These versions also accept what glslang accepts and DXC refuses, since that changes no program of DXC's. */
const BEFORE_2021: readonly DialectName[] = [2016, 2018, 'glslang']
/** Where code is likely to have been written for FXC. */
const AS_IN_FXC: readonly Holder[] = [2016, 'dx9']

/** Each rule, and the dialects in which it holds. */
const RULES = {
  // Macros
  /** `##` expands its operands before it pastes them, as in FXC. C and DXC take them as written. */
  expandsBeforePasting: [2016, 'glslang'],
  /** An argument that expands to `a, b` counts as two, where the macro would otherwise have too few. */
  splitsExpandedArguments: AS_IN_FXC,

  // Expressions
  /** `&&`, `||` and `?:` take a scalar condition, and evaluate only the operands that they need. */
  shortCircuits: ONLY_2021,
  /** `if` and loops accept a vector as their condition. */
  testsVectors: BEFORE_2021,
  incrementsBools: BEFORE_2021,
  /** `==` and `!=` compare whole structs and arrays. */
  comparesAggregates: BEFORE_2021,
  indexesScalars: BEFORE_2021,
  /** A float with a whole value will do for a constant integer, such as the size of an array. */
  takesWholeFloatsAsIntegers: BEFORE_2021,

  // Initializers and constructors
  /** A list with too few values is filled up with zeros. */
  padsShortLists: BEFORE_2021,
  constructsAggregates: BEFORE_2021,
  /** `float3(x)` is `(float3)x`. */
  constructsByCasting: BEFORE_2021,
  /** A constructor drops what is left over of its last argument. */
  dropsSpareComponents: BEFORE_2021,
  /** The initializer of a field is a warning, and no error. */
  ignoresFieldInitializers: BEFORE_2021,

  // Scopes and globals
  /** The variable of a `for` lives on in the scope around the loop. */
  leaksLoopVariables: BEFORE_2021,
  /** After the loop, such a variable no longer hides another of its name. */
  restoresHiddenVariables: ONLY_GLSLANG,
  /** `float x = x;` reads an outer `x`. */
  initializesFromOuterScope: BEFORE_2021,
  /** A `const` global without `static` is a constant, and no uniform. */
  hasConstantGlobals: ONLY_GLSLANG,
  /** It becomes one where the file compiles in no other way. */
  adoptsConstantGlobals: BEFORE_2021,
  /** Assigning to a uniform changes the invocation's own copy of it. */
  assignsUniforms: AS_IN_FXC,
  /** FXC gives registers only to the rows that are used, so a uniform's may lie within another's. */
  movesOverlappingUniforms: AS_IN_FXC,

  // Sampling
  /** A `sampler2D` that is given to a method such as `Sample` is a `SamplerState`. */
  samplesWithLegacySamplers: [...BEFORE_2021, 'dx9'],
  /** A `SamplerComparisonState` will do where a `SamplerState` is wanted. */
  samplesWithComparisonSamplers: BEFORE_2021,
  /** Where there are no derivatives, `Sample` takes them to be zero. */
  samplesWithoutDerivatives: BEFORE_2021,

  // Entry points
  /** A size that `numthreads` leaves out is 1, and so are all three without the attribute. */
  defaultsWorkgroupSize: BEFORE_2021,
  /** A compute shader may have outputs, which go nowhere. */
  dropsComputeOutputs: BEFORE_2021,
  /** A plain parameter of a hull shader is the control point of the current invocation. */
  passesOwnControlPoint: BEFORE_2021,
  needsPatchFunction: ONLY_2021,
  /** A field keeps its own system value under the semantic of the struct around it. */
  keepsInnerSystemValues: BEFORE_2021,
  /** An unknown system value, or one with the wrong index or in the wrong place, is an ordinary semantic. */
  demotesBadSystemValues: BEFORE_2021,
  checksSystemValueTypes: ONLY_2021,
  /** The outputs that reach the rasterizer must have semantics. */
  needsOutputSemantics: ONLY_2021,
  refusesDuplicateSemantics: ONLY_2021,
} satisfies Record<string, readonly Holder[]>

export type Dialect = { readonly [Rule in keyof typeof RULES]: boolean } & { readonly version: HlslVersion }

const dialects = new Map<DialectName, Dialect>()
const dx9Dialects = new Map<DialectName, Dialect>()

export function dialectOf({ hlslVersion = 2021, meansAsGlslang, dx9 }: CompileOptions & GlslangOptions): Dialect {
  const name = meansAsGlslang ? 'glslang' : hlslVersion
  const known = dx9 ? dx9Dialects : dialects
  let dialect = known.get(name)
  if (dialect === undefined) known.set(name, (dialect = createDialect(name, dx9 ? [name, 'dx9'] : [name])))
  return dialect
}

function createDialect(name: DialectName, holders: readonly Holder[]): Dialect {
  const flags = Object.entries<readonly Holder[]>(RULES).map(([rule, holdsIn]) => [
    rule,
    holders.some((holder) => holdsIn.includes(holder)),
  ])
  return Object.fromEntries([...flags, ['version', name === 'glslang' ? 2018 : name]])
}
