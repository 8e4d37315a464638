/** Declarations at file or namespace scope, and those that may also stand in a function. */
import { LIMITS } from '../../../diagnostics/limits.ts'
import { sameType } from '../../../hlsl/types/types.ts'
import { emptyList } from '../../../lists.ts'
import type {
  BufferBlockSyntax,
  Declaration,
  Name,
  NamespaceSyntax,
  StaticAssertSyntax,
  TypedefSyntax,
  UsingSyntax,
} from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { evaluateAnnotations } from '../effects/annotations.ts'
import { declareEffect } from '../effects/techniques.ts'
import { requireConstant } from '../expressions/constants.ts'
import { checkExpression } from '../expressions/expressions.ts'
import { lookUpType, lookUpValue, reportRedefinition, spell } from '../names.ts'
import { Scope } from '../scope.ts'
import { declareTemplate } from '../templates/templates.ts'
import type { BufferBlock } from '../tree.ts'
import { checkAttributes } from './attributes.ts'
import { checkPendingBodies, noteUnmentioned } from './bodies.ts'
import { declareFunction } from './functions.ts'
import { applyArraySizes, resolveType } from './type-syntax.ts'
import { declareVariables } from './variables.ts'

export function checkDeclarations(checker: Checker, declarations: Declaration[]): void {
  for (const declaration of declarations) {
    checker.clock.now = checker.reached = Math.max(checker.reached, declaration.start)
    checkDeclaration(checker, declaration)
    if (checker.pendingBodies.length > 0) checkPendingBodies(checker)
  }
}

export function checkDeclaration(checker: Checker, syntax: Declaration): void {
  switch (syntax.kind) {
    case 'variables':
      return void declareVariables(checker, syntax)
    case 'function':
      return declareFunction(checker, syntax)
    case 'typedef':
      return declareTypedef(checker, syntax)
    case 'bufferBlock':
      return declareBufferBlock(checker, syntax)
    case 'namespace':
      return declareNamespace(checker, syntax)
    case 'using':
      return declareUsing(checker, syntax)
    case 'template':
      return declareTemplate(checker, syntax)
    case 'effect':
      return declareEffect(checker, syntax)
    case 'staticAssert':
      return checkStaticAssert(checker, syntax)
    case 'unmentioned':
      return noteUnmentioned(checker, syntax)
  }
}

function declareTypedef(checker: Checker, syntax: TypedefSyntax): void {
  const base = resolveType(checker, syntax.type)
  const attributes = checkAttributes(checker, syntax.attributes)
  // Any other type brings the capabilities that it needs by itself.
  const element =
    base.type.kind === 'spirv' ? { ...base.type, attributes: [...base.type.attributes, ...attributes] } : base.type
  for (const { name, arraySizes } of syntax.declarators) {
    const type = applyArraySizes(checker, element, arraySizes, name)
    if (type.kind === 'struct' && type.name === '') type.name = name.text
    const previous = checker.scope.types?.get(name.text)
    const conflicts = previous !== undefined && !(previous.kind === 'type' && sameType(previous.type, type))
    if (conflicts) reportRedefinition(checker, name, undefined)
    else checker.scope.setType(name.text, { kind: 'type', type, modifiers: base.modifiers })
  }
}

function declareBufferBlock(checker: Checker, syntax: BufferBlockSyntax): void {
  const { start, end } = syntax.name ?? { start: syntax.start, end: syntax.start }
  const block: BufferBlock = {
    name: syntax.name?.text ?? `$Block${checker.program.blocks.length}`,
    isTextureBuffer: syntax.isTextureBuffer,
    attributes: checkAttributes(checker, syntax.attributes),
    registers: syntax.annotations.registers,
    members: emptyList(),
    hints: evaluateAnnotations(checker, syntax.annotations.effect),
    start,
    end,
  }
  checker.program.blocks.push(block)
  const outer = checker.block
  checker.block = block
  checkDeclarations(checker, syntax.members)
  checker.block = outer
}

function declareNamespace(checker: Checker, { name, members }: NamespaceSyntax): void {
  const outer = checker.scope
  let scope = outer
  if (name !== undefined) {
    const previous = outer.types?.get(name.text)
    if (previous !== undefined && previous.kind !== 'namespace') return reportRedefinition(checker, name, undefined)
    scope = previous?.scope ?? new Scope(outer, `${outer.prefix}${name.text}::`)
    scope.isNamespace = true
    scope.seesVulkan ||= scope.prefix === 'vk::'
    outer.setType(name.text, { kind: 'namespace', scope })
  }
  checker.within(scope, () => checkDeclarations(checker, members))
}

function declareUsing(checker: Checker, { name, isNamespace, alias }: UsingSyntax): void {
  const { scope } = checker
  const type = lookUpType(checker, name)
  if (isNamespace) {
    scope.seesVulkan ||= name.text === 'vk' && alias === undefined
    if (type?.kind === 'namespace' && alias !== undefined) scope.setType(alias.text, type)
    else if (type?.kind === 'namespace') useNamespace(checker, type.scope, name)
    else if (name.text !== 'vk') checker.error('undeclared-name', `there is no namespace '${spell(name)}'`, name)
    return
  }
  const value = lookUpValue(checker, name)
  if (type !== undefined) scope.setType(name.text, type)
  if (value?.kind === 'functions') {
    const own = scope.values?.get(name.text)
    const overloads = new Set([...(own?.kind === 'functions' ? own.overloads : []), ...value.overloads])
    scope.setValue(name.text, { kind: 'functions', overloads: [...overloads] })
  } else if (value !== undefined) {
    scope.setValue(name.text, value)
  } else if (type === undefined) {
    checker.error('undeclared-name', `'${spell(name)}' is not declared`, name)
  }
}

function useNamespace({ scope, reporter }: Checker, namespace: Scope, name: Name): void {
  scope.import(namespace)
  if (scope.imports!.size <= LIMITS.usedNamespaces) return
  const message = `more than ${LIMITS.usedNamespaces} namespaces are in use here, with those that they use`
  reporter.fail('limit-exceeded', message, name)
}

function checkStaticAssert(checker: Checker, { condition, message }: StaticAssertSyntax): void {
  const value = requireConstant(checker, checkExpression(checker, condition), 'a static assertion')
  if (value === undefined || Number(value) !== 0) return
  checker.error('bad-declaration', `static assertion failed${message === undefined ? '' : `: ${message}`}`, condition)
}
