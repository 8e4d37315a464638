import type { CompileOptions } from '../../api/options.ts'
import type { ErrorCode } from '../../diagnostics/codes.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Position } from '../../diagnostics/span.ts'
import type { Global, Instruction, IrFunction, Module, Resource } from '../../ir/module.ts'
import { isConstant, Op } from '../../ir/ops.ts'
import type { StructType, Type } from '../../ir/types.ts'
import { ConstantWriter } from './constants.ts'
import { DebugInfo } from './debug-info.ts'
import { Features } from './features.ts'
import { declareGlobal } from './globals.ts'
import { checkLimit, type Limit } from './limits.ts'
import { type Decoration, type Glsl, Opcode } from './numbers.generated.ts'
import { Promotion } from './promotion.ts'
import type { DeclaredResource } from './resources.ts'
import { emptySections, type Section, type Sections } from './section.ts'
import type { Survey } from './survey.ts'
import { TypeWriter } from './types.ts'
import { ValueTable } from './values.ts'

const GLSL_SET = 'GLSL.std.450'
/** Names are only hints, so a longer one is cut short instead of refused. */
const LONGEST_NAME = 1024

/** The state of one entry point being written. Types, constants, globals and functions are declared at their first use. */
export class Writer {
  readonly module: Module
  readonly reporter: Reporter
  readonly survey: Survey
  /** Of the SPIR-V version. */
  readonly minor: number
  readonly options: CompileOptions
  readonly optimize: boolean
  readonly debugInfo: DebugInfo | undefined
  readonly demotes: boolean

  readonly sections: Sections
  readonly strings: Section
  readonly names: Section
  readonly decorations: Section
  readonly declarations: Section
  readonly code: Section

  readonly features: Features
  readonly promotion: Promotion
  readonly values: ValueTable
  readonly types: TypeWriter
  readonly constants: ConstantWriter
  readonly resources = new Map<Resource, DeclaredResource>()
  /** The blocks that device addresses point to. */
  readonly addressedBlocks = new Set<StructType>()
  readonly functions = new Map<IrFunction, number>()
  readonly instructionSets: Map<string, number>
  /** The variables that the entry point lists. */
  readonly interfaceIds: number[] = []
  /** The sampled images of the current basic block, by the ids of their image and sampler. */
  readonly sampledImages = new Map<number, number>()
  globalCount = 0
  bound: number
  /** Where an error is reported. */
  at: Position

  /** In a library, it goes on with the sections of the `previous` entry point's writer. */
  constructor(
    module: Module,
    reporter: Reporter,
    survey: Survey,
    minor: number,
    options: CompileOptions,
    previous?: Writer,
  ) {
    const { optimize = true, debugInfo } = options
    this.module = module
    this.reporter = reporter
    this.survey = survey
    this.minor = minor
    this.options = options
    this.optimize = optimize
    this.debugInfo = debugInfo ? (previous?.debugInfo ?? new DebugInfo(debugInfo, reporter.locator!)) : undefined
    this.bound = previous?.bound ?? 1
    this.instructionSets = previous?.instructionSets ?? new Map()
    this.demotes = minor >= 6 || survey.needsDemotion
    this.at = module.entry.at
    this.sections = previous?.sections ?? emptySections()
    this.strings = this.sections[1]
    this.names = this.sections[2]
    this.decorations = this.sections[3]
    this.declarations = this.sections[4]
    this.code = this.sections[5]
    this.features = new Features(minor, previous?.features)
    this.promotion = new Promotion(module, optimize)
    this.values = new ValueTable(module.bound, this.promotion.mostNewValues)
    this.types = new TypeWriter(this, previous?.types)
    this.constants = new ConstantWriter(this)
  }

  newId(): number {
    return this.bound++
  }

  /** The id of a value, which need not have been written yet. */
  id(operand: Instruction): number {
    const value = this.values.resolve(operand)
    const { ids } = this.values
    if (ids[value.id] !== 0) return ids[value.id]
    if (isConstant(value.op) || value.op === Op.SpecConstant) return (ids[value.id] = this.constants.declare(value))
    return (ids[value.id] = value.op === Op.Global ? declareGlobal(this, value.data as Global) : this.bound++)
  }

  functionId(callee: IrFunction): number {
    let id = this.functions.get(callee)
    if (id === undefined) this.functions.set(callee, (id = this.newId()))
    return id
  }

  instructionSet(name: string): number {
    let id = this.instructionSets.get(name)
    if (id === undefined) this.instructionSets.set(name, (id = this.newId()))
    return id
  }

  /** Writes the SPIR-V instruction that gives an IR instruction's value. `code.add` gives it more operands. */
  define(instruction: Instruction, opcode: Opcode, a?: number, b?: number, c?: number, d?: number): void {
    this.code.emit(opcode, this.types.id(instruction.type), this.id(instruction), a, b, c, d)
  }

  defineExtended(instruction: Instruction, operation: Glsl): void {
    this.define(instruction, Opcode.ExtInst, this.instructionSet(GLSL_SET), operation)
  }

  /** Writes a step on the way to a value. */
  temporary(opcode: Opcode, type: Type, a?: number, b?: number, c?: number): number {
    const id = this.newId()
    this.code.emit(opcode, this.types.id(type), id, a, b, c)
    return id
  }

  temporaryExtended(operation: Glsl, type: Type, first: number, second?: number): number {
    const id = this.temporary(Opcode.ExtInst, type, this.instructionSet(GLSL_SET), operation, first)
    if (second !== undefined) this.code.add(second)
    return id
  }

  /** Adds values to the last instruction of the code. */
  addOperands(operands: readonly Instruction[], first = 0): void {
    for (let i = first; i < operands.length; i++) this.code.add(this.id(operands[i]))
  }

  name(id: number, name: string): void {
    if (name === '') return
    this.names.emit(Opcode.Name, id)
    this.names.addString(name.slice(0, LONGEST_NAME))
  }

  nameMember(struct: number, index: number, name: string): void {
    this.names.emit(Opcode.MemberName, struct, index)
    this.names.addString(name.slice(0, LONGEST_NAME))
  }

  decorate(id: number, decoration: Decoration, operand?: number): void {
    this.decorations.emit(Opcode.Decorate, id, decoration, operand)
  }

  checkLimit(count: number, limit: Limit): void {
    checkLimit(this.reporter, count, limit, this.at)
  }

  fail(code: ErrorCode, message: string): never {
    return this.reporter.fail(code, message, this.at)
  }
}
