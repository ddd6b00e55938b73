#!/usr/bin/env bash
# MinGW-w64 and CPack make a .zip that needs nothing but Windows, with a usable CMake package.
# shellcheck source=tests/portable/cross.sh
source "$ROOT/tests/portable/cross.sh"
mingw=x86_64-w64-mingw32
need $mingw-gcc $mingw-objdump

cross_build -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$mingw-gcc
exits 0 cpack --config build/CPackConfig.cmake -B packages
cmake -E tar xf packages/layoutc-*.zip
mv layoutc-*/ unpacked
program=$PWD/unpacked/bin/layoutc.exe
has "$program" activeCodePage
has unpacked/share/doc/layoutc/libyaml-license.txt 'Permission is hereby granted'

imports=$($mingw-objdump -p "$program" | sed -n 's/.*DLL Name: //p' | sort -f | xargs)
[[ $imports == "KERNEL32.dll msvcrt.dll" ]] || fail "layoutc.exe imports $imports"

echo "The package finds and runs bin/layoutc.exe, for which this machine's build stands in."
cp "$LAYOUTC" "$program"
chmod +x "$program"
exits 0 cmake -S "$ROOT/examples/server" -B server -G Ninja "-DCMAKE_PREFIX_PATH=$PWD/unpacked"
exits 0 cmake --build server --verbose
has out "$program"
exits 0 server/server
