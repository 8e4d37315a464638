import type { CompileOptions, Stage } from '../../api/options.ts'
import { LIMITS } from '../../diagnostics/limits.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Where } from '../../diagnostics/span.ts'
import type { EmitContext } from '../../hlsl/emit/context.ts'
import type { Place } from '../../hlsl/emit/place.ts'
import type { Type } from '../../hlsl/types/types.ts'
import type { LoweringStyle } from '../../ir/back-end.ts'
import { Builder } from '../../ir/builder.ts'
import { type Global, type Instruction, Module } from '../../ir/module.ts'
import type * as ir from '../../ir/types.ts'
import { objectTable } from '../../lists.ts'
import type { FunctionDefinition, Program, Variable } from '../3-check/tree.ts'
import { emitCall } from './calls.ts'
import { FunctionLowering } from './functions.ts'
import { TypeLowering } from './ir-types.ts'
import { PlaceFactory } from './places/places.ts'
import type { StageLowering } from './stage/index.ts'
import { newRayQuery, type Uniforms } from './uniforms.ts'
import { placeOfVariable, type StaticVariable } from './variables.ts'

/** The state of lowering one entry point. */
export class Lowering implements EmitContext {
  readonly program: Program
  readonly options: CompileOptions
  readonly reporter: Reporter
  readonly style: LoweringStyle
  readonly module: Module
  readonly builder: Builder
  readonly types: TypeLowering
  readonly places: PlaceFactory
  readonly functions: FunctionLowering
  /** These two are absent where only constant expressions are lowered. */
  stageServices!: StageLowering
  uniforms!: Uniforms

  /** By variable id. Functions are lowered one after another, so each may overwrite those of its parameters. */
  readonly variablePlaces: (Place | undefined)[]
  readonly statics: StaticVariable[] = []
  /** With the flag that says whether each has its value yet. */
  readonly staticLocals = new Map<Variable, { declared: StaticVariable; flag: Global | undefined }>()
  /** Locals that got their memory ahead of their declaration, since several cases of a switch can see them. */
  readonly hoisted = new Set<Variable>()

  /** Counts towards the limit on instructions: a constant part makes none, but takes as long to build. */
  private flattenedParts = 0

  constructor(program: Program, stage: Stage, style: LoweringStyle, options: CompileOptions, reporter: Reporter) {
    this.program = program
    this.options = options
    this.reporter = reporter
    this.style = style
    this.variablePlaces = objectTable(program.variableCount)
    this.module = new Module(stage)
    this.builder = new Builder(this.module)
    this.types = new TypeLowering(this)
    this.places = new PlaceFactory(this)
    this.functions = new FunctionLowering(this)
  }

  irType(type: Type): ir.Type {
    return this.types.value(type)
  }

  newObject(type: Type): Instruction {
    if (type.kind === 'object' && type.traits.family === 'rayQuery') return newRayQuery(this)
    // A constant with no parts is the zero of its type.
    if (type.kind === 'spirv' && type.size > 0) return this.builder.constants.composite(this.irType(type), [])
    return this.places.temporary(type).load()
  }

  requireStage(stages: readonly Stage[], what: string, where: Where): void {
    const { stage } = this.module
    if (stages.includes(stage)) return
    const article = /^[ai]/.test(stage) ? 'an' : 'a'
    const subject = what.includes("'") ? what : `'${what}'`
    this.reporter.fail('wrong-stage', `${subject} is not available in ${article} ${stage} shader`, where)
  }

  requireSpirv(feature: string, where: Where): void {
    const { target } = this.style
    if (target === 'spirv') return
    this.reporter.fail(`${target}-unsupported`, `${feature} cannot be written as ${target.toUpperCase()}`, where)
  }

  requireFlattenable(parts: number): void {
    if (parts > LIMITS.flattenedSize) {
      this.reporter.fail('limit-exceeded', `this value has more than ${LIMITS.flattenedSize} parts`, this.builder.at)
    }
    this.flattenedParts += parts
    this.requireRoom()
  }

  requireRoom(): void {
    if (this.module.bound + this.flattenedParts <= LIMITS.instructions) return
    this.reporter.fail(
      'limit-exceeded',
      `the shader needs more than ${LIMITS.instructions} instructions`,
      this.builder.at,
    )
  }

  /**
   * Calls a function of the program, with a place for each parameter: `places.value(…)` where there is only a value.
   * `in` parameters are loaded and `out` ones stored to, with conversions. A global place is not copied but used
   * directly by the callee, for parameters that are streams or are marked `vertices`, `indices`, `primitives` or
   * `payload`, and for the parameters of an entry point that are `inout` and in a ray-tracing space.
   */
  call(callee: FunctionDefinition, parameters: Place[], object?: Place): Instruction | undefined {
    return emitCall(this, callee, parameters, object)
  }

  /**
   * Makes `module.entry` from what `fill` emits, after the initialisers of the static variables that it reaches.
   */
  defineEntry(name: string, where: Where, fill: () => void): void {
    this.functions.defineEntry(name, typeof where === 'number' ? where : where.start, fill)
  }

  /** The place of any global variable or `uniform` parameter of the entry point. */
  globalPlace(variable: Variable): Place {
    return variable.storage === 'parameter' ? this.uniforms.placeOf(variable) : placeOfVariable(this, variable)
  }
}
