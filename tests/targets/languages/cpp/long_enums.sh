#!/usr/bin/env bash
# long_enums.sh COMPILER: an enum whose names are in a table allows and names exactly its members.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
# shellcheck source=tests/targets/languages/cpp/strict.sh
source "$HERE/strict.sh"
need "$1"

# members FIRST STEP COUNT: each is named after its position.
members() {
    local i
    for ((i = 0; i < $3; i++)); do
        printf 'm%d: %d, ' "$i" $(($1 + i * $2))
    done
}

cat >long.yaml <<END
layoutc: 1
prefix: t_
types:
  Dense: {enum: {$(members 5 1 300)}}
  Also: {type: Dense}
records:
  Bag:
    fields:
      - {name: dense, type: Also}
      - {name: sparse, enum: {$(members -400 3 257)}}
END
layoutc generate long.yaml -o . --target cpp
has long.hpp layoutc_members_of_Dense
has long.hpp layoutc_members_of_Bag_sparse

cat >main.cpp <<'END'
#include "long.hpp"

static_assert(name_of(t::Dense::m299) == "m299" && name_of(t::Bag_sparse::m7) == "m7");
static_assert(name_of(t::Dense{4}).empty() && name_of(t::Bag_sparse{-399}).empty());

static std::string expected(int value, int first, int step, int count)
{
    const int position = (value - first) / step;
    const bool is_member = value >= first && (value - first) % step == 0 && position < count;
    return is_member ? "m" + std::to_string(position) : "";
}

int main()
{
    t::Bag bag;
    for (int value = -1000; value < 1000; ++value) {
        const auto dense = static_cast<t::Dense>(value);
        const auto sparse = static_cast<t::Bag_sparse>(value);
        if (name_of(dense) != expected(value, 5, 1, 300) ||
            name_of(sparse) != expected(value, -400, 3, 257) ||
            bag.set_sparse(sparse) == expected(value, -400, 3, 257).empty()) {
            return 1;
        }
    }
}
END
"$1" "${STRICT_CPP[@]}" "${SANITIZE[@]}" main.cpp -o main
./main
