export * as backdrop from './backdrop.hlsl'
export * as glaze from './glaze.hlsl'
export * as mesh from './mesh.hlsl'
