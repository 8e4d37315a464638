import type { CompileOptions, Stage } from '../api/options.ts'
import type { FunctionDefinition, Program, Variable } from '../check/tree.ts'
import { LIMITS } from '../diagnostics/limits.ts'
import type { Reporter } from '../diagnostics/reporter.ts'
import type { Where } from '../diagnostics/span.ts'
import { Builder } from '../ir/builder.ts'
import { type Global, type Instruction, Module } from '../ir/module.ts'
import type * as ir from '../ir/types.ts'
import { objectTable } from '../memory/lists.ts'
import type { Type } from '../types/types.ts'
import { emitCall } from './calls.ts'
import type { LowerContext, StageServices } from './context.ts'
import { FunctionLowering } from './functions.ts'
import { TypeLowering } from './ir-types.ts'
import type { Place } from './place.ts'
import { PlaceFactory } from './places.ts'
import { newRayQuery, type Uniforms } from './uniforms.ts'
import { placeOfVariable, type StaticVariable } from './variables.ts'

/** WGSL is read by people, so for it every variable of the source stays a variable. */
export type Target = 'spirv' | 'wgsl'

/** The state of lowering one entry point. */
export class Lowering implements LowerContext {
  readonly program: Program
  readonly options: CompileOptions
  readonly reporter: Reporter
  readonly target: Target
  readonly module: Module
  readonly builder: Builder
  readonly types: TypeLowering
  readonly places: PlaceFactory
  readonly functions: FunctionLowering
  /** These two are absent where only constant expressions are lowered. */
  stageServices!: StageServices
  uniforms!: Uniforms

  /** By variable id. Functions are lowered one after another, so each may overwrite those of its parameters. */
  readonly variablePlaces: (Place | undefined)[]
  readonly statics: StaticVariable[] = []
  /** With the flag that says whether each has its value yet. */
  readonly staticLocals = new Map<Variable, { declared: StaticVariable; flag: Global | undefined }>()
  /** Locals that got their memory ahead of their declaration, since several cases of a switch can see them. */
  readonly hoisted = new Set<Variable>()

  /** Constant parts make no instruction, but take as long. */
  private flattenedParts = 0

  constructor(program: Program, stage: Stage, target: Target, options: CompileOptions, reporter: Reporter) {
    this.program = program
    this.options = options
    this.reporter = reporter
    this.target = target
    this.variablePlaces = objectTable(program.variableCount)
    this.module = new Module(stage)
    this.builder = new Builder(this.module)
    this.types = new TypeLowering(this.module.types, options)
    this.places = new PlaceFactory(this)
    this.functions = new FunctionLowering(this)
  }

  irType(type: Type): ir.Type {
    return this.types.value(type)
  }

  newObject(type: Type): Instruction {
    if (type.kind === 'object' && type.traits.family === 'rayQuery') return newRayQuery(this)
    return this.places.temporary(type).load()
  }

  requireStage(stages: readonly Stage[], what: string, where: Where): void {
    const { stage } = this.module
    if (stages.includes(stage)) return
    const article = /^[ai]/.test(stage) ? 'an' : 'a'
    const subject = what.includes("'") ? what : `'${what}'`
    this.reporter.fail('wrong-stage', `${subject} is not available in ${article} ${stage} shader`, where)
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

  call(callee: FunctionDefinition, parameters: Place[], object?: Place): Instruction | undefined {
    return emitCall(this, callee, parameters, object)
  }

  defineEntry(name: string, where: Where, fill: () => void): void {
    this.functions.defineEntry(name, typeof where === 'number' ? where : where.start, fill)
  }

  globalPlace(variable: Variable): Place {
    return variable.storage === 'parameter' ? this.uniforms.placeOf(variable) : placeOfVariable(this, variable)
  }
}
