/** `ResourceDescriptorHeap[i]`. As in DXC, each type that is taken from a heap sees it as an unbounded array of its own. */
import { HEAP_ENTRIES, isHeapEntry, isHeapName, RESOURCE_HEAP, SAMPLER_HEAP } from '../../../hlsl/types/heaps.ts'
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { UINT } from '../../../hlsl/types/numeric.ts'
import { plainDeclared } from '../../../hlsl/types/structs.ts'
import { arrayOf, type ObjectType, plainObject } from '../../../hlsl/types/types.ts'
import type { IndexSyntax } from '../../2-parse/syntax.ts'
import { type Checker, errorAt } from '../checker.ts'
import { unqualified } from '../declarations/type-syntax.ts'
import { createVariable } from '../declarations/variables.ts'
import { builtinSpelling, lookUpValue } from '../names.ts'
import { keyOf } from '../templates/template-arguments.ts'
import type { Expression, Variable } from '../tree.ts'
import { coerce } from './coerce.ts'
import { checkExpression } from './expressions.ts'

/** Undefined where what is indexed is no heap. */
export function checkHeapIndex(checker: Checker, node: IndexSyntax): Expression | undefined {
  const { object, start, end } = node
  if (object.kind !== 'name') return undefined
  const heap = builtinSpelling(object)
  if (!isHeapName(heap) || lookUpValue(checker, object) !== undefined) return undefined
  const index = coerce(checker, checkExpression(checker, node.index), UINT)
  if (index.type.kind === 'error') return errorAt(node)
  return { kind: 'convert', type: HEAP_ENTRIES[heap], start, end, operand: index }
}

export function takeFromHeap(checker: Checker, entry: Expression, type: ObjectType): Expression {
  const { start, end } = entry
  const variable = viewOfHeap(checker, type, entry)
  const object: Expression = { kind: 'variable', type: variable.type, start, end, variable }
  const index: Expression = { kind: 'convert', type: UINT, start, end, operand: entry }
  return { kind: 'index', type, start, end, object, index }
}

const FORMAT_MODIFIERS = Modifier.Unorm | Modifier.Snorm | Modifier.RowMajor

function viewOfHeap(checker: Checker, type: ObjectType, entry: Expression): Variable {
  const heap = entry.type === HEAP_ENTRIES[SAMPLER_HEAP] ? SAMPLER_HEAP : RESOURCE_HEAP
  const key = [heap, keyOf(checker, [unqualified(type)]), type.elementModifiers & FORMAT_MODIFIERS].join()
  let variable = checker.heapViews.get(key)
  if (variable === undefined) {
    variable = createVariable(checker, plainDeclared(heap, arrayOf(type, 0), entry), 'heap')
    checker.heapViews.set(key, variable)
    checker.program.globals.push(variable)
  }
  return variable
}

/** An intrinsic or a method takes only one type from each heap, so its entries need no cast. */
export function takeBuiltinArguments(checker: Checker, callee: string, values: Expression[]): void {
  for (let i = 0; i < values.length; i++) {
    const { type } = values[i]
    if (!isHeapEntry(type)) continue
    const sampler = callee.includes('Cmp') ? 'SamplerComparisonState' : 'SamplerState'
    const name = type === HEAP_ENTRIES[SAMPLER_HEAP] ? sampler : 'RaytracingAccelerationStructure'
    if (name === sampler || callee.startsWith('TraceRay'))
      values[i] = takeFromHeap(checker, values[i], plainObject(name))
  }
}
