/** Lowers each function that is reached, once for each way in which its parameters are passed. */
import { LIMITS } from '../../diagnostics/limits.ts'
import type { Position } from '../../diagnostics/span.ts'
import { zeroOf } from '../../hlsl/emit/convert.ts'
import { type Block, type Instruction, type IrFunction, NO_OPERANDS, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { type Type, VOID } from '../../ir/types.ts'
import { appendAll, emptyList } from '../../lists.ts'
import type { FunctionDefinition, Variable } from '../3-check/tree.ts'
import type { Lowering } from './lowering.ts'
import { followReference, type Reference } from './references.ts'
import { isEnded, lowerStatement } from './statements.ts'
import { bindLocal, initializeStatic, noteDeclaration, placeOfVariable } from './variables.ts'

export type Passing = 'value' | 'pointer' | Reference

interface Instance {
  readonly definition: FunctionDefinition
  /** For `this`, if there is one, and then for each parameter. */
  readonly passings: readonly Passing[]
  readonly lowered: IrFunction
  readonly callees: Instance[]
  isPlaced: boolean
}

export function allParameters({ self, parameters }: FunctionDefinition): readonly Variable[] {
  return self === undefined ? parameters : [self, ...parameters]
}

/** A parameter that holds no data is left out, since Mesa's drivers cannot pass a struct with no members. */
export function isEmptyValue({ type }: Variable): boolean {
  return type.kind === 'struct' && type.leafCount === 0
}

export class FunctionLowering {
  private readonly context: Lowering
  private readonly instances = new Map<string | number, Instance>()
  private readonly rootNumbers = new Map<Reference['root'], number>()
  /** Bodies wait their turn, so that a long chain of calls takes none of JavaScript's stack. */
  private readonly queue: Instance[] = []
  private callees: Instance[] = []
  private copyCount = 0

  constructor(context: Lowering) {
    this.context = context
  }

  request(definition: FunctionDefinition, passings: readonly Passing[]): IrFunction {
    const key = this.keyOf(definition, passings)
    let instance = this.instances.get(key)
    if (instance === undefined) {
      instance = { definition, passings, lowered: this.declare(definition, passings), callees: [], isPlaced: false }
      this.instances.set(key, instance)
      this.queue.push(instance)
      if (typeof key === 'string' && ++this.copyCount > LIMITS.functionCopies) {
        const message = `functions are given more than ${LIMITS.functionCopies} different combinations of resources`
        this.context.reporter.fail('limit-exceeded', message, this.context.builder.at)
      }
    }
    this.callees.push(instance)
    return instance.lowered
  }

  private keyOf(definition: FunctionDefinition, passings: readonly Passing[]): string | number {
    if (passings.every((passing) => typeof passing === 'string')) return definition.id
    const keys = passings.map((passing) => {
      if (typeof passing === 'string') return ''
      const { root, steps, values } = passing
      if (!this.rootNumbers.has(root)) this.rootNumbers.set(root, this.rootNumbers.size)
      const path = steps.map((step) => (step === undefined ? '[]' : `.${step.slot}:${step.bits?.offset}`)).join('')
      return `${this.rootNumbers.get(root)}${path}(${values.map(({ type }) => type.id).join()})`
    })
    return `${definition.id} ${keys.join(' ')}`
  }

  private declare(definition: FunctionDefinition, passings: readonly Passing[]): IrFunction {
    const { context } = this
    const { name, body, recursiveCall, result, start } = definition
    if (body === undefined) {
      const notes = [{ message: 'it is declared here', where: definition }]
      context.reporter.fail('undefined-function', `'${name}' is called, but has no body`, context.builder.at, notes)
    }
    if (recursiveCall !== undefined) {
      const message = `this call of '${recursiveCall.callee.name}' is recursive, which shaders cannot be`
      context.reporter.fail('recursion', message, recursiveCall)
    }
    const parameters: Instruction[] = []
    const add = (variable: Variable, type: Type, space: Space): void => {
      const parameter = context.module.create(Op.Parameter, type, NO_OPERANDS, undefined, variable.start)
      parameter.name = variable.name
      parameter.space = space
      parameters.push(parameter)
    }
    allParameters(definition).forEach((variable, i) => {
      const passing = passings[i]
      if (typeof passing !== 'string') for (const { type } of passing.values) add(variable, type, Space.None)
      else if (passing === 'pointer') add(variable, context.irType(variable.type), Space.Function)
      else if (!isEmptyValue(variable)) add(variable, context.irType(variable.type), Space.None)
    })
    return { name, parameters, returnType: context.irType(result.type), body: emptyList(), at: start }
  }

  private lowerBody({ definition, passings, lowered, callees }: Instance): void {
    const { context } = this
    const { builder } = context
    this.callees = callees
    builder.block = lowered.body
    builder.at = definition.start
    noteDeclaration(context, definition.result)
    let next = 0
    allParameters(definition).forEach((variable, i) => {
      const passing = passings[i]
      noteDeclaration(context, variable)
      if (passing === 'value' && isEmptyValue(variable)) {
        return void (context.variablePlaces[variable.id] = context.places.temporary(variable.type, variable.name))
      }
      if (passing === 'value') return bindLocal(context, variable, lowered.parameters[next++])
      context.variablePlaces[variable.id] =
        passing === 'pointer'
          ? context.places.pointer(lowered.parameters[next++], variable.type)
          : followReference(context, passing, lowered.parameters.slice(next, (next += passing.values.length)))
    })
    lowerStatement(context, definition.body!)
    if (lowered.returnType !== VOID && !isEnded(builder.block)) {
      builder.append(Op.Return, VOID, [zeroOf(context, definition.result.type)])
    }
  }

  defineEntry(name: string, at: Position, fill: () => void): void {
    const { context, queue } = this
    const { builder, module, statics } = context
    const callees = this.callees
    builder.at = at
    for (const variable of context.program.globals) {
      if (variable.storage === 'static' && variable.initializerHasEffects) placeOfVariable(context, variable)
    }
    const wrapper = builder.nested(fill)
    // A body may reach more statics, and their initializers more functions.
    for (let lowered = 0, initialized = 0; lowered < queue.length || initialized < statics.length;) {
      if (lowered < queue.length) {
        this.lowerBody(queue[lowered++])
      } else {
        const next = statics[initialized++]
        this.callees = callees
        if (!next.isLocal) next.setUp = builder.nested(() => initializeStatic(context, next))
      }
    }
    const body: Block = emptyList()
    statics.sort(({ variable: a }, { variable: b }) => a.time - b.time || a.id - b.id)
    for (const { setUp } of statics) appendAll(body, setUp)
    appendAll(body, wrapper)
    module.entry = { name, parameters: [], returnType: VOID, body, at }
    for (const callee of callees) this.placeCalleesFirst(callee)
    module.functions.push(module.entry)
  }

  private placeCalleesFirst(instance: Instance): void {
    if (instance.isPlaced) return
    instance.isPlaced = true
    for (const callee of instance.callees) this.placeCalleesFirst(callee)
    this.context.module.functions.push(instance.lowered)
  }
}
