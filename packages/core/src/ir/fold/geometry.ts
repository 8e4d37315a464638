/** Computes the float operations whose components depend on each other. Matrices are flat, column by column. */
import type { Instruction } from '../module.ts'
import { Op } from '../ops.ts'
import { type MatrixType, scalarOf, type ScalarType } from '../types.ts'
import { round } from './scalar.ts'

/** `values` holds the scalars of each operand. An undefined result has a NaN in it. */
export function evaluateGeometry(op: Op, operands: Instruction[], values: number[][]): number[] {
  const type = scalarOf(operands[0].type)
  const [a, b, c] = values
  switch (op) {
    case Op.Scale:
      return a.map((value) => value * b[0])
    case Op.MatrixProduct: {
      const left = operands[0].type
      const rows = left.kind === 'matrix' ? transpose(split(a, left.element.length)) : [a]
      return split(b, rows[0].length).flatMap((column) => rows.map((row) => dot(type, row, column)))
    }
    case Op.Transpose:
      return transpose(split(a, (operands[0].type as MatrixType).element.length)).flat()
    case Op.Determinant:
      return [determinant(split(a, Math.sqrt(a.length)))]
    case Op.Dot:
      return [dot(type, a, b)]
    case Op.Length:
      return [length(type, a)]
    case Op.Distance: {
      const difference = a.map((value, i) => round(type, value - b[i]))
      return [length(type, difference)]
    }
    case Op.Cross:
      return a.map((_, i) => {
        const next = (i + 1) % 3
        const last = (i + 2) % 3
        return round(type, a[next] * b[last]) - round(type, a[last] * b[next])
      })
    case Op.Normalize: {
      const size = length(type, a)
      return a.map((value) => (size === 0 ? NaN : value / size))
    }
    case Op.FaceForward:
      return dot(type, c, b) < 0 ? a : a.map((value) => -value)
    case Op.Reflect: {
      const twice = 2 * dot(type, b, a)
      return a.map((value, i) => value - round(type, twice * b[i]))
    }
    default:
      return refract(type, a, b, c[0])
  }
}

function split(scalars: number[], height: number): number[][] {
  const columns: number[][] = []
  for (let start = 0; start < scalars.length; start += height) columns.push(scalars.slice(start, start + height))
  return columns
}

function transpose(columns: number[][]): number[][] {
  return columns[0].map((_, row) => columns.map((column) => column[row]))
}

function dot(type: ScalarType, a: number[], b: number[]): number {
  let sum = round(type, a[0] * b[0])
  for (let i = 1; i < a.length; i++) sum = round(type, sum + round(type, a[i] * b[i]))
  return sum
}

function length(type: ScalarType, vector: number[]): number {
  return vector.length === 1 ? Math.abs(vector[0]) : round(type, Math.sqrt(dot(type, vector, vector)))
}

function determinant(columns: number[][]): number {
  if (columns.length === 1) return columns[0][0]
  let sum = 0
  for (let row = 0; row < columns.length; row++) {
    const minor = columns.slice(1).map((column) => column.filter((_, i) => i !== row))
    sum += (row % 2 === 0 ? 1 : -1) * columns[0][row] * determinant(minor)
  }
  return sum
}

function refract(type: ScalarType, incident: number[], normal: number[], ratio: number): number[] {
  const cosine = dot(type, normal, incident)
  const discriminant = 1 - ratio * ratio * (1 - cosine * cosine)
  if (discriminant < 0) return incident.map(() => 0)
  return incident.map((value, i) => ratio * value - (ratio * cosine + Math.sqrt(discriminant)) * normal[i])
}
