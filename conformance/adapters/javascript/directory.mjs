// Finds a ZIP file's directory, and reads its entries (spec/zip.md, spec/zip64.md).

import {
  END, ENTRY, FIELD_HEADER_LENGTH, LOCATOR, MAXIMUM_16, MAXIMUM_32, ZIP64_END,
  ZIP64_END_REST_LENGTH, ZIP64_FIELD_ID, decodeInteger,
} from "./layout.mjs";

/** Gives each entry's fields, with no placeholders, and its `fullName` as bytes. */
export function readDirectory(file) {
  const end = readEnd(file);
  if (end.count === 0) throw new Error("the file has no entries"); // ZIP-NOT-ARCHIVE
  checkOneDisk(end.count === end.countOnDisk && end.disk <= 1 && end.directoryDisk <= 1);
  file.checkBounds(end.directoryOffset, end.directorySize);

  // Piece by piece, since neither the count nor the directory's size can be trusted.
  let offset = end.directoryOffset;
  function take(length) {
    if (offset + length > end.directoryOffset + end.directorySize) {
      throw new Error("the entries reach past the end of the directory"); // ZIP-BOUNDS
    }
    offset += length;
    return file.read(offset - length, length);
  }

  const entries = [];
  while (entries.length < end.count) {
    const entry = ENTRY.decode(take(ENTRY.length));
    checkOneDisk(entry.disk <= 1);
    entry.fullName = take(entry.nameLength);
    replacePlaceholders(entry, take(entry.extraLength));
    take(entry.commentLength);
    entries.push(entry);
  }
  return entries;
}

/** The end record that governs (ZIP64-END, ZIP64-OPTIONAL). */
function readEnd(file) {
  const offset = findEnd(file);
  return readZip64End(file, offset - LOCATOR.length) ?? END.decode(file.read(offset, END.length));
}

/** The last signature with room for a record: payloads can hold earlier ones (ZIP-END). */
function findEnd(file) {
  const start = Math.max(0, file.size - END.length - MAXIMUM_16);
  const tail = file.read(start, file.size - start);
  const index = tail.length < END.length ? -1 : tail.lastIndexOf(END.signature, -END.length);
  if (index < 0) throw new Error("the file has no end record"); // ZIP-NOT-ARCHIVE
  return start + index;
}

function readZip64End(file, locatorOffset) {
  if (locatorOffset < 0) return null;
  const locatorBytes = file.read(locatorOffset, LOCATOR.length);
  if (!LOCATOR.matches(locatorBytes)) return null;
  const locator = LOCATOR.decode(locatorBytes);
  checkOneDisk(locator.diskCount === 1);

  const end = ZIP64_END.decode(file.read(locator.endOffset, ZIP64_END.length));
  if (end.restLength < ZIP64_END_REST_LENGTH) {
    throw new Error("the ZIP64 end record is too short"); // ZIP64-DAMAGED
  }
  return end;
}

/** The ZIP64 field holds only the values that were moved, in this order (ZIP64-FIELD). */
function replacePlaceholders(entry, extra) {
  const moved = ["size", "compressedSize", "headerOffset"].filter(key => entry[key] === MAXIMUM_32);
  if (moved.length === 0) return;
  const body = findField(extra, ZIP64_FIELD_ID);
  if (body === null) return;
  if (body.length < 8 * moved.length) {
    throw new Error("a ZIP64 field is too short"); // ZIP64-DAMAGED
  }
  moved.forEach((key, index) => (entry[key] = decodeInteger(body, 8 * index, 8)));
}

function findField(extra, id) {
  for (let offset = 0; offset + FIELD_HEADER_LENGTH <= extra.length; ) {
    const start = offset + FIELD_HEADER_LENGTH;
    const end = start + extra.readUInt16LE(offset + 2);
    if (end > extra.length) throw new Error("an extra field overruns its entry"); // ZIP64-DAMAGED
    if (extra.readUInt16LE(offset) === id) return extra.subarray(start, end);
    offset = end;
  }
  return null;
}

function checkOneDisk(condition) {
  if (!condition) throw new Error("the file is a part of a split archive"); // ZIP-DISKS
}
