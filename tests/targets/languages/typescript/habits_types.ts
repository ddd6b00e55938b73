// What a user would write must compile, whatever the widths of the properties that carry a record.
import { Badge, Reader, Update, Writer, readUpdate, writeUpdate } from "./habits";

export function sendTwice(badge: Badge): Update {
  const writer = new Writer(16);
  writeUpdate(writer, { BADGE: badge.toValue(), WIDE_BADGE: badge.toValue() });
  return readUpdate(new Reader(writer.finish()));
}
