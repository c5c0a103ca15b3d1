# shellcheck shell=bash
# The packages that Headroom is built with, and how they are installed. Sourced by ./run and .ci/run.

has_cuda_toolkit() {
    command -v nvcc >/dev/null || [[ -x /usr/local/cuda/bin/nvcc ]]
}

BUILD_PACKAGES=(
    ninja-build qt6-base-dev qt6-charts-dev qt6-5compat-dev qt6-qpa-plugins libqt6sql6-sqlite
    libqt6opengl6-dev libgl-dev
    libcli11-dev libcsv-dev libeigen3-dev libfmt-dev libhwy-dev libtomlplusplus-dev nlohmann-json3-dev
    libmd4c-dev libmd4c-html0-dev libminizip-dev libuchardet-dev libxml2-dev zlib1g-dev
    poppler-utils tzdata # The tests read the handouts back, and cross a change to summer time.
)
if has_cuda_toolkit; then
    BUILD_PACKAGES+=(g++ libboost-context-dev) # For nvcc, and for the tests' GPU emulator.
fi

name_what_is_needed() {
    cat >&2 <<'TEXT'

Headroom needs these, with their development files. Install them with your package manager, and run this again:
  GCC 16 with OpenMP, CMake 4.4 and Ninja
  Qt 6.4: Base (Widgets, Test, and Sql with its SQLite driver), Charts and Core5Compat
  CLI11 2, fmt 9, Highway 1.0, libcsv, nlohmann-json 3.11 and toml++ 3.3
  libxml2, md4c with md4c-html, minizip, uchardet and zlib
  Poppler's utilities (pdftotext), for the tests
Later versions do too. Optional: Eigen 3, to refit the speed model; the CUDA Toolkit 12 with Boost.Context and a GCC
that it supports, to measure on an NVIDIA GPU. Where the system's GCC or CMake is too old, conda-forge has gxx and cmake.
TEXT
}

# Where there is no apt this does nothing, and a failed configure names what is needed.
install_missing() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
    local installed package missing=() as_root=()
    installed=$(dpkg-query -W -f '${db:Status-Abbrev} ${Package} ${Provides}\n' | grep '^.i' | tr -s ' ,' '\n')
    for package in "$@"; do
        grep -qxF "$package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing: ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq || echo "Some package lists could not be updated; trying with those there are."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" || {
        name_what_is_needed
        return 1
    }
}
