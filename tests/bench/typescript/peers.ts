// game.yaml through bit-buffer and binary-parser. They refuse no values, which favours them.
import type { Update } from "./game";

interface BitView {
  bigEndian: boolean;
  getBits(offset: number, bits: number): number;
  setBits(offset: number, value: number, bits: number): void;
}

interface BitStream {
  bigEndian: boolean;
  readonly index: number;
  readBits(bits: number): number;
  writeBits(value: number, bits: number): void;
}

interface Parser {
  [method: `bit${number}`]: (name: string) => Parser;
  parse(bytes: Uint8Array): Fields;
}

declare function require(name: "bit-buffer"): {
  BitView: new (buffer: ArrayBufferLike) => BitView;
  BitStream: new (buffer: ArrayBufferLike) => BitStream;
};
declare function require(name: "binary-parser"): { Parser: new () => Parser };

export type Fields = Record<"stance" | "weapon" | "armour" | "colour" | "name" | "hat" | "level", number>;

const { BitView, BitStream } = require("bit-buffer");
const { Parser } = require("binary-parser");

export const lookParser = new Parser()
  .bit2("stance").bit10("weapon").bit9("armour").bit3("colour").bit20("name").bit9("hat").bit11("level");

export function openView(bytes: Uint8Array): BitView {
  const view = new BitView(bytes.buffer);
  view.bigEndian = true;
  return view;
}

export function openStream(bytes: Uint8Array): BitStream {
  const stream = new BitStream(bytes.buffer);
  stream.bigEndian = true;
  return stream;
}

export function write(out: BitStream, { POSITION, HEADING, HEALTH, SHEET, SHEET_alias, TARGETS }: Update): void {
  out.writeBits(POSITION === undefined ? 0 : 1, 1);
  if (POSITION !== undefined) {
    out.writeBits(Math.floor(POSITION / 2 ** 24), 24);
    out.writeBits(POSITION & 0xffffff, 24);
  }
  out.writeBits(HEADING === undefined ? 0 : 1, 1);
  if (HEADING !== undefined) out.writeBits(HEADING, 8);
  const hasMore = HEALTH !== undefined || SHEET !== undefined || TARGETS !== undefined;
  out.writeBits(hasMore ? 1 : 0, 1);
  if (!hasMore) return;
  out.writeBits(HEALTH === undefined ? 0 : 1, 1);
  if (HEALTH !== undefined) out.writeBits(HEALTH, 7);
  out.writeBits(SHEET === undefined ? 0 : 1, 1);
  if (SHEET !== undefined) {
    out.writeBits(SHEET, 20);
    out.writeBits(SHEET_alias === undefined ? 0 : 1, 1);
    if (SHEET_alias !== undefined) out.writeBits(SHEET_alias, 12);
  }
  out.writeBits(TARGETS === undefined ? 0 : 1, 1);
  if (TARGETS !== undefined) {
    out.writeBits(TARGETS.length, 4);
    for (let index = 0; index < TARGETS.length; index++) out.writeBits(TARGETS[index], 8);
  }
}

export function read(stream: BitStream): Update {
  let HEALTH, SHEET, SHEET_alias, TARGETS;
  const POSITION = stream.readBits(1) ? stream.readBits(24) * 2 ** 24 + stream.readBits(24) : undefined;
  const HEADING = stream.readBits(1) ? stream.readBits(8) : undefined;
  if (stream.readBits(1)) {
    if (stream.readBits(1)) HEALTH = stream.readBits(7);
    if (stream.readBits(1)) {
      SHEET = stream.readBits(20);
      if (stream.readBits(1)) SHEET_alias = stream.readBits(12);
    }
    if (stream.readBits(1)) {
      TARGETS = new Array<number>(stream.readBits(4));
      for (let index = 0; index < TARGETS.length; index++) TARGETS[index] = stream.readBits(8);
    }
  }
  return { POSITION, HEADING, HEALTH, SHEET, SHEET_alias, TARGETS };
}
