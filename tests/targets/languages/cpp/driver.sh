# shellcheck shell=bash
# The driver of target `cpp`. GCC builds it, and Clang must take it without a warning too.
# shellcheck source=tests/targets/languages/cpp/strict.sh
source "$DRIVER/strict.sh"

need_tools() { need g++ clang++; }

build_driver() {
    layoutc generate layout.yaml -o . --target cpp --templates "$DRIVER/templates"
    clang++ "${STRICT_CPP[@]}" -fsyntax-only -x c++ - <<<'#include "layout.hpp"'
    g++ "${STRICT_CPP[@]}" -I "$DRIVER" driver.cpp -o driver
}

run_driver() { ./driver; }
