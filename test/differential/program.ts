// Random compute shaders that have one right answer.
import { Expressions, SCALARS } from './expressions.ts'
import { Random } from './random.ts'

const HELPERS = 2
const INPUT_WORDS = 12
export const OUTPUT_WORDS = 4 * (SCALARS.length * 8 + 4)

const forScalars = (line) => SCALARS.map(line).join('\n')

const DECLARATIONS = `
StructuredBuffer<int> inputs : register(t0);
RWStructuredBuffer<int4> results : register(u1);
struct State {
${forScalars((scalar) => `${scalar}4 ${scalar}s; ${scalar}4 ${scalar}Table[2];`)}
};
${forScalars((scalar) => `static ${scalar}4 ${scalar}Static = 3;`)}`

const LOCALS = `${forScalars(
  (scalar) => `${scalar}4 ${scalar}B = ${scalar}A.wxzy; ${scalar}4 ${scalar}Table[2] = { ${scalar}A, ${scalar}B + 1 };`,
)}
float4x4 grid = float4x4(floatA, floatB, floatA.yyxw, float4(1, 2, 3, 4));`

class Statements {
  private readonly random: Random
  private readonly expressions: Expressions
  private loops = 0

  constructor(random: Random) {
    this.random = random
    this.expressions = new Expressions(random)
  }

  /** `context` has the `jumps` that may stand here, and how many `helpers` may be called. */
  block(count, depth, context) {
    return Array.from({ length: count }, () => this.statement(depth, context)).join('\n')
  }

  private statement(depth, context) {
    const { random, expressions } = this
    const choices = [() => this.assignment(), () => this.assignment(), () => this.assignment()]
    if (context.jumps.length > 0) choices.push(() => `if (${expressions.condition(0)}) ${random.pick(context.jumps)}`)
    if (context.helpers > 0) choices.push(() => this.call(random.below(context.helpers)))
    if (depth > 0) choices.push(...this.controlForms(depth, context))
    return random.run(choices)
  }

  private controlForms(depth, context) {
    const { random, expressions } = this
    const inner = (...jumps) =>
      `{\n${this.block(1 + random.below(2), depth - 1, { ...context, jumps: [...context.jumps, ...jumps] })}\n}`
    const counter = `n${this.loops++}`
    const limit = () => (random.below(2) === 0 ? random.below(4) : `(${expressions.place('int', 1)} & 3)`)
    const loopBody = () => `{\nintA.x += ${counter};\n${inner('break;', 'continue;')}\n}`
    return [
      () => `if (${expressions.condition(1)}) ${inner()}`,
      () => `if (${expressions.condition(1)}) ${inner()} else ${inner()}`,
      () => `for (int ${counter} = 0; ${counter} < ${limit()}; ${counter}++) ${loopBody()}`,
      () => `{ int ${counter} = 0; do ${loopBody()} while (++${counter} < ${limit()}); }`,
      () =>
        `switch (${expressions.value('int', 1, 1)} & 3) {\ncase 0: ${inner('break;')} ${random.pick(['break;', ''])}
case 1: case 2: ${inner('break;')} break;\ndefault: ${inner()} break;\n}`,
    ]
  }

  private assignment() {
    const { random, expressions } = this
    const scalar = random.pick(SCALARS)
    const width = 1 + random.below(4)
    const place = expressions.place(scalar, width)
    const value = expressions.value(scalar, width, random.below(4))
    if (random.below(10) === 0) return `${place}${random.pick(['++', '--'])};`
    if (scalar === 'float') return `${place} ${random.pick(['=', '+=', '-='])} clamp(${value}, -99.0, 99.0);`
    return `${place} ${random.pick(['=', '=', '+=', '-=', '*=', '^=', '|=', '<<=', '>>='])} ${value};`
  }

  private call(helper) {
    const { random, expressions } = this
    const changed = random.pick(['intA', 'intB.wzyx', 'intTable[1]'])
    const floats = `clamp(${expressions.place('float', 4)}, -99.0, 99.0)`
    return `{ uint4 returned = helper${helper}(state, ${changed}, uintB, ${floats}); uintA ^= returned; }`
  }

  helper(index) {
    const returns = () => `return ${this.expressions.value('uint', 4, 1)};`
    return `uint4 helper${index}(inout State state, inout int4 intA, uint4 uintA, float4 floatA) {
${LOCALS}
${this.block(1 + this.random.below(4), 2, { jumps: [returns()], helpers: index })}
${returns()}
}`
  }
}

/** One program in two forms: `source` reads `inputs` from a buffer, and `constantSource` has them written in. */
export function generateProgram(seed) {
  const random = new Random(seed)
  const inputs = Int32Array.from({ length: INPUT_WORDS }, () => random.below(41) - 20)
  const statements = new Statements(random)
  const helpers = Array.from({ length: HELPERS }, (_, index) => statements.helper(index)).join('\n')
  // Loops hide their values from the folder, so some programs have none in their entry point.
  const isStraight = seed % 3 === 0
  const body = statements.block(12, isStraight ? 0 : 2, { jumps: [], helpers: isStraight ? 0 : HELPERS })
  const outputs = SCALARS.flatMap((scalar) => [
    ...['A', 'B', 'Static', 'Table[0]', 'Table[1]'].map((name) => scalar + name),
    ...['s', 'Table[0]', 'Table[1]'].map((name) => `state.${scalar}${name}`),
  ]).concat(['grid[0]', 'grid[1]', 'grid[2]', 'grid[3]'])
  const sourceWith = (input) => `${DECLARATIONS}
${helpers}
[numthreads(1, 1, 1)] void main() {
${forScalars((scalar, i) => `${scalar}4 ${scalar}A = int4(${[0, 1, 2, 3].map((j) => input(4 * i + j)).join(', ')});`)}
${LOCALS}
State state = (State)2;
${body}
${outputs.map((output, i) => `results[${i}] = (int4)${output};`).join('\n')}
}`
  return { inputs, source: sourceWith((i) => `inputs[${i}]`), constantSource: sourceWith((i) => inputs[i]) }
}
