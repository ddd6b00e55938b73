#!/usr/bin/env bash
# A schema named like a system header does not hide that header.
# shellcheck source=tests/cmake/consumer.sh
source "$ROOT/tests/cmake/consumer.sh"

names=(features time limits stdint string)

install_package
write_project <<EOF
enable_language(CXX)
find_package(layoutc REQUIRED)
add_executable(server main.c other.cpp)
foreach(stem IN ITEMS ${names[*]})
  layoutc_add_library(\${stem}_layout SCHEMA \${stem}.yaml \${MORE})
  target_link_libraries(server PRIVATE \${stem}_layout)
endforeach()
EOF
for name in "${names[@]}"; do
    write_schema "$name" ${#name}
    echo "#include \"$name.h\""
done >layouts.h
cat >main.c <<'EOF'
#include "layouts.h"
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
int main(void)
{
    struct tm date = {.tm_mday = CHAR_BIT};
    return printf("%d %d %d %d", date.tm_mday, (int)strlen("ab"), (int)time_Look_level_BITS,
                  (int)(features_Look_level_BITS + limits_Look_level_BITS + stdint_Look_level_BITS +
                        string_Look_level_BITS)) < 0;
}
EOF
printf '#include %s\n' '<ctime>' '<string>' '"layouts.h"' >other.cpp
echo 'time_Look look;' >>other.cpp

exits 0 configure
build
prints '8 2 4 26' server

echo "A compiler with no search path for quoted names gets the cause and a cure that works."
sed -i 's/^find_package.*/&\nset(MSVC TRUE)/' CMakeLists.txt
exits 1 configure
tr -s ' \n' ' ' <"$ERR" >unwrapped
has unwrapped "would hide the system's <features.h>"
has unwrapped 'INCLUDE_PREFIX layouts'
exits 0 configure '-DMORE=INCLUDE_PREFIX;layouts'
sed -i 's|"|"layouts/|' layouts.h
build
prints '8 2 4 26' server
