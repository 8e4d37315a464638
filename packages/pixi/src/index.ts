/** `unplugin-hlsl/pixi`: a pixel shader as a filter of PixiJS 8. */
export { createFilter, type HlslFilter, type HlslFilterOptions } from './filter.ts'
export type { FilterValues } from './inputs.ts'
