// game.yaml as a careful person would write it by hand, with the same refusals.
import type { Update } from "./game";

function check(value: number, max: number): void {
  if (!Number.isInteger(value) || value < 0 || value > max) throw new RangeError(`${value} is not allowed`);
}

export class Look {
  private high = 0;
  private low = 0;

  static fromBytes(bytes: Uint8Array): Look {
    if (bytes.length < 8) throw new RangeError("too short");
    const look = new Look();
    look.high = (bytes[0] << 24) | (bytes[1] << 16) | (bytes[2] << 8) | bytes[3];
    look.low = (bytes[4] << 24) | (bytes[5] << 16) | (bytes[6] << 8) | bytes[7];
    check(look.weapon, 999);
    return look;
  }

  get stance(): number {
    return (this.high >>> 30) & 0x3;
  }

  set stance(value: number) {
    check(value, 3);
    this.high = (this.high & ~0xc0000000) | (value << 30);
  }

  get weapon(): number {
    return (this.high >>> 20) & 0x3ff;
  }

  set weapon(value: number) {
    check(value, 999);
    this.high = (this.high & ~0x3ff00000) | (value << 20);
  }

  get armour(): number {
    return (this.high >>> 11) & 0x1ff;
  }

  set armour(value: number) {
    check(value, 511);
    this.high = (this.high & ~0xff800) | (value << 11);
  }

  get colour(): number {
    return (this.high >>> 8) & 0x7;
  }

  set colour(value: number) {
    check(value, 7);
    this.high = (this.high & ~0x700) | (value << 8);
  }

  get name(): number {
    return ((this.high & 0xff) << 12) | (this.low >>> 20);
  }

  set name(value: number) {
    check(value, 1048575);
    this.high = (this.high & ~0xff) | (value >>> 12);
    this.low = (this.low & 0xfffff) | (value << 20);
  }

  get hat(): number {
    return (this.low >>> 11) & 0x1ff;
  }

  set hat(value: number) {
    check(value, 511);
    this.low = (this.low & ~0xff800) | (value << 11);
  }

  get level(): number {
    return this.low & 0x7ff;
  }

  set level(value: number) {
    check(value, 2047);
    this.low = (this.low & ~0x7ff) | value;
  }
}

/** Gathers bits in a word, and stores each byte once. A step takes at most 24 bits. */
export class Writer {
  private readonly bytes: Uint8Array;
  private size = 0;
  private word = 0;
  private count = 0;

  constructor(size: number) {
    this.bytes = new Uint8Array(size);
  }

  private put(value: number, bits: number): void {
    if ((value & ((1 << bits) - 1)) !== value) throw new RangeError(`${value} is not allowed`);
    this.word = (this.word << bits) | value;
    for (this.count += bits; this.count >= 8; this.count -= 8) {
      this.bytes[this.size++] = this.word >>> (this.count - 8);
    }
  }

  write({ POSITION, HEADING, HEALTH, SHEET, SHEET_alias, TARGETS }: Update): void {
    const { size, word, count } = this;
    try {
      this.put(POSITION === undefined ? 0 : 1, 1);
      if (POSITION !== undefined) {
        const high = Math.floor(POSITION / 2 ** 24);
        this.put(high, 24);
        this.put(POSITION - high * 2 ** 24, 24);
      }
      this.put(HEADING === undefined ? 0 : 1, 1);
      if (HEADING !== undefined) this.put(HEADING, 8);
      const hasMore = HEALTH !== undefined || SHEET !== undefined || TARGETS !== undefined;
      this.put(hasMore ? 1 : 0, 1);
      if (hasMore) {
        this.put(HEALTH === undefined ? 0 : 1, 1);
        if (HEALTH !== undefined) this.put(HEALTH, 7);
        this.put(SHEET === undefined ? 0 : 1, 1);
        if (SHEET !== undefined) {
          this.put(SHEET, 20);
          this.put(SHEET_alias === undefined ? 0 : 1, 1);
          if (SHEET_alias !== undefined) this.put(SHEET_alias, 12);
        }
        this.put(TARGETS === undefined ? 0 : 1, 1);
        if (TARGETS !== undefined) {
          check(TARGETS.length, 8);
          this.put(TARGETS.length, 4);
          for (let index = 0; index < TARGETS.length; index++) this.put(TARGETS[index], 8);
        }
      }
      if (8 * this.size + this.count > 8 * this.bytes.length) throw new RangeError("no room");
    } catch (error) {
      Object.assign(this, { size, word, count });
      throw error;
    }
  }

  finish(): Uint8Array {
    if (this.count > 0) this.bytes[this.size] = this.word << (8 - this.count);
    return this.bytes.slice(0, this.size + Math.sign(this.count));
  }
}

/** Loads each byte once. A step takes at most 24 bits. */
export class Reader {
  private next = 0;
  private word = 0;
  private count = 0;

  constructor(private readonly bytes: Uint8Array) {}

  private take(bits: number): number {
    for (; this.count < bits; this.count += 8) this.word = (this.word << 8) | this.bytes[this.next++];
    this.count -= bits;
    return (this.word >>> this.count) & ((1 << bits) - 1);
  }

  read(): Update {
    const { next, word, count } = this;
    let HEALTH, SHEET, SHEET_alias, TARGETS;
    const POSITION = this.take(1) ? this.take(24) * 2 ** 24 + this.take(24) : undefined;
    const HEADING = this.take(1) ? this.take(8) : undefined;
    if (this.take(1)) {
      if (this.take(1)) HEALTH = this.take(7);
      if (this.take(1)) {
        SHEET = this.take(20);
        if (this.take(1)) SHEET_alias = this.take(12);
      }
      if (this.take(1)) {
        TARGETS = new Array<number>(this.take(4));
        for (let index = 0; index < TARGETS.length; index++) TARGETS[index] = this.take(8);
      }
    }
    if (this.next > this.bytes.length || (TARGETS !== undefined && TARGETS.length > 8)) {
      Object.assign(this, { next, word, count });
      throw new RangeError("not an update");
    }
    return { POSITION, HEADING, HEALTH, SHEET, SHEET_alias, TARGETS };
  }
}
