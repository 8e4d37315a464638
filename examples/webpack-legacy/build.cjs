// An app would run `webpack`. This repository has both versions installed, so the script names the old one.
const webpack = require('webpack4')
const config = require('./webpack.config.cjs')

webpack(config, (error, stats) => {
  if (error) throw error
  console.log(stats.toString('minimal'))
  if (stats.hasErrors()) process.exitCode = 1
  else require('./dist/main.cjs')
})
