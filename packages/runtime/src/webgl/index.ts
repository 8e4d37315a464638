export { createPacker, type Packer } from '../pack.ts'
export type { Program } from '../program.ts'
export type { Shader, Values } from '../shader-types.ts'
export { createProgram, type ProgramOptions, type Target, type WebglProgram } from './program.ts'
