// Times each rival in turn, round after round, and keeps its best. Each has a loop of its own, so
// that the engine compiles it for that rival alone. All must give the same result.
import * as hand from "./by_hand";
import * as game from "./game";
import type * as Peers from "./peers";

declare function require(name: "./peers"): typeof Peers;
declare const console: { log(line: string): void };
declare const process: { argv: string[]; hrtime: { bigint(): bigint } };

const COUNT = 1000;
const PASSES = 40;
const ROOM = 24 * COUNT;

type Run = () => number | Uint8Array;

function loadPeers(): typeof Peers | undefined {
  try {
    return require("./peers");
  } catch (error) {
    if ((error as { code?: string }).code !== "MODULE_NOT_FOUND") throw error;
    console.log("SKIPPED: the libraries, because NODE_PATH lacks bit-buffer or binary-parser");
    return undefined;
  }
}

function compare(job: string, rivals: Record<string, Run | undefined>): void {
  const runs = Object.entries(rivals).flatMap(([name, run]) => (run ? [{ name, run, best: Infinity }] : []));
  if (new Set(runs.map(({ run }) => String(run()))).size !== 1) throw new Error(`${job}: the results differ`);
  for (let round = 0; round < 5 * Number(process.argv[2]); round++) {
    for (const rival of runs) {
      const start = process.hrtime.bigint();
      for (let pass = 0; pass < PASSES; pass++) rival.run();
      rival.best = Math.min(rival.best, Number(process.hrtime.bigint() - start) / PASSES / COUNT);
    }
  }
  for (const { name, best } of runs) {
    const ratio = (best / runs[0].best).toFixed(2);
    console.log(`${job.padEnd(14)}${name.padEnd(15)}${best.toFixed(1).padStart(7)} ns  ${ratio} times layoutc's`);
  }
}

let seed = 7;
function random(limit: number): number {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function weigh(update: game.Update): number {
  const { POSITION = 0, HEADING = 0, HEALTH = 0, SHEET = 0, SHEET_alias = 0, TARGETS } = update;
  return POSITION ^ HEADING ^ HEALTH ^ SHEET ^ SHEET_alias ^ (TARGETS?.length ? TARGETS[TARGETS.length - 1] : 0);
}

const peers = loadPeers();
const rows = Array.from({ length: COUNT }, () => Uint8Array.from({ length: 8 }, (_, at) => random(at ? 256 : 60)));
const looks = rows.map((row) => game.Look.fromBytes(row));
const handLooks = rows.map((row) => hand.Look.fromBytes(row));
const views = peers && rows.map((row) => peers.openView(row.slice()));
const updates = rows.map((): game.Update => {
  const hasSheet = random(4) === 0;
  return {
    POSITION: random(4) ? random(2 ** 24) * 2 ** 24 + random(2 ** 24) : undefined,
    HEADING: random(2) ? random(256) : undefined,
    HEALTH: random(3) ? undefined : random(128),
    SHEET: hasSheet ? random(2 ** 20) : undefined,
    SHEET_alias: hasSheet && random(2) ? random(2 ** 12) : undefined,
    TARGETS: random(6) ? undefined : Array.from({ length: random(9) }, () => random(256)),
  };
});

compare("get and set", {
  layoutc() {
    let sum = 0;
    for (let index = 0; index < COUNT; index++) {
      const look = looks[index];
      look.weapon = index;
      look.name = look.level + index;
      sum ^= look.stance + look.weapon + look.armour + look.name;
    }
    return sum;
  },
  "by hand"() {
    let sum = 0;
    for (let index = 0; index < COUNT; index++) {
      const look = handLooks[index];
      look.weapon = index;
      look.name = look.level + index;
      sum ^= look.stance + look.weapon + look.armour + look.name;
    }
    return sum;
  },
  "bit-buffer": views && (() => {
    let sum = 0;
    for (let index = 0; index < COUNT; index++) {
      const view = views[index];
      view.setBits(2, index, 10);
      view.setBits(24, view.getBits(53, 11) + index, 20);
      sum ^= view.getBits(0, 2) + view.getBits(2, 10) + view.getBits(12, 9) + view.getBits(24, 20);
    }
    return sum;
  }),
});

compare("from bytes", {
  layoutc() {
    let sum = 0;
    for (let index = 0; index < COUNT; index++) {
      const { stance, weapon, armour, colour, name, hat, level } = game.Look.fromBytes(rows[index]);
      sum ^= stance + weapon + armour + colour + name + hat + level;
    }
    return sum;
  },
  "by hand"() {
    let sum = 0;
    for (let index = 0; index < COUNT; index++) {
      const { stance, weapon, armour, colour, name, hat, level } = hand.Look.fromBytes(rows[index]);
      sum ^= stance + weapon + armour + colour + name + hat + level;
    }
    return sum;
  },
  "binary-parser": peers && (() => {
    let sum = 0;
    for (let index = 0; index < COUNT; index++) {
      const { stance, weapon, armour, colour, name, hat, level } = peers.lookParser.parse(rows[index]);
      sum ^= stance + weapon + armour + colour + name + hat + level;
    }
    return sum;
  }),
});

function writePacket(): Uint8Array {
  const writer = new game.Writer(ROOM);
  for (let index = 0; index < COUNT; index++) game.writeUpdate(writer, updates[index]);
  return writer.finish();
}

// binary-parser cannot write, nor read a field whose place depends on an earlier bit.
compare("write update", {
  layoutc: writePacket,
  "by hand"() {
    const writer = new hand.Writer(ROOM);
    for (let index = 0; index < COUNT; index++) writer.write(updates[index]);
    return writer.finish();
  },
  "bit-buffer": peers && (() => {
    const bytes = new Uint8Array(ROOM);
    const stream = peers.openStream(bytes);
    for (let index = 0; index < COUNT; index++) peers.write(stream, updates[index]);
    return bytes.slice(0, Math.ceil(stream.index / 8));
  }),
});

const packet = writePacket();

compare("read update", {
  layoutc() {
    const reader = new game.Reader(packet);
    let sum = 0;
    for (let index = 0; index < COUNT; index++) sum ^= weigh(game.readUpdate(reader));
    return sum;
  },
  "by hand"() {
    const reader = new hand.Reader(packet);
    let sum = 0;
    for (let index = 0; index < COUNT; index++) sum ^= weigh(reader.read());
    return sum;
  },
  "bit-buffer": peers && (() => {
    const stream = peers.openStream(packet);
    let sum = 0;
    for (let index = 0; index < COUNT; index++) sum ^= weigh(peers.read(stream));
    return sum;
  }),
});
