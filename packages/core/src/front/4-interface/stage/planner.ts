import type { CompileOptions, Stage } from '../../../api/options.ts'
import type { Reporter } from '../../../diagnostics/reporter.ts'
import { type Dialect, dialectOf } from '../../../hlsl/dialect.ts'
import { type Attribute, findAttribute } from '../../../hlsl/types/types.ts'
import type { FunctionDefinition, Program } from '../../3-check/tree.ts'
import type { Mode, StageVariable } from './plan.ts'

/** What the steps of planning one entry point share. */
export class Planner {
  readonly program: Program
  readonly definition: FunctionDefinition
  readonly stage: Stage
  readonly options: CompileOptions
  readonly reporter: Reporter
  readonly dialect: Dialect
  readonly variables: StageVariable[] = []
  readonly modes: Mode[] = []
  readonly locationsTaken = { input: 0, output: 0 }

  constructor(
    program: Program,
    definition: FunctionDefinition,
    stage: Stage,
    options: CompileOptions,
    reporter: Reporter,
  ) {
    this.program = program
    this.definition = definition
    this.stage = stage
    this.options = options
    this.reporter = reporter
    this.dialect = dialectOf(options)
  }

  /** Such as 'an amplification shader'. */
  get shader(): string {
    return `${/^[ai]/.test(this.stage) ? 'an' : 'a'} ${this.stage} shader`
  }

  addMode(name: string, ...operands: number[]): void {
    if (!this.modes.some((mode) => mode.name === name)) this.modes.push({ name, operands })
  }

  attribute(name: string): Attribute | undefined {
    return findAttribute(this.definition, name)
  }

  requiredAttribute(name: string, exampleArguments: string): Attribute {
    const attribute = this.attribute(name)
    if (attribute !== undefined) return attribute
    const { definition, stage } = this
    const message = `the ${stage} shader '${definition.name}' needs an attribute such as '[${name}(${exampleArguments})]'`
    return this.reporter.fail('missing-attribute', message, definition)
  }
}
