/** Holds a module to the versions and the extensions that the options allow. */
import { MINOR_OF_VULKAN, requestedMinor, type SpirvOptions } from '../../api/spirv-options.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import { WHOLE_FILE } from '../../diagnostics/span.ts'
import { hasRelaxedVectors } from './block-layout.ts'
import type { Survey } from './survey.ts'
import type { Writer } from './writer.ts'

/** With VK_KHR_spirv_1_4. */
const HIGHEST_MINOR_OF_VULKAN = { ...MINOR_OF_VULKAN, '1.1': 4 }

/** The minor version to write. */
export function chooseVersion(survey: Survey, options: SpirvOptions, reporter: Reporter): number {
  const { vulkanVersion } = options
  const minor = requestedMinor(options) ?? survey.minor
  if (vulkanVersion !== undefined && minor > HIGHEST_MINOR_OF_VULKAN[vulkanVersion]) {
    const highest = HIGHEST_MINOR_OF_VULKAN[vulkanVersion]
    reporter.fail(
      'spirv-version',
      `Vulkan ${vulkanVersion} takes SPIR-V up to 1.${highest}, not 1.${minor}`,
      WHOLE_FILE,
    )
  }
  if (minor >= survey.minor) return minor
  const advice = `raise '${options.spirvVersion === undefined ? 'vulkanVersion' : 'spirvVersion'}' or leave it out`
  const message = `${survey.reason} needs SPIR-V 1.${survey.minor}, but the target is 1.${minor}; ${advice}`
  return reporter.fail('spirv-version', message, survey.at)
}

export function isExtensionAllowed({ spirvExtensions: allowed }: SpirvOptions, name: string): boolean {
  return allowed === undefined || allowed.includes(name) || (allowed.includes('KHR') && name.startsWith('SPV_KHR_'))
}

/** For a module that has been written. */
export function checkTarget(writer: Writer): void {
  const { options, reporter } = writer
  for (const name of writer.features.extensions) {
    if (isExtensionAllowed(options, name)) continue
    const message = `the shader needs the extension ${name}, which 'spirvExtensions' (-fspv-extension) does not list`
    reporter.fail('spirv-version', message, writer.module.entry.at)
  }
  // Whoever asks for one of these layouts has the device feature that it needs, on any version of Vulkan.
  if (options.vulkanVersion !== '1.0' || options.layout === 'scalar' || options.layout === 'directx') return
  for (const resource of writer.resources.keys()) {
    if (resource.type.kind !== 'buffer' || !hasRelaxedVectors(resource)) continue
    const message =
      `the offsets in '${resource.name}' need Vulkan 1.1. Align its vectors to their size, or use the layout 'gl'; ` +
      'for a device with VK_KHR_relaxed_block_layout, make the target SPIR-V 1.0 and name no Vulkan'
    reporter.fail('spirv-version', message, resource.at)
  }
}
