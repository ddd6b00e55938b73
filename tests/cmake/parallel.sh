#!/usr/bin/env bash
# Several schemas, each used from several other folders, in a parallel build.
# shellcheck source=tests/cmake/consumer.sh
source "$ROOT/tests/cmake/consumer.sh"

# generated_once LIBRARY
generated_once() {
    [[ $(grep -c "Generating $1 " "$OUT") == 1 ]] || fail "$1 was not generated exactly once"
}

install_package
write_project <<'EOF'
add_subdirectory(game_1)
add_subdirectory(chat_1)
add_subdirectory(schemas)
add_subdirectory(game_2)
add_subdirectory(chat_2)
EOF
mkdir schemas
(cd schemas && write_schema game 3 && write_schema chat 5)
cat >schemas/CMakeLists.txt <<'EOF'
foreach(stem IN ITEMS game chat)
  find_package(layoutc REQUIRED)
  layoutc_add_library(${stem}_layout SCHEMA ${stem}.yaml)
endforeach()
EOF
for user in {game,chat}_{1,2}; do
    mkdir "$user"
    (cd "$user" && write_main "${user%_*}")
    cat >"$user/CMakeLists.txt" <<EOF
add_executable($user main.c)
target_link_libraries($user PRIVATE ${user%_*}_layout)
EOF
done

exits 0 configure
build
generated_once game_layout
generated_once chat_layout
for n in 1 2; do
    prints 3 "game_$n/game_$n"
    prints 5 "chat_$n/chat_$n"
done
build_does_nothing

echo "An edit to one schema rebuilds all of its users, and no others."
(cd schemas && write_schema game 4)
build
generated_once game_layout
[[ $TOOL != ninja ]] || lacks "$OUT" 'Generating chat_layout'
lacks "$OUT" 'Building C object chat'
prints 4 game_1/game_1
prints 4 game_2/game_2
