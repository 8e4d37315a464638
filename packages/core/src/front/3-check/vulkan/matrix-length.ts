/** DXC's header of cooperative matrices leaves this one function to the compiler, since its operand is a type. */
import type { Span } from '../../../diagnostics/span.ts'
import { resolved } from '../../../hlsl/builtins/rows.ts'
import { emitInline } from '../../../hlsl/emit/inline-spirv.ts'
import { UINT } from '../../../hlsl/types/numeric.ts'
import { KnownOpcode } from '../../../ir/inline-spirv.ts'
import { U32 } from '../../../ir/types.ts'
import type { Name } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { resolveTemplateArguments } from '../templates/template-arguments.ts'
import type { Expression } from '../tree.ts'

export const MATRIX_LENGTH = '__builtin_spv_CooperativeMatrixLengthKHR'

export function checkMatrixLength(checker: Checker, name: Name, span: Span): Expression {
  const matrix = resolveTemplateArguments(checker, name)?.[0]
  if (matrix?.kind !== 'type') return checker.error('bad-template', `'${name.text}' takes the type of a matrix`, name)
  const builtin = resolved(name.text, UINT, [], (context) => {
    const example = context.places.temporary(matrix.type).load()
    const opcode = KnownOpcode.CooperativeMatrixLength
    return emitInline(context, U32, [example], { opcode, set: undefined, passings: ['type'], decorations: [] })
  })
  return {
    kind: 'builtinCall',
    type: UINT,
    start: span.start,
    end: span.end,
    builtin,
    object: undefined,
    arguments: [],
  }
}
