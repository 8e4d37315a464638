export type SpirvVersion = '1.0' | '1.1' | '1.2' | '1.3' | '1.4' | '1.5' | '1.6'
export type VulkanVersion = '1.0' | '1.1' | '1.2' | '1.3' | '1.4'

/** The options that change only the SPIR-V. */
export interface SpirvOptions {
  /** Else the highest that `vulkanVersion` takes, else the lowest that the shader needs. */
  spirvVersion?: SpirvVersion
  /** Refuse what this version of Vulkan does not take. */
  vulkanVersion?: VulkanVersion
  /** The only extensions that the module may declare. `KHR` stands for all of Khronos's. */
  spirvExtensions?: readonly string[]
  /** The entry point's name in the module. Else its function's. */
  entryPointName?: string
  /** Write one module with every entry point of the file, and give it to each. */
  library?: boolean
  /** Put the names of the files, their text and line numbers in the module; or only the first one or two of those. */
  debugInfo?: boolean | 'file' | 'source'
  /** Decorate with semantics, HLSL types and the counter of each buffer, for tools that reflect on the module. */
  reflectDecorations?: boolean
  /** Keep the variables of unused resources in the module. */
  preserveBindings?: boolean
  /** Ask the device to keep signed zeros, infinities and NaNs. */
  ieeeStrict?: boolean
  /** Ask the device to keep 32-bit denormals, or to make them zero. */
  denormals?: 'preserve' | 'flush'
  maximalReconvergence?: boolean
}

/** The minor version of SPIR-V that each Vulkan takes. */
export const MINOR_OF_VULKAN: Record<VulkanVersion, number> = { '1.0': 0, '1.1': 3, '1.2': 5, '1.3': 6, '1.4': 6 }

export function requestedMinor({ spirvVersion, vulkanVersion }: SpirvOptions): number | undefined {
  return spirvVersion === undefined ? vulkanVersion && MINOR_OF_VULKAN[vulkanVersion] : Number(spirvVersion[2])
}
