import { Modifier } from '../../hlsl/types/modifiers.ts'

/** The modifiers that are keywords. */
export const RESERVED_MODIFIERS: Readonly<Record<string, Modifier>> = {
  column_major: Modifier.ColumnMajor,
  const: Modifier.Const,
  extern: Modifier.Extern,
  groupshared: Modifier.Groupshared,
  in: Modifier.In,
  inline: Modifier.None,
  inout: Modifier.InOut,
  nointerpolation: Modifier.NoInterpolation,
  out: Modifier.Out,
  row_major: Modifier.RowMajor,
  static: Modifier.Static,
  uniform: Modifier.Uniform,
  volatile: Modifier.None,
}

const CONTEXTUAL_MODIFIERS: Readonly<Record<string, Modifier>> = {
  center: Modifier.None,
  centroid: Modifier.Centroid,
  constexpr: Modifier.Const,
  export: Modifier.Export,
  globallycoherent: Modifier.GloballyCoherent,
  indices: Modifier.Indices,
  line: Modifier.Line,
  lineadj: Modifier.LineAdjacent,
  linear: Modifier.Linear,
  noperspective: Modifier.NoPerspective,
  payload: Modifier.Payload,
  point: Modifier.Point,
  precise: Modifier.Precise,
  primitives: Modifier.Primitives,
  reordercoherent: Modifier.GloballyCoherent,
  sample: Modifier.Sample,
  shared: Modifier.None,
  snorm: Modifier.Snorm,
  triangle: Modifier.Triangle,
  triangleadj: Modifier.TriangleAdjacent,
  unorm: Modifier.Unorm,
  vertices: Modifier.Vertices,
}

let contextualModifiers: Map<string, Modifier> | undefined

/** What a word means before a type, if anything. Elsewhere it is an ordinary name. */
export function contextualModifier(word: string): Modifier | undefined {
  return (contextualModifiers ??= new Map(Object.entries(CONTEXTUAL_MODIFIERS))).get(word)
}
