// Encodes all that surrounds the payloads, to PyTorch's very bytes (WRITE-IDENTICAL).
// A record is { fullName, method, crc, size, compressedSize, headerOffset }.

import {
  DEFLATED, DESCRIPTOR, DESCRIPTOR_FLAG, DIRECTORY_ATTRIBUTE, END, ENTRY, FIELD_HEADER_LENGTH,
  LOCAL_HEADER, LOCATOR, MAXIMUM_16, MAXIMUM_32, PADDING_FIELD_ID, UTF8_FLAG, ZIP64_DESCRIPTOR,
  ZIP64_END, ZIP64_END_REST_LENGTH, ZIP64_FIELD_ID, encodeInteger,
} from "./layout.mjs";

const NOTHING = Buffer.alloc(0);
const FILLER = "Z"; // PAD-FILLER

/** The CRC and the sizes stay 0, since the descriptor has them (ZIP-LOCAL). */
export function encodeLocalHeader(record, alignment) {
  const { fullName, headerOffset } = record;
  const zip64 = encodeZip64Field(record, 0);
  const unpadded =
    headerOffset + LOCAL_HEADER.length + fullName.length + zip64.length + FIELD_HEADER_LENGTH;
  const fillerLength = (alignment - (unpadded % alignment)) % alignment; // PAD-ALIGN, PAD-LENGTH
  const padding = encodeField(PADDING_FIELD_ID, Buffer.alloc(fillerLength, FILLER));
  const header = LOCAL_HEADER.encode({
    ...sharedFields(record),
    extraLength: zip64.length + padding.length,
  });
  return Buffer.concat([header, fullName, zip64, padding]);
}

export function encodeDescriptor(record) {
  if (record.size === 0) return NOTHING; // ZIP-DESCRIPTOR-USE
  const isWide = hasWideSizes(record) || hasWideOffset(record); // ZIP64-DESCRIPTOR
  return (isWide ? ZIP64_DESCRIPTOR : DESCRIPTOR).encode(record);
}

export function encodeEntry(record) {
  const zip64 = encodeZip64Field(record, record.compressedSize);
  const entry = ENTRY.encode({
    ...sharedFields(record),
    crc: record.crc,
    compressedSize: hasWideSizes(record) ? MAXIMUM_32 : record.compressedSize,
    size: hasWideSizes(record) ? MAXIMUM_32 : record.size,
    extraLength: zip64.length,
    externalAttributes: namesDirectory(record.fullName) ? DIRECTORY_ATTRIBUTE : 0,
    headerOffset: Math.min(record.headerOffset, MAXIMUM_32),
  });
  return Buffer.concat([entry, record.fullName, zip64]);
}

/** All three, however small the archive is (ZIP64-END-ALWAYS). */
export function encodeEndRecords(count, directoryOffset, directorySize) {
  const classicCount = Math.min(count, MAXIMUM_16); // ZIP64-SATURATE, ZIP64-CLASSIC-REAL
  return Buffer.concat([
    ZIP64_END.encode({
      restLength: ZIP64_END_REST_LENGTH,
      versionMadeBy: 0x031e,
      versionNeeded: 45,
      countOnDisk: count,
      count,
      directorySize,
      directoryOffset,
    }),
    LOCATOR.encode({ endOffset: directoryOffset + directorySize, diskCount: 1 }),
    END.encode({
      countOnDisk: classicCount,
      count: classicCount,
      directorySize: Math.min(directorySize, MAXIMUM_32),
      directoryOffset: Math.min(directoryOffset, MAXIMUM_32),
    }),
  ]);
}

export function namesDirectory(fullName) {
  return fullName.at(-1) === "/".charCodeAt(0);
}

function sharedFields({ fullName, method, size }) {
  return {
    versionNeeded: method === DEFLATED ? 20 : 0,
    flags: UTF8_FLAG | (size > 0 ? DESCRIPTOR_FLAG : 0),
    method,
    nameLength: fullName.length,
  };
}

// The placeholder itself does not fit either (ZIP64-DUE).
const hasWideSizes = record => Math.max(record.size, record.compressedSize) >= MAXIMUM_32;
const hasWideOffset = record => record.headerOffset >= MAXIMUM_32;

/** Both headers get the field, but the local one states a compressed size of 0 (ZIP64-SHAPE). */
function encodeZip64Field(record, compressedSize) {
  const values = [];
  if (hasWideSizes(record)) values.push(record.size, compressedSize);
  if (hasWideOffset(record)) values.push(record.headerOffset);
  if (values.length === 0) return NOTHING;
  return encodeField(ZIP64_FIELD_ID, Buffer.concat(values.map(value => encodeInteger(value, 8))));
}

function encodeField(id, body) {
  return Buffer.concat([encodeInteger(id, 2), encodeInteger(body.length, 2), body]);
}
