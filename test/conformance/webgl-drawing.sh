#!/bin/sh
# Draws the suites' GLSL with WebGL2. Nothing may differ, enough must be compared, and planted faults must be caught.
set -eu
cd "$(dirname "$0")/../.."

render() {
  log=$(node ../shared/conformance/render.mjs "$@" --side test/conformance/webgl-side.mjs --quiet) && passed=true || passed=false
  echo "$log"
  $passed
}

# How many of a verdict the last run had, over all its suites.
count() {
  echo "$log" | tail -n 1 | grep -o "[0-9]* $1" | awk '{ total += $1 } END { print total + 0 }'
}

# On lavapipe, WebGL2 has no clip distances, and explicit gradients choose other mip levels than implicit ones.
render samples drawing --only '^(?!Texture2DArray.compare)'
[ "$(count same)" -ge 70 ]

render samples drawing --mutate
[ "$(count caught)" -ge $((9 * $(count missed))) ]

export VK_ICD_FILENAMES=/usr/lib/chromium/vk_swiftshader_icd.json
render drawing --only 'Texture2DArray.compare|clip-distances'
[ "$(count same)" -eq 2 ]
