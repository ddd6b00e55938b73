#!/usr/bin/env bash
# The generator compiles and links with MinGW-w64, without a warning.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
mingw=x86_64-w64-mingw32
need $mingw-gcc $mingw-dlltool

# Debian has no libyaml for MinGW, so this links against an import library for its DLL.
mkdir yaml
cp "$(sed -n 's/^LAYOUTC_YAML_INCLUDE_DIR:PATH=//p' "$BUILD/CMakeCache.txt")/yaml.h" yaml
{
    echo EXPORTS
    sed -n 's/^\(yaml_[a-z_]*\)(.*/\1/p' yaml/yaml.h
} >yaml.def
$mingw-dlltool --input-def yaml.def --dllname yaml.dll --output-lib yaml/libyaml.a

exits 0 cmake -S "$ROOT" -B build -G Ninja -DCMAKE_BUILD_TYPE=Debug -DLAYOUTC_WERROR=ON \
    -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$mingw-gcc \
    -DLAYOUTC_YAML_INCLUDE_DIR="$PWD/yaml" -DLAYOUTC_YAML_LIBRARY="$PWD/yaml/libyaml.a"
exits 0 cmake --build build
has build/layoutc.exe activeCodePage
