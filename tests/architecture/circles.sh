#!/usr/bin/env bash
# circles.sh FOLDER OBJECTS: no files under generator/FOLDER depend on each other in a circle, by
# the symbols that they use or the headers that they include. OBJECTS is the CMake list of the
# object files of layoutc_core.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
need nm tsort

folder=$1
IFS=';' read -ra objects <<<"$2"

for object in "${objects[@]}"; do
    if [[ $object =~ /layoutc_core\.dir/(\./)?($folder/.*\.c)\.o$ ]]; then
        nm -gP "$object" | sed "s|^|${BASH_REMATCH[2]} |"
    fi
done >symbols
[[ -s symbols ]] || fail "layoutc_core has no objects from $folder/"

# Each line of `uses` names a file, and then one that it depends on.
awk 'NR == FNR { if ($3 != "U") home[$2] = $1; next }
     $3 == "U" && $2 in home { print $1, home[$2] }' symbols symbols >uses
(cd "$ROOT/generator" && grep -r --include='*.[ch]' '^#include' "$folder") |
    sed -nE "s|^(.*):#include \"($folder/[^\"]*)\".*|\1 \2|p" >>uses

sort -u uses | tsort >order || fail "the files of $folder/ that are listed above form a circle"
