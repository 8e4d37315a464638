/** Replaces the operations whose edges the targets compute otherwise than Direct3D, unless no edge can be reached. */
import { Builder } from '../../ir/builder.ts'
import { multiplyOut } from '../../ir/fold/power.ts'
import type { Instruction, IrFunction, Module } from '../../ir/module.ts'
import { isConstant, Op } from '../../ir/ops.ts'
import { constantComponents, rewriteFunction } from '../../ir/rewrite.ts'
import { scalarOf, widthOf } from '../../ir/types.ts'
import { visitByOp, visitorsByOp } from '../../ir/walk.ts'
import { removeDeadCode } from '../dead-code.ts'
import { type Helper, HelperFunctions, signatureOf } from '../helper-functions.ts'
import { boundsOfType, fitsIn } from './bounds.ts'
import { halfBits, saturatingConversion, unsignedDivision } from './exact-operations.ts'
import { Knowledge } from './knowledge.ts'

export interface ArithmeticOptions {
  /** Without them, division by zero and conversions out of range are left to the target. */
  readonly guards: boolean
  /** People will read the code, so every replacement is a call, and variables may hide constants. */
  readonly isText: boolean
}

/** Beyond this, a function is smaller than its copies. */
const MOST_COPIES = 2

export function guardArithmetic(module: Module, options: ArithmeticOptions): void {
  const replacer = new Replacer(module, options)
  const changing = module.functions.filter((each) => replacer.plan(each))
  // Nothing would remove the call that replaces an unused value.
  if (changing.length > 0 && options.isText) removeDeadCode(module, 'values')
  for (const each of changing) rewriteFunction(replacer.builder, each, (instruction) => replacer.replace(instruction))
}

interface Survey {
  readonly options: ArithmeticOptions
  readonly suspects: Set<Instruction>
  hasDivision: boolean
}

const SUSPECTS = visitorsByOp<Survey>({
  [Op.Divide]: noteDivision,
  [Op.Remainder]: noteDivision,
  [Op.Convert]: noteConversion,
  [Op.Pow]: notePower,
  [Op.HalfBits]: ({ suspects }, instruction) => void suspects.add(instruction),
})

function noteDivision(survey: Survey, division: Instruction): void {
  if (!survey.options.guards || scalarOf(division.type).class !== 'uint') return
  if (constantComponents(division.operands[1])?.includes(0) === false) return
  survey.suspects.add(division)
  survey.hasDivision = true
}

function noteConversion({ options, suspects }: Survey, conversion: Instruction): void {
  const { type, operands } = conversion
  if (options.guards && scalarOf(operands[0].type).class === 'float' && scalarOf(type).class !== 'float') {
    suspects.add(conversion)
  }
}

function notePower({ options, suspects }: Survey, power: Instruction): void {
  if (options.isText && !isConstant(power.operands[1].op)) suspects.add(power)
}

class Replacer {
  readonly builder: Builder
  private readonly options: ArithmeticOptions
  private readonly functions: HelperFunctions
  private readonly helpers = new Map<Instruction, Helper>()
  private readonly useCounts = new Map<string, number>()
  private readonly exponents = new Map<Instruction, Instruction>()

  constructor(module: Module, options: ArithmeticOptions) {
    this.builder = new Builder(module)
    this.options = options
    this.functions = new HelperFunctions(this.builder)
  }

  /** Gives whether anything in the function will be replaced. */
  plan(definition: IrFunction): boolean {
    const survey: Survey = { options: this.options, suspects: new Set(), hasDivision: false }
    visitByOp(definition.body, SUSPECTS, survey)
    if (survey.suspects.size === 0) return false
    const plannedBefore = this.helpers.size + this.exponents.size
    const knowledge = new Knowledge(this.builder.module)
    // The walk sees through variables, which the optimiser has done already, and finds the tests of divisors.
    if (this.options.isText || survey.hasDivision) {
      knowledge.walk(definition, (instruction) => {
        if (survey.suspects.has(instruction)) this.planSuspect(instruction, knowledge)
      })
    } else {
      for (const suspect of survey.suspects) this.planSuspect(suspect, knowledge)
    }
    return this.helpers.size + this.exponents.size > plannedBefore
  }

  private planSuspect(instruction: Instruction, knowledge: Knowledge): void {
    if (instruction.op === Op.Pow) {
      const exponent = knowledge.values.of(instruction.operands[1])
      if (isConstant(exponent.op)) this.exponents.set(instruction, exponent)
      return
    }
    const helper = helperFor(instruction, knowledge)
    if (helper === undefined) return
    this.helpers.set(instruction, helper)
    const signature = signatureOf(helper, instruction.operands)
    this.useCounts.set(signature, (this.useCounts.get(signature) ?? 0) + 1)
  }

  replace(instruction: Instruction): Instruction | undefined {
    const { operands } = instruction
    const exponent = this.exponents.get(instruction)
    if (exponent !== undefined) return multiplyOut(this.builder, operands[0], exponent)
    const helper = this.helpers.get(instruction)
    if (helper === undefined) return undefined
    const isCalled = this.options.isText || this.useCounts.get(signatureOf(helper, operands))! > MOST_COPIES
    return isCalled ? this.functions.call(helper, operands) : helper.emit(this.builder, operands)
  }
}

function helperFor({ op, type, operands }: Instruction, knowledge: Knowledge): Helper | undefined {
  if (op === Op.HalfBits) return halfBits(type)
  const { values } = knowledge
  const operand = values.of(operands[operands.length - 1])
  const components = Array.from({ length: widthOf(type) }, (_, i) => knowledge.bounds(values.component(operand, i)))
  if (op !== Op.Convert) return components.every(({ low }) => low >= 1) ? undefined : unsignedDivision(op, type)
  // Half of the range leaves room for rounding.
  const { low, high } = boundsOfType(type)
  const isSafe = components.every((bounds) => fitsIn(bounds, { low: low / 2, high: high / 2 }))
  return isSafe ? undefined : saturatingConversion(type)
}
