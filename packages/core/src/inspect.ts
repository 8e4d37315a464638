export { disassemble } from './inspect/disassemble.ts'
