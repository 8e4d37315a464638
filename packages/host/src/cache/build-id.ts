/** The build replaces this text with a hash of the package's code, so that no entry outlives its compiler. */
export const BUILD_ID: string = 'unplugin-hlsl-build-id-placeholder'
