import { knownValue } from './expressions/constants.ts'
import type { Statement } from './tree.ts'

/** The ways in which control can leave a statement, apart from leaving the function, as bits. */
enum Exit {
  None = 0,
  Next = 1,
  Break = 2,
  Continue = 4,
}

export function canRunOffEnd(statements: Statement[]): boolean {
  if (statements.at(-1)?.kind === 'return') return false
  return (exitsOfList(statements) & Exit.Next) !== 0
}

function exitsOf(statement: Statement): Exit {
  switch (statement.kind) {
    case 'block':
      return exitsOfList(statement.statements)
    case 'if':
      return (
        exitsOf(statement.whenTrue) | (statement.whenFalse === undefined ? Exit.Next : exitsOf(statement.whenFalse))
      )
    case 'loop': {
      const exits = exitsOf(statement.body)
      const { condition } = statement
      const isEndless = condition === undefined || knownValue(condition) === 1
      const reachesTest = statement.testsFirst || (exits & (Exit.Next | Exit.Continue)) !== 0
      return exits & Exit.Break || (reachesTest && !isEndless) ? Exit.Next : Exit.None
    }
    case 'switch': {
      let exits = statement.cases.some(({ isDefault }) => isDefault) ? Exit.None : Exit.Next
      statement.cases.forEach(({ statements }, i) => {
        const own = exitsOfList(statements)
        const leaves = own & Exit.Break || (own & Exit.Next && i === statement.cases.length - 1)
        exits |= (own & Exit.Continue) | (leaves ? Exit.Next : Exit.None)
      })
      return exits
    }
    case 'break':
      return Exit.Break
    case 'continue':
      return Exit.Continue
    case 'return':
    case 'discard':
      return Exit.None
    default:
      return Exit.Next
  }
}

function exitsOfList(statements: Statement[]): Exit {
  let exits = Exit.Next
  for (let i = 0; i < statements.length && exits & Exit.Next; i++) exits = (exits & ~Exit.Next) | exitsOf(statements[i])
  return exits
}
