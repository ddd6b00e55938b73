# Turns the record tables of the Ryzom data's README into EQUAL(macro, value) lines.
BEGIN { FS = " *\\| *" }

# "entity row" and "ENTITY_ROW" both give "EntityRow".
function pascal(text,    words, count, i, name) {
    count = split(tolower(text), words, /[ _]/)
    for (i = 1; i <= count; i++) name = name toupper(substr(words[i], 1, 1)) substr(words[i], 2)
    return name
}

function equal(suffix, value) { printf "EQUAL(ry_%s_%s, %d);\n", record, suffix, value }

function field(name, bits) {
    equal(name "_SHIFT", shift)
    equal(name "_BITS", bits)
    shift += bits
}

# "Sex:1 Model:8(93) Target1:3 ... Target8:3 (eight fields)"
function stored_record(    items, count, i, parts, stem, number) {
    record = $2
    count = split($3, items, " ")
    for (i = 1; i <= count; i++) {
        if (items[i] == "...") {
            split(items[i + 1], parts, ":")
            stem = parts[1]
            sub(/[0-9]+$/, "", stem)
            for (number = 2; stem number != parts[1]; number++) field(stem number, parts[2])
        } else if (items[i] ~ /:/) {
            split(items[i], parts, /[:(]/)
            field(parts[1], parts[2])
        }
    }
    equal("BITS", 64)
    equal("USED_BITS", $4)
}

# The table counts the two flags in the lowest bits of z as part of it.
function flagged_z(bits) {
    field("Relative", 1)
    field("Interior", 1)
    field("Z", bits - 2)
}

# "aura 5, link 5", "one bit each: a, b; 1 spare", "flags, one bit each: a, b" or "a float32"
function inner_layout(    list, items, count, i, name) {
    record = pascal($2)
    list = $3
    gsub(/^.*: |;.*$/, "", list)
    count = split(list, items, ", ")
    for (i = 1; i <= count; i++) {
        name = items[i]
        sub(/ [0-9]+$/, "", name)
        if ($3 ~ /^flags/) equal("Flags_" pascal(name), 2 ^ shift++)
        else if ($3 ~ /^one bit/) field(pascal(name), 1)
        else if ($3 == "a float32") field("Theta", 32)
        else if (record name == "Positionz") flagged_z(substr(items[i], 3))
        else field(pascal(name), substr(items[i], length(name) + 2))
    }
    equal("USED_BITS", shift)
}

!/^\|/ { table = "" }
{ shift = 0 }
/^\|---/ { next }
table == "Record" { stored_record() }
table == "Property" { inner_layout() }
$3 == "Fields" { table = $2 }
