import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { concrete } from '../../../hlsl/types/numeric.ts'
import {
  type Attribute,
  type Declared,
  ERROR,
  findAttribute,
  holdsObjects,
  innermost,
  numericOf,
  type Type,
  typeName,
} from '../../../hlsl/types/types.ts'
import type { Annotations, Declarator, TypeSyntax, VariablesSyntax } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { evaluateAnnotations } from '../effects/annotations.ts'
import { evaluateSamplerState } from '../effects/sampler-states.ts'
import { coerce } from '../expressions/coerce.ts'
import { constantAt, noteIfConstant, requireConstant } from '../expressions/constants.ts'
import { checkExpression } from '../expressions/expressions.ts'
import { checkInitializer } from '../expressions/initializers.ts'
import { typeForLiterals } from '../expressions/literals.ts'
import { defineValue, lookUpType, qualifyingScope, spell } from '../names.ts'
import { findValue } from '../scope.ts'
import type { Expression, Storage, Variable } from '../tree.ts'
import { checkAttributes } from './attributes.ts'
import { isConstGlobal } from './const-globals.ts'
import { warnOfIgnoredInitializer } from './defaults.ts'
import { applyArraySizes, requireValueType, resolveType, withMajorness } from './type-syntax.ts'

export function describeDeclared(
  declarator: Declarator,
  type: Type,
  modifiers: Modifier,
  attributes: readonly Attribute[],
  hasDefaultMajorness?: boolean,
): Declared {
  const { semantic, registers, packOffset } = declarator.annotations
  const { start, end } = declarator
  const name = declarator.name.text
  return { name, type, modifiers, attributes, semantic, registers, packOffset, hasDefaultMajorness, start, end }
}

export function createVariable(checker: Checker, declared: Declared, storage: Storage): Variable {
  return {
    id: checker.program.variableCount++,
    time: checker.clock.now,
    name: declared.name,
    type: declared.type,
    modifiers: declared.modifiers,
    attributes: declared.attributes,
    semantic: declared.semantic,
    registers: declared.registers,
    packOffset: declared.packOffset,
    start: declared.start,
    end: declared.end,
    storage,
    block: storage === 'uniform' ? checker.block : undefined,
    initializer: undefined,
    isConstant: false,
    initializerHasEffects: false,
    isWritten: false,
    isIndexed: false,
    needsReference: false,
    hints: undefined,
  }
}

/** With `mayRedeclare`, a variable replaces any of its name in the same scope. */
export function declareVariables(checker: Checker, syntax: VariablesSyntax, mayRedeclare = false): Variable[] {
  const base = isAuto(checker, syntax.type) ? undefined : resolveType(checker, syntax.type)
  const modifiers = withMajorness(checker, (base ?? syntax.type).modifiers, syntax.type)
  const attributes = checkAttributes(checker, syntax.attributes)
  const storage = storageOf(checker, modifiers, attributes, base?.type ?? ERROR)
  const variables: Variable[] = []
  for (let i = 0; i < syntax.declarators.length; i++) {
    const declarator = syntax.declarators[i]
    if (declarator.name.qualifier !== undefined) {
      defineStaticMember(checker, declarator)
      continue
    }
    const effectsBefore = checker.effectCount
    let earlyInitializer = base === undefined ? checkDeducing(checker, declarator) : undefined
    let type = earlyInitializer?.type ?? applyArraySizes(checker, base!.type, declarator.arraySizes, declarator)
    // In C++ `float x = x;` reads the new `x`, which has no value yet. glslang reads an outer `x`, as its users expect.
    const needsSize = type.kind === 'array' && type.length === 0
    const hidesOuter =
      checker.dialect.initializesFromOuterScope && findValue(checker.scope, declarator.name.text) !== undefined
    if (declarator.initializer !== undefined && base !== undefined && (needsSize || hidesOuter)) {
      earlyInitializer = checkInitializer(checker, declarator.initializer, type)
      if (needsSize) type = earlyInitializer.type
    }
    if (!isValidDeclaration(checker, declarator, type, modifiers, storage)) type = ERROR
    const variable = createVariable(checker, describeDeclared(declarator, type, modifiers, attributes), storage)
    if (mayRedeclare) checker.scope.values?.delete(variable.name)
    defineValue(checker, declarator.name, { kind: 'variable', variable })
    if (declarator.initializer !== undefined) {
      initialize(checker, variable, earlyInitializer ?? checkInitializer(checker, declarator.initializer, type))
      variable.initializerHasEffects = checker.effectCount !== effectsBefore
    } else if (storage === 'specConstant') {
      checker.error('bad-declaration', `the specialization constant '${variable.name}' needs a default value`, variable)
    }
    if (storage === 'uniform') variable.hints = hintsOf(checker, variable, declarator.annotations)
    if (checker.function === undefined) checker.program.globals.push(variable)
    variable.block?.members.push(variable)
    variables.push(variable)
  }
  return variables
}

function hintsOf(checker: Checker, variable: Variable, { effect, samplerBlock }: Annotations): Variable['hints'] {
  if (effect.length === 0 && samplerBlock === undefined) return undefined
  const samplerState = samplerBlock && evaluateSamplerState(checker, variable, samplerBlock)
  return { ...evaluateAnnotations(checker, effect), ...(samplerState && { samplerState }) }
}

function isAuto(checker: Checker, { base }: TypeSyntax): boolean {
  return base.kind === 'name' && base.text === 'auto' && lookUpType(checker, base) === undefined
}

/** The initializer of an `auto` variable, which has the variable's type. */
function checkDeducing(checker: Checker, declarator: Declarator): Expression {
  const { initializer, arraySizes, name } = declarator
  if (initializer === undefined || initializer.kind === 'list' || arraySizes.length > 0) {
    return checker.error(
      'bad-declaration',
      `'auto' takes its type from one value, as in 'auto ${name.text} = 1.0'`,
      declarator,
    )
  }
  const value = checkExpression(checker, initializer)
  return value.type.kind === 'numeric'
    ? coerce(checker, value, typeForLiterals([value]) ?? concrete(value.type))
    : value
}

const STORAGE_BY_ATTRIBUTE: Record<string, Storage> = {
  'vk::push_constant': 'pushConstant',
  'vk::shader_record_ext': 'shaderRecord',
  'vk::shader_record_nv': 'shaderRecord',
  'vk::constant_id': 'specConstant',
  'vk::builtin': 'builtin',
  'vk::ext_builtin': 'builtin',
  'vk::ext_builtin_input': 'builtin',
  'vk::ext_builtin_output': 'builtin',
}

function storageOf(checker: Checker, modifiers: Modifier, attributes: readonly Attribute[], type: Type): Storage {
  if (modifiers & Modifier.Groupshared) return 'groupshared'
  if (checker.function !== undefined) return modifiers & Modifier.Static ? 'static' : 'local'
  for (const { name } of attributes) if (name in STORAGE_BY_ATTRIBUTE) return STORAGE_BY_ATTRIBUTE[name]
  // A global of a type that is not defined yet only names it, as an operand of another.
  if (type.kind === 'spirv' && type.size === 0 && type.operands.length === 0) return 'static'
  if (!holdsObjects(type) && findAttribute({ attributes }, 'vk::ext_storage_class')) return 'static'
  return modifiers & Modifier.Static || type.kind === 'string' ? 'static' : 'uniform'
}

function isValidDeclaration(
  checker: Checker,
  declarator: Declarator,
  type: Type,
  modifiers: Modifier,
  storage: Storage,
): boolean {
  const name = declarator.name.text
  const fault = declarationFault(type, modifiers, storage)
  if (fault !== undefined) {
    checker.error('bad-declaration', `'${name}' ${fault}`, declarator)
    return false
  }
  const mayBeUnbounded = type.kind === 'array' && holdsObjects(type) && storage === 'uniform'
  if (type.kind === 'numeric' || type.kind === 'string' || mayBeUnbounded) return true
  return requireValueType(checker, type, `'${name}'`, declarator)
}

function declarationFault(type: Type, modifiers: Modifier, storage: Storage): string | undefined {
  if (modifiers & Modifier.InOut) return "is not a parameter, so it cannot be 'in' or 'out'"
  if (storage === 'local' && type.kind === 'numeric') return undefined
  const inner = innermost(type)
  const family = inner.kind === 'object' ? inner.traits.family : undefined
  if (family === 'stream') return 'is a stream, which only a parameter can be'
  if (family === 'rayQuery' && storage === 'uniform') return "is a ray query, which must be local or 'static'"
  if (type.kind === 'error' || storage === 'local' || storage === 'static' || storage === 'uniform') return undefined
  if (storage === 'specConstant' && numericOf(type)?.shape !== 'scalar') {
    return `is a specialization constant, which must be a scalar, not '${typeName(type)}'`
  }
  if (storage === 'pushConstant' || storage === 'shaderRecord') {
    const block = type.kind === 'object' && family === 'constantBuffer' ? type.element : type
    return block.kind === 'struct' && !block.holdsObjects ? undefined : 'must be a struct of plain data'
  }
  return holdsObjects(type) ? 'cannot hold a resource' : undefined
}

function initialize(checker: Checker, variable: Variable, value: Expression): void {
  if (checker.hasConstantGlobals && isConstGlobal(variable)) variable.storage = 'static'
  const { storage, type } = variable
  const { undecidedConstants } = checker
  variable.initializer = value
  if (storage === 'specConstant') {
    const known = requireConstant(checker, value, "a specialization constant's default")
    variable.initializer = constantAt(value, type, known ?? 0)
  } else if (storage === 'local' || storage === 'static') {
    if (!(variable.modifiers & Modifier.Const)) return
    noteIfConstant(checker, variable, value)
    if (!variable.isConstant && undecidedConstants.length > 0) undecidedConstants.push(variable)
  } else if (value.type.kind !== 'error' && !holdsObjects(type)) {
    if (checker.dialect.adoptsConstantGlobals && isConstGlobal(variable)) undecidedConstants.push(variable)
    else if (storage !== 'uniform') warnOfIgnoredInitializer(checker, variable)
  }
}

/** `const int S::SIX = 6;` */
function defineStaticMember(checker: Checker, { name, initializer }: Declarator): void {
  const scope = qualifyingScope(checker, name)
  const symbol = scope?.values?.get(name.text)
  if (scope === undefined || symbol?.kind !== 'variable') {
    checker.error('undeclared-name', `'${spell(name)}' is not a static member that was declared`, name)
  } else if (initializer !== undefined) {
    const { variable } = symbol
    if (variable.initializer !== undefined) checker.error('redefinition', `'${spell(name)}' already has a value`, name)
    // Within a template, the current scope already lies inside the struct's, and adds the parameters.
    const value = checker.within(checker.scope.parent === scope ? checker.scope : scope, () =>
      checkInitializer(checker, initializer, variable.type),
    )
    initialize(checker, variable, value)
  }
}
