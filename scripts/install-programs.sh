#!/bin/sh
# Installs the system programs that the tests and the conformance suites use, on Debian or Ubuntu.
# Debian 12's glslang and SPIRV-Tools are too old, and Dawn rejects its lavapipe, so those come from conda-forge,
# into .tools, as does Deno, whose WebGPU is Firefox's. The tests look there by themselves; for other commands, put .tools/bin on PATH.
set -eu
cd "$(dirname "$0")/.."

debian_packages="g++ make libvulkan-dev mesa-vulkan-drivers chromium"
conda_packages="glslang spirv-tools mesa-lavapipe deno"

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

for package in $debian_packages; do
  if ! dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null | grep -q 'ok installed'; then
    as_root apt-get update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $debian_packages
    break
  fi
done

# conda_prefix FOLDER PACKAGE...
conda_prefix() {
  prefix=$PWD/$1
  shift
  for package in "$@"; do
    ls "$prefix/conda-meta/${package%%=*}"-[0-9]*.json >/dev/null 2>&1 && continue
    if ! command -v micromamba >/dev/null; then
      echo "Install micromamba and run this again: it fetches $* from conda-forge." >&2
      exit 1
    fi
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
    return
  done
}

conda_prefix .tools $conda_packages
# Apart, so that .tools/bin on PATH does not replace the system's Node, and their libraries need not agree.
conda_prefix .tools/node24 nodejs=24
conda_prefix .tools/bun bun
conda_prefix .tools/nvim nvim
