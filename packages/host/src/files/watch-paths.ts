/** The paths to watch. A failure has them too, since watching them is how a build recovers. */
export interface Dependencies {
  includes: string[]
  /** Links and files of settings that led to the includes. */
  signposts: string[]
  missing: string[]
}

export function isInPackage(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path)
}
