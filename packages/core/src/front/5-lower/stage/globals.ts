/** The module's inputs and outputs: one for each located variable of the plan, and one for each builtin. */
import type { BuiltinVarying } from '../../../api/reflection.ts'
import type { Position } from '../../../diagnostics/span.ts'
import { addRequirements, decorationsOf, useNumbered } from '../../../hlsl/emit/inline-spirv.ts'
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { FLOAT, UINT } from '../../../hlsl/types/numeric.ts'
import { arrayOf, type Declared, innermost, numericOf, type Type, typeName } from '../../../hlsl/types/types.ts'
import { type Global, type Instruction, Space, type StageBinding } from '../../../ir/module.ts'
import type { Direction, StageVariable } from '../../4-interface/stage/plan.ts'
import { BUILTINS, storedBuiltinType } from '../../4-interface/stage/system-values.ts'
import type { Lowering } from '../lowering.ts'

export interface StageGlobal {
  readonly pointer: Instruction
  /** Of what it holds for one vertex. */
  readonly type: Type
}

export class StageGlobals {
  /** Those that no parameter stands for. */
  readonly implicitBuiltins: BuiltinVarying[] = []
  private readonly context: Lowering
  private readonly byVariable = new Map<StageVariable, StageGlobal>()
  private readonly builtins = { input: new Map<string, StageGlobal>(), output: new Map<string, StageGlobal>() }

  constructor(context: Lowering) {
    this.context = context
  }

  of(variable: StageVariable): StageGlobal {
    return this.byVariable.get(variable)!
  }

  declare(variable: StageVariable): void {
    const { builtin, direction, path, declared, copies } = variable
    let global = builtin === undefined ? undefined : this.builtins[direction].get(builtin)
    if (global === undefined) {
      const type = this.fillsTarget(variable) ? asColor(storedTypeOf(variable)) : storedTypeOf(variable)
      global = this.add(path, type, copies, direction, declared.start, bindingOf(variable))
      this.decorate(global, declared)
    }
    this.byVariable.set(variable, global)
  }

  /** WebGPU and WebGL refuse to draw an output to a target that has more channels. Vulkan does not. */
  private fillsTarget({ builtin, direction, component }: StageVariable): boolean {
    const { module, style } = this.context
    const isColor = module.stage === 'fragment' && direction === 'output' && builtin === undefined
    return isColor && component === undefined && style.target !== 'spirv'
  }

  builtinInput(builtin: string, type: Type, at: Position): StageGlobal {
    const known = this.builtins.input.get(builtin)
    if (known !== undefined) return known
    this.implicitBuiltins.push({ name: builtin, type: typeName(type), builtin, direction: 'input' })
    return this.add(builtin, type, 0, 'input', at, { builtin })
  }

  /** For a global variable that stands for a builtin. */
  builtinOf(variable: Declared, builtin: string, direction: Direction): StageGlobal {
    const known = this.builtins[direction].get(builtin)
    if (known !== undefined) return known
    const { name, start } = variable
    const type = storedBuiltinType(builtin, variable.type)
    this.implicitBuiltins.push({ name, type: typeName(type), builtin, direction })
    const global = this.add(name, type, 0, direction, start, { builtin })
    this.decorate(global, variable)
    return global
  }

  private decorate({ pointer }: StageGlobal, { attributes, start }: Declared): void {
    const { context } = this
    const global = pointer.data as Global
    const builtin = global.binding!.builtin
    if (
      builtin !== undefined &&
      !Object.hasOwn(BUILTINS, builtin) &&
      attributes.some(({ name }) => name.startsWith('vk::ext_builtin'))
    ) {
      useNumbered(context, 'builtin', builtin, start)
    }
    addRequirements(context, attributes)
    global.decorations = decorationsOf(context, attributes)
  }

  private add(
    name: string,
    type: Type,
    copies: number,
    direction: Direction,
    at: Position,
    binding: StageBinding,
  ): StageGlobal {
    const { module } = this.context
    if (module.stage === 'fragment' && direction === 'input' && numericOf(innermost(type))?.isInteger) {
      binding.flat = true
    }
    const irType = this.context.irType(copies === 0 ? type : arrayOf(type, copies))
    const { pointer } = module.addGlobal(name, irType, direction === 'input' ? Space.Input : Space.Output, at, binding)
    const global = { pointer, type }
    if (binding.builtin !== undefined) this.builtins[direction].set(binding.builtin, global)
    return global
  }
}

function storedTypeOf({ builtin, distances, type }: StageVariable): Type {
  if (distances !== undefined) return arrayOf(FLOAT, distances.length)
  return builtin === undefined ? withoutBools(type) : storedBuiltinType(builtin, type)
}

function asColor(type: Type): Type {
  if (type.kind === 'array') return arrayOf(asColor(type.element), type.length)
  const numeric = numericOf(type)!
  return numeric.shape === 'matrix' ? type : numeric.vector(4)
}

/** A location cannot hold a bool. */
function withoutBools(type: Type): Type {
  if (numericOf(innermost(type))!.class !== 'bool') return type
  return type.kind === 'array' ? arrayOf(withoutBools(type.element), type.length) : numericOf(type)!.withScalar(UINT)
}

/** The builtins whose value depends on where in the pixel it is taken. */
const SAMPLED_BUILTINS = ['FragCoord', 'BaryCoordKHR', 'BaryCoordNoPerspKHR']

function bindingOf(variable: StageVariable): StageBinding {
  const { builtin, modifiers, frequency } = variable
  const isLocated = builtin === undefined
  const isSampled = isLocated || SAMPLED_BUILTINS.includes(builtin)
  return {
    builtin,
    semantic: variable.semantic,
    linkName: variable.linkName,
    location: variable.location,
    component: variable.component,
    blendIndex: variable.blendIndex,
    flat: isLocated && (modifiers & Modifier.NoInterpolation) !== 0,
    noPerspective: isLocated && (modifiers & Modifier.NoPerspective) !== 0,
    centroid: isSampled && (modifiers & Modifier.Centroid) !== 0,
    sample: isSampled && (modifiers & Modifier.Sample) !== 0,
    patch: frequency === 'patch',
    perPrimitive: frequency === 'primitive',
    perVertex: false,
    invariant: builtin === 'Position' && variable.direction === 'output' && (modifiers & Modifier.Precise) !== 0,
    stream: variable.stream,
  }
}
