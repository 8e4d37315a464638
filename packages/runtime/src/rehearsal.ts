/// <reference types="@webgpu/types" />
/** Shows WebGPU's complaints at the lines of the HLSL. */

/** The text of a module, and the place in the HLSL of each of its lines. */
export interface MappedText {
  code?: string
  places?: readonly string[]
}

/** A complaint does not say which module its line is in, but it quotes the line. One with no place is left alone. */
export function reportComplaint(message: string, texts: readonly MappedText[]): void {
  const traced = message.replace(/:(\d+):\d+/g, (position, line) => {
    const text = texts.find(({ code, places }) => places?.[line - 1] && message.includes(code!.split('\n')[line - 1]))
    return text?.places![line - 1] ?? position
  })
  if (traced !== message) console.error(traced)
}

/** `create` must repeat what was really made: catching the real error would hide it from the app's own handlers. */
export function rehearse(device: GPUDevice, texts: readonly MappedText[], create: () => unknown): void {
  device.pushErrorScope('validation')
  create()
  void device.popErrorScope().then(
    (error) => error && reportComplaint(error.message, texts),
    // The device is gone.
    () => {},
  )
}
