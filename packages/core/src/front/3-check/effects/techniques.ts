/** Checks techniques. As in Direct3D, a pass starts with the shaders and states that the pass before it left set. */
import type { PassStage } from '../../../api/result.ts'
import { didYouMean } from '../../../diagnostics/suggest.ts'
import type {
  EffectObjectSyntax,
  EffectSyntax,
  StateSyntax,
  StateValueSyntax,
  TechniqueSyntax,
} from '../../2-parse/effect-syntax.ts'
import type { Name } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { reportRedefinition } from '../names.ts'
import type { CheckedPass, PassShader } from '../tree.ts'
import { evaluateAnnotations } from './annotations.ts'
import { checkPassShader } from './pass-shaders.ts'
import { createPassSettings, describePassState, RESETS } from './pass-states.ts'
import { type Deferred, normalize, NUMBER, readState } from './state-values.ts'

/** In the order of a pipeline. */
const SHADER_STATES = new Map<string, PassStage>([
  ['vertexshader', 'vertex'],
  ['hullshader', 'hull'],
  ['domainshader', 'domain'],
  ['geometryshader', 'geometry'],
  ['pixelshader', 'fragment'],
  ['computeshader', 'compute'],
])

type ObjectKind = keyof typeof RESETS

/** What the further arguments of `SetBlendState` and its like set. */
const OBJECT_ARGUMENTS: Record<ObjectKind, readonly string[]> = {
  BlendState: ['BlendFactor', 'SampleMask'],
  DepthStencilState: ['StencilRef'],
  RasterizerState: [],
}

export function declareEffect(checker: Checker, { objects, techniques }: EffectSyntax): void {
  for (const object of objects) {
    const previous = checker.effectObjects.get(object.name.text)
    if (previous === undefined) checker.effectObjects.set(object.name.text, object)
    else reportRedefinition(checker, object.name, previous.name)
  }
  for (const technique of techniques) declareTechnique(checker, technique)
}

function declareTechnique(checker: Checker, syntax: TechniqueSyntax): void {
  const { techniques } = checker.program
  const { name = String(techniques.size), start, end } = syntax
  const previous = techniques.get(name)
  if (previous !== undefined) {
    const notes = [{ message: 'it was first defined here', where: previous }]
    return void checker.error('redefinition', `the technique '${name}' is already defined`, syntax, notes)
  }
  const device = new Device(checker)
  const passes = syntax.passes.map((pass): CheckedPass => {
    for (const state of pass.states) device.apply(state)
    return { name: pass.name, ...evaluateAnnotations(checker, pass.annotations), ...device.describe() }
  })
  const unsupported = device.deferred
  techniques.set(name, { name, ...evaluateAnnotations(checker, syntax.annotations), passes, unsupported, start, end })
}

/** What the passes of one technique have set so far. */
class Device {
  readonly deferred: Deferred = []
  private readonly checker: Checker
  private readonly settings = createPassSettings()
  private readonly shaders = new Map<PassStage, PassShader | undefined>()

  constructor(checker: Checker) {
    this.checker = checker
  }

  describe(): Pick<CheckedPass, 'shaders' | 'state'> {
    const shaders = [...SHADER_STATES.values()].flatMap((stage) => this.shaders.get(stage) ?? [])
    return { shaders, state: describePassState(this.settings) }
  }

  apply(state: StateSyntax): void {
    const { name, values } = state
    const subject = normalize(name.text).replace(/^set/, '')
    const stage = SHADER_STATES.get(subject)
    const kind = (Object.keys(RESETS) as ObjectKind[]).find((each) => normalize(each) === subject)
    if (stage === undefined && kind === undefined) return this.settings.apply(this.checker, state, this.deferred)
    const most = 1 + (kind === undefined ? 0 : OBJECT_ARGUMENTS[kind].length)
    if (values.length === 0 || values.length > most) {
      this.checker.error('bad-state', `'${name.text}' cannot take ${values.length} arguments`, name)
    } else if (stage !== undefined) {
      this.shaders.set(stage, this.shaderOf(values[0], stage, subject))
    } else {
      this.bindObject(kind!, name, values)
    }
  }

  private bindObject(kind: ObjectKind, name: Name, [value, ...rest]: StateValueSyntax[]): void {
    RESETS[kind](this.settings)
    const further = rest.map((each, i): StateSyntax => {
      return { name: { ...name, text: OBJECT_ARGUMENTS[kind][i] }, index: undefined, values: [each] }
    })
    if (value.kind === 'index')
      return void this.deferred.push({ message: 'arrays of state objects are not supported', where: value })
    const own = isNull(value) ? [] : (this.findObject(value, normalize(kind))?.states ?? [])
    for (const state of [...own, ...further]) this.settings.apply(this.checker, state, this.deferred)
  }

  private shaderOf(given: StateValueSyntax, stage: PassStage, type: string): PassShader | undefined {
    const isNamed = given.kind === 'index' || (given.kind === 'words' && !isNull(given))
    const value = isNamed ? this.elementOf(given, type) : given
    if (value === undefined || isNull(value)) return undefined
    if (value.kind === 'compile') return checkPassShader(this.checker, value, stage)
    const what = value.kind === 'unsupported' ? value.what : 'a shader that is chosen at run time'
    this.deferred.push({ message: `${what} is not supported`, where: value })
    return undefined
  }

  /** For `shader` or `shaders[2]`. */
  private elementOf(syntax: StateValueSyntax, type: string): StateValueSyntax | undefined {
    const object = this.findObject(syntax.kind === 'index' ? syntax.object : syntax, type)
    if (object === undefined) return undefined
    const { checker, deferred } = this
    const index = syntax.kind === 'index' ? readState(checker, "a shader's index", syntax.index, NUMBER, deferred) : 0
    if (index === undefined || index in object.values) return index === undefined ? undefined : object.values[index]
    return void checker.error('out-of-range', `'${object.name.text}' has no shader at index ${index}`, syntax)
  }

  private findObject(syntax: StateValueSyntax, type: string): EffectObjectSyntax | undefined {
    const { checker } = this
    const name = syntax.kind === 'words' ? syntax.words[0] : syntax
    if (name.kind !== 'name') {
      this.deferred.push({ message: 'a state object is supported only by its name', where: syntax })
      return undefined
    }
    const object = checker.effectObjects.get(name.text)
    if (object === undefined) {
      const advice = didYouMean(name.text, [...checker.effectObjects.keys()])
      return void checker.error('undeclared-name', `undeclared name '${name.text}'${advice}`, name)
    }
    if (normalize(object.type) === type) return object
    return void checker.error('bad-state', `'${name.text}' is a ${object.type}, which cannot be set here`, name)
  }
}

function isNull(value: StateValueSyntax): boolean {
  return value.kind === 'words'
    ? normalize(value.words[0].text) === 'null'
    : value.kind === 'integer' && value.value === 0
}
