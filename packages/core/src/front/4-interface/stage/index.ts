export { isUniformParameter } from '../../../hlsl/types/parameters.ts'
export { chooseEntryPoint, couldBeEntryPoint, type EntryPoint, listEntryPoints } from './entry-points.ts'
export { planStage } from './plan-stage.ts'
