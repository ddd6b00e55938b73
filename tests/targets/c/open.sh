#!/usr/bin/env bash
# Open enums and flags, where the random schemas do not reach: lookups, 64 bits, reports and plans.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
# shellcheck source=tests/support/platform.sh
source "$ROOT/tests/support/platform.sh"
use_platform gcc

cat >open.yaml <<'END'
layoutc: 1
prefix: t_
types:
  Emote: {enum: {wave: 1, bow: 2}, bits: 4, open: true}
records:
  R:
    fields:
      - {name: emote, type: Emote}
      - {name: idle, type: Emote, default: 15}
      - {name: status, flags: [ill, hidden], bits: 8, open: true, default: [hidden, 64]}
  Wide: {fields: [{name: id, enum: [none], bits: 64, open: true}]}
lookups:
  R:
    inputs: [{name: wish, bits: 8}]
    fields: {emote: $wish, idle: 9}
END
layoutc generate open.yaml -o . --target c --target docs
cat >main.c <<'END'
#include "open.h"
#include "support/test.h"

int main(void)
{
    char text[64];
    t_R r = t_R_default();
    t_R_format(&r, text, sizeof text);
    CHECK_TEXT(text, "emote=wave idle=15 status=hidden|64");
    CHECK(t_Emote_name(15) == NULL);
    CHECK(t_R_lookup_emote(15, &r).status == t_LOOKUP_OK);
    CHECK(t_R_lookup_emote(16, &r).status != t_LOOKUP_OK);
    CHECK(t_R_lookup_idle(&r).status == t_LOOKUP_OK);
    CHECK_EQUAL(r.raw, 0x429f);

    t_Wide wide = t_Wide_default();
    CHECK(t_Wide_set_id(&wide, UINT64_MAX) && t_Wide_is_valid(&wide));
    return 0;
}
END
compile -o main main.c
run ./main

has open.md ': open enum |'
exits 0 layoutc show open.yaml
has out 'one of wave, bow, or any number up to 15'
has out 'any of ill, hidden, or any number up to 255'

# A plan moves the upper bound with the width, and stops shrinking at the members.
exits 0 layoutc plan open.yaml --set R.status=512 --write
exits 0 layoutc show open.yaml
has out 'any of ill, hidden, or any number up to 511'
exits 2 layoutc plan open.yaml --set Emote=8
has err 'idle'
sed -i 's/, default: 15//; s/, idle: 9//' open.yaml
exits 0 layoutc plan open.yaml --set Emote=1 --write
has open.yaml 'bits: 2, open: true'
