/** WGSL statements whose expressions are already text: how control leaves them, and how they are laid out. */

/** The ways out of a statement, as WGSL's behaviour analysis finds them. */
export enum Exit {
  None = 0,
  Next = 1,
  Break = 2,
  Continue = 4,
  Return = 8,
}

/** A statement such as `x = 1`, with no semicolon. */
export interface Simple {
  readonly kind: 'simple'
  readonly text: string
  readonly exits: Exit
}

/** Text around a block, such as `while x < 1 { … }`. */
export interface Clause {
  readonly head: string
  readonly body: Statement[]
}

export interface Compound extends Clause {
  readonly kind: 'compound'
  readonly exits: Exit
}

export interface Chain {
  readonly kind: 'if'
  /** Last first, since a chain is built from its end. The head of each is its condition. */
  readonly branches: Clause[]
  readonly otherwise: Statement[]
  readonly exits: Exit
}

export type Statement = Simple | Compound | Chain

export function simple(text: string, exits = Exit.Next): Simple {
  return { kind: 'simple', text, exits }
}

export function compound(head: string, body: Statement[], exits = exitsOf(body)): Compound {
  return { kind: 'compound', head, body, exits }
}

/** It takes over a chain that is all of `otherwise`. */
export function ifElse(condition: string, body: Statement[], otherwise: Statement[] = []): Chain {
  const exits = exitsOf(body) | exitsOf(otherwise)
  const branch = { head: condition, body }
  const rest = otherwise.length === 1 ? otherwise[0] : undefined
  if (rest?.kind !== 'if') return { kind: 'if', branches: [branch], otherwise, exits }
  rest.branches.push(branch)
  return { kind: 'if', branches: rest.branches, otherwise: rest.otherwise, exits }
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
 * Tint counts each `else if` as a level of nesting, so a long chain is cut into short ones that stand side by side,
 * where `flag` says that no branch was taken so far.
 */
export function cutChain({ branches, otherwise }: Chain, length: number, flag: string): Statement[] {
  const ordered = branches.toReversed()
  const statements: Statement[] = [simple(`var ${flag} = false`)]
  for (let start = 0; start < ordered.length; start += length) {
    let piece = start + length < ordered.length ? [simple(`${flag} = true`) as Statement] : otherwise
    for (const { head, body } of ordered.slice(start, start + length).reverse()) piece = [ifElse(head, body, piece)]
    statements.push(start === 0 ? piece[0] : ifElse(flag, [simple(`${flag} = false`), piece[0]]))
  }
  return statements
}

/** Appends the lines, and gives the depth of the statements as Tint counts it. */
export function layOut(block: Statement[], indent: string, lines: string[]): number {
  const inner = `${indent}  `
  let deepest = 0
  for (const statement of block) {
    let depth = 0
    if (statement.kind === 'simple') {
      lines.push(`${indent}${statement.text};`)
    } else if (statement.kind === 'compound') {
      lines.push(`${indent}${statement.head} {`)
      depth = layOut(statement.body, inner, lines) + 1
      lines.push(`${indent}}`)
    } else {
      const { branches, otherwise } = statement
      branches.toReversed().forEach(({ head, body }, i) => {
        lines.push(`${indent}${i === 0 ? '' : '} else '}if ${head} {`)
        depth = Math.max(depth, layOut(body, inner, lines) + i + 1)
      })
      if (otherwise.length > 0) lines.push(`${indent}} else {`)
      depth = Math.max(depth, layOut(otherwise, inner, lines) + branches.length)
      lines.push(`${indent}}`)
    }
    deepest = Math.max(deepest, depth + 1)
  }
  return deepest
}
