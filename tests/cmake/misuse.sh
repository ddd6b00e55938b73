#!/usr/bin/env bash
# A wrong call of layoutc_add_library fails at configure time, and says what is wrong.
# shellcheck source=tests/cmake/consumer.sh
source "$ROOT/tests/cmake/consumer.sh"

# refuses ARGUMENTS MESSAGE
refuses() {
    write_project <<EOF
find_package(layoutc REQUIRED)
layoutc_add_library(game_layout $1)
EOF
    exits 1 configure
    has "$ERR" "$2"
}

install_package
write_schema game 3
mkdir empty

usage='Write layoutc_add_library(game_layout SCHEMA file'
refuses '' "$usage"
refuses 'SCHEMA game.yaml TARGET c' "$usage"
refuses 'SCHEMA game.yaml COMMITTED' "$usage"
refuses 'SCHEMA game.yaml TARGETS cobol' 'no built-in target'
refuses 'SCHEMA game.yaml TARGETS c++' 'no built-in target'
refuses 'SCHEMA game.yaml TEMPLATES empty' 'There are no templates'
for folder in /usr/include ../up a/../.. C:/include; do
    refuses "SCHEMA game.yaml INCLUDE_PREFIX $folder" 'INCLUDE_PREFIX cannot be'
done
