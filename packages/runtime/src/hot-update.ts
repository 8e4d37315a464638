/**
 * In a development server, the shaders and passes that were built for an engine say when an edit has replaced them. The
 * text of their modules does the other half.
 */

export interface Follower {
  followEdit(): void
}

interface Replaceable {
  replacedBy?: Replaceable
  followers?: Set<WeakRef<Follower>>
}

/** Whoever imported a shader before an edit still holds the old one. */
export function latest<T extends object>(part: T): T {
  let current: Replaceable = part
  while (current.replacedBy !== undefined) current = current.replacedBy
  return current as T
}

/** Tells the follower of the next edit to any of the parts, once. It does not keep the follower alive. */
export function followEdits(parts: readonly object[], follower: WeakRef<Follower>): void {
  for (const part of parts) latest<Replaceable>(part).followers?.add(follower)
}
