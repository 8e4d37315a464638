const ABSOLUTE_PATH = /^([\\/]|[a-z][\w+.-]*:)/i
const SEPARATORS = /[\\/]+/

export function folderOf(fileName: string): string {
  return fileName.split(SEPARATORS).slice(0, -1).join('/')
}

/** A file's name from `base`, so that no output tells where the project lies. */
export function relativeName(name: string, base: string): string {
  if (!ABSOLUTE_PATH.test(name)) return name
  const parts = name.split(SEPARATORS)
  const folder = base.split(SEPARATORS)
  let shared = 0
  while (shared < folder.length && folder[shared] === parts[shared]) shared++
  // A way through the root would spell the absolute path.
  if (shared <= 1) return parts.at(-1)!
  return '../'.repeat(folder.length - shared) + parts.slice(shared).join('/')
}
