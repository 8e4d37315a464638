import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { numericOf, typeName } from '../../../hlsl/types/types.ts'
import type { Variable } from '../../3-check/tree.ts'
import { chosenArgument } from './attributes.ts'
import { arrayTypeOf, planCall } from './plan-call.ts'
import type { Argument, CallPlan } from './plan.ts'
import type { Planner } from './planner.ts'
import { Site } from './sites.ts'
import { split } from './split.ts'

const TOPOLOGIES = {
  point: { mode: 'OutputPoints', builtin: 'PrimitivePointIndicesEXT', corners: 1 },
  line: { mode: 'OutputLinesEXT', builtin: 'PrimitiveLineIndicesEXT', corners: 2 },
  triangle: { mode: 'OutputTrianglesEXT', builtin: 'PrimitiveTriangleIndicesEXT', corners: 3 },
}

/** This limit is twice what any device offers. */
const MOST_ELEMENTS = 1024

export function planMesh(planner: Planner): CallPlan {
  const { definition, reporter } = planner
  const topology = chosenArgument(reporter, planner.requiredAttribute('outputtopology', '"triangle"'), TOPOLOGIES)
  const vertices = findMarked(planner, Modifier.Vertices) ?? failMissing(planner, 'out vertices Vertex vertices[64]')
  const indices = findMarked(planner, Modifier.Indices) ?? failMissing(planner, 'out indices uint3 triangles[64]')
  const primitives = findMarked(planner, Modifier.Primitives)
  const payload = findMarked(planner, Modifier.Payload)

  const { element: corners, length: primitiveCount } = arrayTypeOf(planner, indices, MOST_ELEMENTS)
  const numeric = numericOf(corners)
  if (numeric?.size !== topology.corners || !numeric.isInteger) {
    const message = `this topology needs indices of type 'uint${topology.corners}', not '${typeName(corners)}'`
    reporter.fail('type-mismatch', message, indices)
  }
  if (primitives !== undefined && arrayTypeOf(planner, primitives, MOST_ELEMENTS).length !== primitiveCount) {
    const message = `'${primitives.name}' must have ${primitiveCount} elements, as '${indices.name}' has`
    reporter.fail('type-mismatch', message, primitives)
  }
  planner.addMode(topology.mode)
  planner.addMode('OutputVertices', arrayTypeOf(planner, vertices, MOST_ELEMENTS).length)
  planner.addMode('OutputPrimitivesEXT', primitiveCount)

  function special(parameter: Variable): Argument | undefined {
    if (parameter === payload) return { kind: 'shared', parameter, space: 'taskPayload' }
    if (!(parameter.modifiers & Modifier.MeshOutput)) return undefined
    const { element: type, length: copies } = arrayTypeOf(planner, parameter, MOST_ELEMENTS)
    const site = parameter === vertices ? Site.MeshPointOut : Site.MeshPrimitiveOut
    const builtin = parameter === indices ? topology.builtin : undefined
    const element = split(planner, { declared: parameter, type, site, copies, builtin })
    return { kind: 'meshOutput', parameter, element }
  }
  return planCall(planner, definition, { input: Site.MeshIn, output: Site.None, special })
}

function findMarked({ definition, reporter }: Planner, role: Modifier): Variable | undefined {
  const marked = definition.parameters.filter(({ modifiers }) => modifiers & role)
  if (marked.length > 1) {
    const message = `'${marked[1].name}' has the same role as '${marked[0].name}'; a mesh shader takes one of each`
    reporter.fail('entry-point', message, marked[1])
  }
  return marked.at(0)
}

function failMissing({ definition, reporter }: Planner, example: string): never {
  return reporter.fail('entry-point', `a mesh shader needs a parameter such as '${example}'`, definition)
}
