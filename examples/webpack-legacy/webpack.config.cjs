const path = require('node:path')

// The same configuration builds in webpack 4 and webpack 5.
module.exports = {
  mode: 'production',
  context: __dirname,
  entry: './src/index.js',
  output: { path: path.join(__dirname, 'dist'), filename: 'main.cjs' },
  module: {
    rules: [
      {
        test: /\.hlsl$/,
        loader: require.resolve('unplugin-hlsl/loader'),
        options: { wgsl: true, defines: { TAPS: 5 } },
      },
    ],
  },
}
