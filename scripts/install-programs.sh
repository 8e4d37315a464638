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

for package in $conda_packages; do
  if ! ls .tools/conda-meta/"$package"-[0-9]*.json >/dev/null 2>&1; then
    if ! command -v micromamba >/dev/null; then
      echo "Install micromamba and run this again: it fetches $conda_packages from conda-forge." >&2
      exit 1
    fi
    micromamba create --yes --quiet --prefix "$PWD/.tools" --override-channels --channel conda-forge $conda_packages
    break
  fi
done
