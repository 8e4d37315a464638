export { derivesAfterDiscard } from '../../passes/derivatives-after-discard.ts'
