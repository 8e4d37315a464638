/** Matches the arguments of a call against the signatures of a row. */
import { numericTypeNamed } from '../types/names.ts'
import { commonScalar, commonShape, FLOAT, type NumericType } from '../types/numeric.ts'
import { type Type, VOID } from '../types/types.ts'
import type { BuiltinParameter, BuiltinRequest, BuiltinResolution, ResolvedBuiltin } from './builtin.ts'
import { type Expansion, type Form, mismatch, resolved, type Row } from './rows.ts'

interface Pattern {
  readonly direction: 'in' | 'out'
  /** Undefined for the generic one. */
  readonly scalar: NumericType | undefined
  /** A length, or the generic shape. */
  readonly shape: number | 'any' | 'vector'
}

interface Signature {
  /** Undefined for `void`. */
  readonly result: Pattern | undefined
  readonly parameters: readonly Pattern[]
}

const signatures = new Map<string, Signature>()

export function resolveRow(name: string, row: Row, request: BuiltinRequest): BuiltinResolution {
  if (typeof row === 'function') return row(name, request)
  const forms = 'signature' in row ? [row] : row
  for (const form of forms) {
    const match = matchForm(name, form, request.argumentTypes)
    if (match !== undefined) return match
  }
  return mismatch(name, request, forms.map(describeForm).join(' or '))
}

function matchForm(name: string, form: Form, argumentTypes: readonly Type[]): ResolvedBuiltin | undefined {
  const { result, parameters } = signatureOf(form.signature)
  if (parameters.length !== argumentTypes.length) return undefined
  let scalar: NumericType | undefined
  let shape: NumericType | undefined
  for (let i = 0; i < parameters.length; i++) {
    const pattern = parameters[i]
    const type = argumentTypes[i]
    if (type.kind !== 'numeric') return undefined
    if (pattern.direction === 'out') continue
    if (pattern.scalar === undefined) scalar = commonScalar(scalar ?? type, type)
    if (typeof pattern.shape === 'number') continue
    if (pattern.shape === 'vector' && type.rows > 1 && type.columns > 1) return undefined
    shape = commonShape(shape ?? type, type)
    if (shape === undefined) return undefined
  }
  const chosen = scalar === undefined ? FLOAT : form.domain!.choose(scalar)
  if (chosen === undefined) return undefined
  return resolved(
    name,
    result === undefined ? VOID : instantiate(result, chosen, shape),
    parameters.map((pattern): BuiltinParameter => ({
      type: instantiate(pattern, chosen, shape),
      direction: pattern.direction,
    })),
    withStageCheck(form),
    form.isFoldable,
  )
}

function instantiate(pattern: Pattern, genericScalar: NumericType, genericShape: NumericType | undefined): NumericType {
  const scalar = pattern.scalar ?? genericScalar
  return typeof pattern.shape === 'number' ? scalar.vectorOrScalar(pattern.shape) : genericShape!.withScalar(scalar)
}

function withStageCheck({ stages, expand }: Form): Expansion {
  if (stages === undefined) return expand
  return (context, call) => {
    context.requireStage(stages, `'${call.builtin.name}'`, call.span)
    return expand(context, call)
  }
}

function signatureOf(text: string): Signature {
  let signature = signatures.get(text)
  if (signature === undefined) {
    const [result, list] = text.slice(0, -1).split('(')
    signature = {
      result: result === 'void' ? undefined : parsePattern(result),
      parameters: list === '' ? [] : list.split(', ').map(parsePattern),
    }
    signatures.set(text, signature)
  }
  return signature
}

function parsePattern(text: string): Pattern {
  const direction = text.startsWith('out ') ? 'out' : 'in'
  const name = direction === 'out' ? text.slice('out '.length) : text
  if (name === 'T' || name === 'V') return { direction, scalar: undefined, shape: name === 'T' ? 'any' : 'vector' }
  if (name[0] === 'S') return { direction, scalar: undefined, shape: Number(name[1] ?? 1) }
  if (name.endsWith('*')) return { direction, scalar: numericTypeNamed(name.slice(0, -1)), shape: 'any' }
  const type = numericTypeNamed(name)!
  return { direction, scalar: type.scalar, shape: type.size }
}

function describeForm({ signature, domain }: Form): string {
  const list = signature
    .slice(signature.indexOf('('))
    .replaceAll('*', 'N')
    .replace(/S(\d)/g, 'vector<T, $1>')
    .replaceAll('S', 'scalar')
    .replaceAll('V', 'vector')
  if (list === '()') return 'no arguments'
  return domain === undefined ? list : `${list} of ${domain.description}`
}
