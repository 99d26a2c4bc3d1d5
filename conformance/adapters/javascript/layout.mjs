// The fixed structures and constants of the format (spec/zip.md, spec/payloads.md, spec/zip64.md).

export const STORED = 0;
export const DEFLATED = 8;

export const DESCRIPTOR_FLAG = 1 << 3;
export const UTF8_FLAG = 1 << 11;
export const ENCRYPTION_FLAGS = (1 << 0) | (1 << 5) | (1 << 6) | (1 << 13);
export const DIRECTORY_ATTRIBUTE = 0x10;

// All ones: the most that a field can hold, and the ZIP64 placeholder.
export const MAXIMUM_16 = 0xffff;
export const MAXIMUM_32 = 0xffffffff;

export const ZIP64_FIELD_ID = 1;
export const PADDING_FIELD_ID = 0x4246;

export const VERSION_NAME = ".data/version";
export const OLD_VERSION_NAME = "version";
export const BYTE_ORDER_NAME = "byteorder";
export const ID_NAME = ".data/serialization_id";

/** Bit operators would cut a number to 32 bits, so wide ones go through BigInt (ZIP64-WIDE). */
export function decodeInteger(bytes, offset, width) {
  if (width < 8) return bytes.readUIntLE(offset, width);
  const value = Number(bytes.readBigUInt64LE(offset));
  if (!Number.isSafeInteger(value)) throw new Error("a size, count or offset is 2^53 or more");
  return value;
}

export function encodeInteger(value, width) {
  const bytes = Buffer.alloc(width);
  if (width < 8) bytes.writeUIntLE(value, 0, width);
  else bytes.writeBigUInt64LE(BigInt(value));
  return bytes;
}

/** A signature, followed by integers whose widths in bytes are given by name. */
class Structure {
  constructor(title, signature, widths) {
    this.title = title;
    this.signature = Buffer.from(signature, "hex");
    this.fields = Object.entries(widths);
    this.length = this.fields.reduce((sum, [, width]) => sum + width, this.signature.length);
  }

  matches(bytes) {
    return this.signature.equals(bytes.subarray(0, this.signature.length));
  }

  decode(bytes) {
    // ZIP-SIGNATURE
    if (!this.matches(bytes)) throw new Error(`wrong signature on the ${this.title}`);
    const values = {};
    let offset = this.signature.length;
    for (const [name, width] of this.fields) {
      values[name] = decodeInteger(bytes, offset, width);
      offset += width;
    }
    return values;
  }

  /** A field that is left out is 0. */
  encode(values) {
    const integers = this.fields.map(([name, width]) => encodeInteger(values[name] ?? 0, width));
    return Buffer.concat([this.signature, ...integers]);
  }
}

const RECORD_FIELDS = {
  versionNeeded: 2, flags: 2, method: 2, time: 2, date: 2,
  crc: 4, compressedSize: 4, size: 4, nameLength: 2, extraLength: 2,
};

export const LOCAL_HEADER = new Structure("local header", "504b0304", RECORD_FIELDS);

export const DESCRIPTOR = new Structure("descriptor", "504b0708", {
  crc: 4, compressedSize: 4, size: 4,
});

export const ZIP64_DESCRIPTOR = new Structure("descriptor", "504b0708", {
  crc: 4, compressedSize: 8, size: 8,
});

export const ENTRY = new Structure("entry", "504b0102", {
  versionMadeBy: 2, ...RECORD_FIELDS, commentLength: 2, disk: 2,
  internalAttributes: 2, externalAttributes: 4, headerOffset: 4,
});

export const ZIP64_END = new Structure("ZIP64 end record", "504b0606", {
  restLength: 8, versionMadeBy: 2, versionNeeded: 2, disk: 4, directoryDisk: 4,
  countOnDisk: 8, count: 8, directorySize: 8, directoryOffset: 8,
});

export const ZIP64_END_REST_LENGTH = 44;

export const LOCATOR = new Structure("locator", "504b0607", {
  disk: 4, endOffset: 8, diskCount: 4,
});

export const END = new Structure("end record", "504b0506", {
  disk: 2, directoryDisk: 2, countOnDisk: 2, count: 2,
  directorySize: 4, directoryOffset: 4, commentLength: 2,
});

/** An extra field starts with its id and the length of its body, in 16 bits each. */
export const FIELD_HEADER_LENGTH = 4;
