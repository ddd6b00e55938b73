"use strict";
const assert = require("node:assert/strict");
const { Badge, Look, PROPERTIES, Reader, Writer, WriterFullError, readUpdate, writeUpdate } = require("./habits");
const { sendTwice } = require("./habits_types");

const look = new Look();
look.hat = 99;
look.colours = [1, 2, 3];
look.id = 2 ** 40 - 1;

for (const odd of [1.5, -1, NaN, Infinity, 2 ** 53, "1", null, 1n]) {
  assert.throws(() => (look.hat = odd));
  assert.throws(() => (look.id = odd));
  assert.throws(() => (look.seen = odd));
  assert.throws(() => (look.colours = [7, 7, odd]));
  assert.throws(() => look.get_colours(odd));
  const writer = new Writer(32);
  assert.throws(() => writeUpdate(writer, { SPOT: odd }));
  assert.throws(() => writeUpdate(writer, { SPOT: 1, HEALTH: odd }));
  assert.equal(writer.bits, 0);
}
assert.throws(() => (look.colours = [7, 7]), RangeError);
assert.throws(() => (look.colours[0] = 7), TypeError);
assert.equal(String(look), "hat=99 colours=[1,2,3] seen=false id=1099511627775");

const copy = look.clone();
copy.set_colours(0, 7);
assert.ok(!copy.equals(look));

const writer = new Writer(8);
writeUpdate(writer, { LOOK: look.toValue() });
assert.throws(() => writeUpdate(writer, { HEALTH: 1 }), WriterFullError);
assert.ok(Look.fromValue(readUpdate(new Reader(writer.finish())).LOOK).equals(look));
assert.throws(() => Look.fromValue(100), RangeError);
assert.equal(PROPERTIES[0].text, 'é😀"\\\n');

const spare = 1n << 60n;
const got = sendTwice(Badge.fromValue(spare | 99n));
assert.equal(got.BADGE, 99);
assert.equal(got.WIDE_BADGE, spare | 99n);
for (const refused of [-1n, 1n << 64n, spare | 100n]) {
  assert.throws(() => writeUpdate(new Writer(16), { BADGE: refused }), RangeError);
}
