// Prints the nanoseconds of each operation on a schema of shapes.sh.
const { Entity1, PROPERTIES, Reader, Writer, readUpdate, updateBits, writeUpdate } = require("./game.js");

const BATCH = 100;

function nanoseconds(operation, calls = BATCH) {
  let best = Infinity;
  const end = performance.now() + 200;
  for (let round = 0; round < 2000 || performance.now() < end; round++) {
    const start = performance.now();
    for (let i = 0; i < calls; i++) globalThis.result = operation();
    best = Math.min(best, performance.now() - start);
  }
  return (best * 1e6) / calls;
}

function codec(update) {
  const count = Math.ceil(1000 / updateBits(update));

  function write() {
    const writer = new Writer(Math.ceil((count * updateBits(update)) / 8));
    for (let i = 0; i < count; i++) writeUpdate(writer, update);
    return writer.finish();
  }

  function read() {
    const reader = new Reader(packet);
    for (let i = 0; i < count; i++) globalThis.result = readUpdate(reader);
  }

  const packet = write();
  return [write, read].map((operation) => nanoseconds(operation, 1) / count);
}

function access() {
  record.mana = 1;
  return record.mana;
}

const record = new Entity1();
const bytes = record.toBytes();
const keys = PROPERTIES.map((property) => property.text);
const times = [
  nanoseconds(access),
  nanoseconds(() => Entity1.fromBytes(bytes)),
  nanoseconds(() => record.toString()),
  ...codec({ P0: 5 }),
  ...codec(Object.fromEntries(keys.map((key) => [key, 5]))),
];
console.log(times.map(Math.round).join(" "));
