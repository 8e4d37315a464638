// Random control flow, made as IR, must give on a driver the values that a direct reading of the IR gives.
import { expect, test } from 'vitest'
import { countOpcodes, REFLECTION, shaderOf, write } from '../../../../../test/support/ir-shader.ts'
import { describeWith } from '../../../../../test/support/programs.ts'
import { validateSpirv } from '../../../../../test/support/spirv-val.ts'
import { dispatch } from '../../../../../test/support/vulkan.ts'
import { isTerminator, Op } from '../../ir/ops.ts'
import { U32, VOID } from '../../ir/types.ts'
import { Opcode } from './numbers.generated.ts'

const VARIABLES = 4

function randomSource(seed) {
  let state = seed * 0x9e3779b1 + 1
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * below)
  }
}

function randomProgram(seed) {
  const random = randomSource(seed)
  return shaderOf((builder, element) => {
    const { constants } = builder
    const variables = Array.from({ length: VARIABLES }, () => builder.variable(U32))
    const bits = builder.load(element(0))
    const anyVariable = () => variables[random(VARIABLES)]
    const tests = Array.from({ length: 4 }, (_, i) => isSet(bits, i))
    function isSet(value, bit) {
      return builder.compare(Op.NotEqual, builder.binary(Op.And, value, constants.uint(1 << bit)), constants.uint(0))
    }
    const condition = () => (random(2) ? tests[random(4)] : isSet(builder.load(anyVariable()), random(3)))
    const report = () => variables.forEach((variable, i) => builder.store(element(i + 1), builder.load(variable)))

    function assignment() {
      const kind = random(4)
      let value = kind === 0 ? constants.uint(random(100)) : builder.load(anyVariable())
      if (kind > 1) {
        value = builder.binary(
          Op.Add,
          builder.binary(Op.Multiply, value, constants.uint(3)),
          builder.load(anyVariable()),
        )
      }
      builder.store(anyVariable(), value)
    }

    function loop(depth, jumps) {
      const counter = builder.variable(U32)
      builder.store(counter, constants.uint(0))
      const goesOn = () => {
        const next = builder.binary(Op.Add, builder.load(counter), constants.uint(1))
        builder.store(counter, next)
        return builder.compare(Op.Less, next, constants.uint(4))
      }
      const testedIn = random(3)
      const control = (index) =>
        builder.nested(() => {
          if (random(3) === 0) statement(Math.min(depth, 1), [])
          if (testedIn === index) builder.append(Op.BreakUnless, VOID, [goesOn()])
        })
      const first = control(0)
      const body = builder.nested(() => {
        if (testedIn === 1)
          builder.branch(
            goesOn(),
            [],
            builder.nested(() => builder.append(Op.Break, VOID, [])),
          )
        builder.block.push(...block(depth, [...new Set([Op.Break, Op.Continue, ...jumps])]))
      })
      builder.loop(first, body, control(2))
    }

    function switchOn(depth, jumps) {
      const selector = builder.binary(Op.And, builder.load(anyVariable()), constants.uint(3))
      const values = [[0], [1, 2], []].slice(0, 1 + random(3))
      const data = { values, defaultIndex: random(values.length + 1) - 1, hint: 'none' }
      const blocks = values.map(() => block(depth, [...jumps, Op.Break]))
      builder.append(Op.Switch, VOID, [selector], data).blocks = blocks
    }

    function statement(depth, jumps) {
      const kind = depth === 0 ? 0 : random(7)
      if (kind < 2) assignment()
      else if (kind < 5) builder.branch(condition(), block(depth - 1, jumps), random(2) ? block(depth - 1, jumps) : [])
      else if (kind === 5) loop(depth - 1, jumps)
      else switchOn(depth - 1, jumps)
    }

    function block(depth, jumps) {
      return builder.nested(() => {
        for (let count = random(3); count > 0; count--) statement(depth, jumps)
        const jump = jumps[random(jumps.length * 3 + 4)]
        if (jump === Op.Return) report()
        if (jump !== undefined) builder.append(jump, VOID, [])
      })
    }

    variables.forEach((variable, i) => builder.store(variable, builder.binary(Op.Add, bits, constants.uint(i))))
    for (let i = 0; i < 5; i++) statement(4, [Op.Return])
    report()
  })
}

const BINARY = {
  [Op.Add]: (a, b) => (a + b) >>> 0,
  [Op.Multiply]: (a, b) => Math.imul(a, b) >>> 0,
  [Op.And]: (a, b) => (a & b) >>> 0,
  [Op.Less]: (a, b) => a < b,
  [Op.NotEqual]: (a, b) => a !== b,
}

function interpret(module, memory) {
  const values = new Map()
  /** Gives the jump that left the block, if any did. */
  function run(block) {
    for (const instruction of block) {
      const jump = step(instruction)
      if (jump !== undefined) return jump
    }
  }
  function runLoop([condition, body, continuing]) {
    for (;;) {
      let jump = run(condition) ?? run(body)
      if (jump === undefined || jump === Op.Continue) jump = run(continuing)
      if (jump !== undefined) return jump
    }
  }
  const endingBreak = (jump) => (jump === Op.Break ? undefined : jump)
  function step(instruction) {
    const { op, blocks, data } = instruction
    const [a, b] = instruction.operands.map((each) => (each.op === Op.Constant ? each.data : values.get(each)))
    if (op === Op.If) return run(blocks[a ? 0 : 1])
    if (op === Op.Loop) return endingBreak(runLoop(blocks))
    if (op === Op.Switch) {
      const index = data.values.findIndex((cases) => cases.includes(a))
      return endingBreak(run(blocks[index < 0 ? data.defaultIndex : index] ?? []))
    }
    if (op === Op.BreakUnless) return a ? undefined : Op.Break
    if (isTerminator(op)) return op
    if (op === Op.Store) a.cells[a.index] = b
    else if (op === Op.Load) values.set(instruction, a.cells[a.index])
    else if (op === Op.Variable) values.set(instruction, { cells: [], index: 0 })
    else if (op === Op.Access) values.set(instruction, { cells: memory, index: b })
    else values.set(instruction, BINARY[op]?.(a, b))
  }
  run(module.entry.body)
  return memory
}

describeWith(['spirv-val', 'lavapipe'], 'random control flow', () => {
  const seeds = Array.from({ length: Number(process.env.FLOW_SEEDS ?? 20) }, (_, seed) => seed)
  test.each(seeds)('keeps its values with seed %i', (seed) => {
    const module = randomProgram(seed)
    for (const optimize of [true, false]) {
      const { words } = write(module, { optimize })
      validateSpirv(words)
      const data = Uint32Array.of(seed * 7, 0, 0, 0, 0)
      const result = dispatch(words, REFLECTION, { buffers: { data } })
      expect([...new Uint32Array(result.data.buffer)]).toEqual(interpret(module, [...data]))
    }
  })
})

describeWith(['spirv-val'], 'the size of control flow', () => {
  function count(fill, ...opcodes) {
    const { words } = write(shaderOf(fill))
    validateSpirv(words)
    return opcodes.map((opcode) => countOpcodes(words, opcode))
  }
  const isZero = (builder, pointer) => builder.compare(Op.Equal, builder.load(pointer), builder.constants.uint(0))

  test('a counted loop is a header, a body and an exit, with one phi', () => {
    const fill = (builder, element) => builder.countedLoop(4, (index) => builder.store(element(0), index))
    expect(count(fill, Opcode.Label, Opcode.Phi, Opcode.Load)).toEqual([4, 1, 0])
  })

  test('a conditional break needs no selection', () => {
    const fill = (builder, element) =>
      builder.countedLoop(4, (index) => {
        builder.branch(
          isZero(builder, element(0)),
          builder.nested(() => builder.append(Op.Break, VOID, [])),
        )
        builder.store(element(0), index)
      })
    expect(count(fill, Opcode.SelectionMerge, Opcode.Label)).toEqual([0, 5])
  })

  test('a branch that only chooses a value is a select', () => {
    const fill = (builder, element) => {
      const chosen = builder.variable(U32)
      builder.store(chosen, builder.constants.uint(1))
      builder.branch(
        isZero(builder, element(0)),
        builder.nested(() => builder.store(chosen, builder.constants.uint(2))),
      )
      builder.store(element(0), builder.load(chosen))
    }
    expect(count(fill, Opcode.Select, Opcode.Label)).toEqual([1, 1])
  })

  test('a value that only feeds itself round a loop is dropped', () => {
    const fill = (builder, element) => {
      const unused = builder.variable(U32)
      builder.store(unused, builder.constants.uint(1))
      builder.countedLoop(4, (index) => {
        builder.store(unused, builder.binary(Op.Multiply, builder.load(unused), index))
        builder.store(element(0), index)
      })
    }
    expect(count(fill, Opcode.Phi, Opcode.IMul)).toEqual([1, 0])
  })
})

test('the output grows linearly with many variables and many exits', () => {
  const size = (count) => {
    const module = shaderOf((builder, element) => {
      const variables = Array.from({ length: count }, () => builder.variable(U32))
      builder.countedLoop(2, (index) => {
        for (const variable of variables) {
          builder.store(variable, builder.load(element(0)))
          const leave = builder.nested(() => builder.append(Op.Break, VOID, []))
          builder.branch(builder.compare(Op.Equal, builder.load(variable), index), leave)
        }
      })
      for (const variable of variables) builder.store(element(1), builder.load(variable))
    })
    return write(module).words.length
  }
  expect(size(2000) / size(500)).toBeLessThan(4.2)
})
