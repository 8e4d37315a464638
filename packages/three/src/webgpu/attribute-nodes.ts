import {
  attribute,
  instanceColor,
  normalLocal,
  positionLocal,
  referenceAttribute,
  tangentLocal,
  transpose,
  vec4,
} from 'three/tsl'
import type { InstancedMesh, Node } from 'three/webgpu'
import { type Attribute, INSTANCE_MATRIX } from '../shared/attributes.ts'
import type { Builder } from './builder.ts'

/** Each such node takes four locations, so the rows share one. */
let instanceMatrix: Node<'mat4'> | undefined

/** The node with an attribute's value. `isMoved` takes it after the bones, the morph targets and the instance's matrix. */
export function attributeNode({ name, input }: Attribute, builder: Builder, isMoved: boolean): Node {
  if (name === INSTANCE_MATRIX) return rowOfInstanceMatrix(input.part ?? 0)
  if (name === 'color' && (builder.object as InstancedMesh).instanceColor)
    return instanceTimesOwnColor(builder, isMoved)
  if (!isMoved) return attribute(name)
  if (name === 'position') return positionLocal
  if (name === 'normal') return normalLocal
  return name === 'tangent' ? vec4(tangentLocal, attribute<'vec4'>(name, 'vec4').w) : attribute(name)
}

function ofInstances<Type extends string>(name: string, type: Type): Node<Type> {
  return referenceAttribute(name, type) as unknown as Node<Type>
}

function rowOfInstanceMatrix(row: number): Node {
  const [x, y, z, w] = [0, 1, 2, 3].map((index) => Number(index === row))
  instanceMatrix ??= ofInstances(INSTANCE_MATRIX, 'mat4')
  return transpose(instanceMatrix).mul(vec4(x, y, z, w))
}

function instanceTimesOwnColor({ geometry }: Builder, isMoved: boolean): Node {
  const ofInstance = vec4(isMoved ? instanceColor : ofInstances('instanceColor', 'vec3'), 1)
  return geometry.hasAttribute('color') ? ofInstance.mul(attribute<'vec4'>('color', 'vec4')) : ofInstance
}

/** The node's value with four components of one type. As in Direct3D, those that it lacks are those of (0, 0, 0, 1). */
export function widened(node: Node, component: string, builder: Builder): string {
  const length = builder.getTypeLength(node.getNodeType(builder))
  const typeOf = (count: number): string => builder.getType(builder.getTypeFromLength(count, component))
  const converted = `${typeOf(length)}(${node.build(builder)})`
  return `${typeOf(4)}(${[converted, ...[0, 0, 0, 1].slice(length)].join(', ')})`
}
