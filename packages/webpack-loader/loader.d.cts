/** The loader for webpack 4, webpack 5 and Rspack. Its options are `Options` of `unplugin-hlsl/webpack`. */
declare function loader(contents: Uint8Array): string | Uint8Array

export = loader
