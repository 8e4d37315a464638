/** What other packages may use without loading the compiler. */
export * from './diagnostic.ts'
export type * from './effects.ts'
export type * from './glslang-options.ts'
export type * from './glsl.ts'
export type * from './options.ts'
export type * from './reflection.ts'
export type * from './result.ts'
export type * from './scanned-sources.ts'
