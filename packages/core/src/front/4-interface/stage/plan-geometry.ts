import type { Reporter } from '../../../diagnostics/reporter.ts'
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { isStream, type ObjectType } from '../../../hlsl/types/types.ts'
import type { Variable } from '../../3-check/tree.ts'
import { addGeometryModes } from './modes.ts'
import { planCall, planVertices } from './plan-call.ts'
import type { Argument, CallPlan } from './plan.ts'
import type { Planner } from './planner.ts'
import { Site } from './sites.ts'
import { split } from './split.ts'

interface Primitive {
  readonly keyword: string
  readonly vertices: number
  readonly mode: string
}

const PRIMITIVES: Record<number, Primitive | undefined> = {
  [Modifier.Point]: { keyword: 'point', vertices: 1, mode: 'InputPoints' },
  [Modifier.Line]: { keyword: 'line', vertices: 2, mode: 'InputLines' },
  [Modifier.Triangle]: { keyword: 'triangle', vertices: 3, mode: 'Triangles' },
  [Modifier.LineAdjacent]: { keyword: 'lineadj', vertices: 4, mode: 'InputLinesAdjacency' },
  [Modifier.TriangleAdjacent]: { keyword: 'triangleadj', vertices: 6, mode: 'InputTrianglesAdjacency' },
}

const OUTPUT_MODES = { point: 'OutputPoints', line: 'OutputLineStrip', triangle: 'OutputTriangleStrip' }
const MOST_STREAMS = 4

export function planGeometry(planner: Planner): CallPlan {
  const { definition } = planner
  const primitive = findPrimitive(planner)
  const streams = findStreams(planner)
  planner.addMode(primitive.mode)
  planner.addMode(OUTPUT_MODES[topologyOf(streams[0])])
  addGeometryModes(planner)

  function special(parameter: Variable): Argument | undefined {
    const { type } = parameter
    if (isStream(parameter.type)) {
      const index = streams.indexOf(parameter)
      const request = { declared: parameter, type: (type as ObjectType).element, site: Site.GeometryOut, stream: index }
      return { kind: 'stream', parameter, element: split(planner, request), index }
    }
    if (type.kind !== 'array' && !(parameter.modifiers & Modifier.InputPrimitive)) return undefined
    if (type.kind !== 'array' || type.length !== primitive.vertices) {
      const message = `'${parameter.name}' must be an array of ${primitive.vertices}, for the vertices of a '${primitive.keyword}'`
      planner.reporter.fail('entry-point', message, parameter)
    }
    return planVertices(planner, parameter, Site.GeometryPointIn)
  }
  return planCall(planner, definition, { input: Site.GeometryIn, output: Site.None, special })
}

function findPrimitive({ definition, reporter }: Planner): Primitive {
  let kinds = Modifier.None
  for (const parameter of definition.parameters) {
    kinds |= parameter.modifiers & Modifier.InputPrimitive || primitiveOfPatch(reporter, parameter)
    if (kinds !== Modifier.None && PRIMITIVES[kinds] === undefined) {
      reporter.fail('entry-point', 'the inputs of a geometry shader must all be of one kind of primitive', parameter)
    }
  }
  const message = "a geometry shader needs an input primitive, such as 'triangle Vertex vertices[3]'"
  return PRIMITIVES[kinds] ?? reporter.fail('entry-point', message, definition)
}

/** Vulkan gives a geometry shader no patches, so one stands for the primitive that has as many vertices. */
function primitiveOfPatch(reporter: Reporter, parameter: Variable): Modifier {
  const { type } = parameter
  if (type.kind !== 'array' || type.patch === undefined) return Modifier.None
  const kind = Object.keys(PRIMITIVES).find((key) => PRIMITIVES[Number(key)]!.vertices === type.length)
  if (kind !== undefined) return Number(kind)
  return reporter.fail('unsupported', 'in Vulkan a geometry shader takes 1, 2, 3, 4 or 6 vertices', parameter)
}

function findStreams({ definition, reporter }: Planner): Variable[] {
  const streams = definition.parameters.filter(({ type }) => isStream(type))
  if (streams.length === 0) {
    const message = "a geometry shader needs an output stream, such as 'inout TriangleStream<Vertex> stream'"
    reporter.fail('entry-point', message, definition)
  }
  if (streams.length > MOST_STREAMS) {
    reporter.fail('entry-point', `a geometry shader has at most ${MOST_STREAMS} streams`, streams[MOST_STREAMS])
  }
  const odd = streams.find((stream) => topologyOf(stream) !== topologyOf(streams[0]))
  if (odd !== undefined) reporter.fail('entry-point', 'the streams of a geometry shader must all be of one kind', odd)
  return streams
}

function topologyOf({ type }: Variable): keyof typeof OUTPUT_MODES {
  return (type as ObjectType).traits.topology!
}
