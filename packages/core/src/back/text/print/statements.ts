/** A tree of statements whose expressions are already text. Each knows its source, and how control leaves it. */
import type { Position } from '../../../diagnostics/span.ts'
import type { Instruction } from '../../../ir/module.ts'

export enum Exit {
  None = 0,
  Next = 1,
  Break = 2,
  Continue = 4,
  Return = 8,
}

interface Node {
  readonly exits: Exit
  readonly at: Position
}

/** A statement such as `x = 1`, with no semicolon. */
export interface Simple extends Node {
  readonly kind: 'simple'
  readonly text: string
  /** For an assignment or a call, which may stand in the head of a `for`: the instruction that it stands for. */
  readonly update: Instruction | undefined
}

/** Text around a block, such as `while x < 1 { … }`. */
export interface Compound extends Node {
  readonly kind: 'compound'
  readonly head: string
  readonly body: Statement[]
  /** What follows the block, as in `do { … } while (x);`. */
  readonly tail: string
}

export interface Branch {
  readonly condition: string
  readonly body: Statement[]
  readonly at: Position
}

export interface Chain extends Node {
  readonly kind: 'if'
  /** Last first, since a chain is built from its end. */
  readonly branches: Branch[]
  readonly otherwise: Statement[]
}

export type Statement = Simple | Compound | Chain

export function simple(text: string, at: Position, exits = Exit.Next): Simple {
  return { kind: 'simple', text, update: undefined, exits, at }
}

export function update(text: string, source: Instruction, at = source.at): Simple {
  return { kind: 'simple', text, update: source, exits: Exit.Next, at }
}

export function compound(head: string, body: Statement[], at: Position, exits = exitsOf(body), tail = ''): Compound {
  return { kind: 'compound', head, body, tail, exits, at }
}

/** It takes over a chain that is all of `otherwise`. */
export function ifElse(branch: Branch, otherwise: Statement[] = []): Chain {
  const { at, body } = branch
  const exits = exitsOf(body) | exitsOf(otherwise)
  const rest = otherwise.length === 1 ? otherwise[0] : undefined
  if (rest?.kind !== 'if') return { kind: 'if', branches: [branch], otherwise, exits, at }
  rest.branches.push(branch)
  return { kind: 'if', branches: rest.branches, otherwise: rest.otherwise, exits, at }
}

export function breakIf(condition: string, at: Position): Chain {
  return ifElse({ condition, body: [simple('break', at, Exit.Break)], at })
}

export function exitsOf(block: Statement[]): Exit {
  let exits = Exit.Next
  for (const statement of block) {
    if ((exits & Exit.Next) === 0) break
    exits = (exits & ~Exit.Next) | statement.exits
  }
  return exits
}

/**
 * Browsers count each `else if` as a level of nesting, so a long chain is cut into short ones that stand side by side.
 * The variable `flag`, false at first, says that no branch was taken so far.
 */
export function cutChain({ branches, otherwise, at }: Chain, length: number, flag: string): Statement[] {
  const ordered = branches.toReversed()
  const statements: Statement[] = []
  for (let start = 0; start < ordered.length; start += length) {
    let piece: Statement[] = start + length < ordered.length ? [simple(`${flag} = true`, at)] : otherwise
    for (const branch of ordered.slice(start, start + length).reverse()) piece = [ifElse(branch, piece)]
    if (start === 0) statements.push(piece[0])
    else statements.push(ifElse({ condition: flag, body: [simple(`${flag} = false`, at), piece[0]], at }))
  }
  return statements
}
