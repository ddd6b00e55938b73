# shellcheck shell=bash
# Sourced by the tests that build the generator for another system.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

# cross_build CMAKE_OPTION...: into build/, unoptimised for speed, with warnings as errors.
cross_build() {
    local yaml=${LAYOUTC_YAML_SOURCE_DIR:-$ROOT/build/libyaml}
    [[ -d $yaml ]] || skip "libyaml's source is not in $yaml, where .ci/run puts it"
    exits 0 cmake -S "$ROOT" -B build -G Ninja -DCMAKE_BUILD_TYPE=None -DLAYOUTC_WERROR=ON \
        "-DLAYOUTC_YAML_SOURCE_DIR=$yaml" "$@"
    exits 0 cmake --build build
}
