export { isUniformParameter } from '../../../hlsl/types/parameters.ts'
export { chooseEntryPoint, couldBeEntryPoint, type EntryPoint, listEntryPoints, mayBeChosen } from './entry-points.ts'
export { planStage } from './plan-stage.ts'
