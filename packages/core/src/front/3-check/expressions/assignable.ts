import type { Dialect } from '../../../hlsl/dialect.ts'
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { holdsObjects, typeName } from '../../../hlsl/types/types.ts'
import type { Checker } from '../checker.ts'
import { type Expression, isBuiltinOutput, type Variable } from '../tree.ts'

/** The variable that an expression names a part of. An element of a resource is no part of the handle's variable. */
export function rootVariable(node: Expression): Variable | undefined {
  let inner = node
  while (inner.kind === 'field' || inner.kind === 'swizzle' || inner.kind === 'index') inner = inner.object
  return inner.kind === 'variable' ? inner.variable : undefined
}

/** Reports an expression that cannot be assigned, and otherwise notes that its variable is written. */
export function requireAssignable(checker: Checker, node: Expression): boolean {
  checker.effectCount++
  if (node.type.kind === 'error') return false
  const fault = whyReadOnly(node, checker.dialect)
  if (fault !== undefined) {
    checker.error('not-assignable', fault, node)
    return false
  }
  const root = rootVariable(node)
  if (root !== undefined) root.isWritten = true
  return true
}

/** For `vk::ext_reference`: the instruction needs the memory itself, and may write to it. */
export function takeAddress(checker: Checker, node: Expression): void {
  const root = rootVariable(node)
  if (root === undefined || root.storage === 'uniform' || holdsObjects(node.type)) return
  root.needsReference = true
  root.isWritten ||= whyReadOnly(node, checker.dialect) === undefined
}

function whyReadOnly(node: Expression, dialect: Dialect): string | undefined {
  switch (node.kind) {
    case 'variable':
      return whyVariableIsReadOnly(node.variable, dialect)
    case 'swizzle':
      if (node.components.some(isRepeat)) {
        return 'a swizzle that names a component twice cannot be assigned'
      }
      return whyReadOnly(node.object, dialect)
    case 'field':
    case 'index':
      return whyReadOnly(node.object, dialect)
    case 'subscript': {
      const { type } = node.object
      if (type.kind === 'object' && type.traits.isWritable) return undefined
      const name = rootVariable(node.object)?.name
      const subject = name === undefined ? 'this' : `'${name}'`
      return `${subject} is a '${typeName(type)}', which is read-only; its writable form starts with 'RW'`
    }
    case 'contents':
      return node.object.type.kind === 'pointer' ? undefined : `a '${typeName(node.object.type)}' is read-only`
    case 'assignment':
      return undefined
    case 'increment':
      return node.isPrefix ? undefined : 'the result of this expression cannot be assigned'
    case 'constant':
      return 'a constant cannot be assigned'
    default:
      return 'the result of this expression cannot be assigned'
  }
}

function isRepeat(component: number, position: number, components: readonly number[]): boolean {
  return components.indexOf(component) < position
}

function whyVariableIsReadOnly(variable: Variable, dialect: Dialect): string | undefined {
  const { name, storage, modifiers, type } = variable
  if (modifiers & Modifier.Const) return `'${name}' is const, so it cannot be assigned`
  switch (storage) {
    case 'uniform':
      if (dialect.assignsUniforms && !holdsObjects(type)) return undefined
      return `'${name}' is a uniform, which is read-only; declare it 'static' to assign it`
    case 'builtin':
      return isBuiltinOutput(variable) ? undefined : `'${name}' is an input of the shader, and is read-only`
    case 'pushConstant':
    case 'shaderRecord':
    case 'specConstant':
      return `'${name}' is set by the application, and is read-only`
    default:
      return undefined
  }
}
