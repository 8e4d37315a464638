import { LIMITS } from '../../diagnostics/limits.ts'
import type { Span } from '../../diagnostics/span.ts'
import type { Parser } from './parser.ts'

/** Extra height allowed for the nodes around the longest chain, such as its function and statement. */
const SURROUNDINGS = 32

/**
 * Refuses a tree that later steps could not walk by recursion. Chains such as `a + b + c` are read by a loop, so
 * they escape the limit on nesting. A tree is no taller than it has tokens, so nearly none needs measuring.
 */
export function limitHeight<T extends Span>(p: Parser, root: T): T {
  const room = LIMITS.chainLength + SURROUNDINGS - p.depth - p.chainDepth
  if (root.end - root.start > room && measure(p, root) > room) {
    const message = `the expression chains more than ${LIMITS.chainLength} operations, counting what encloses it; split it`
    p.reporter.fail('limit-exceeded', message, root)
  }
  return root
}

function measure(p: Parser, root: object): number {
  const heights = (p.heights ??= new Map())
  const nodes: object[] = [root]
  const depths = [0]
  let height = 0
  for (let node = nodes.pop(); node !== undefined; node = nodes.pop()) {
    const depth = depths.pop() ?? 0
    const known = heights.get(node)
    height = Math.max(height, depth + (known ?? 0))
    if (known !== undefined) continue
    for (const child of Object.values(node)) {
      if (typeof child !== 'object') continue
      nodes.push(child)
      depths.push(Array.isArray(child) ? depth : depth + 1)
    }
  }
  heights.set(root, height)
  return height
}
