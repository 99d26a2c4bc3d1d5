// Writes the records of an archive (spec/writing-records.md). To refuse is to throw.

import { closeSync, openSync, writeSync } from "node:fs";
import { endianness } from "node:os";
import { basename } from "node:path";
import { deflateRawSync } from "node:zlib";

import { crc32, crc32OfZeros } from "./crc32.mjs";
import {
  encodeDescriptor, encodeEndRecords, encodeEntry, encodeLocalHeader, namesDirectory,
} from "./headers.mjs";
import {
  BYTE_ORDER_NAME, DEFLATED, ID_NAME, MAXIMUM_16, OLD_VERSION_NAME, STORED, VERSION_NAME,
} from "./layout.mjs";
import { SerializationId } from "./serialization-id.mjs";

// Up to here, the longest filler fits beside the longest ZIP64 field (PAD-OVERFLOW).
const GREATEST_ALIGNMENT = 65504;

// Node takes less than 2 GiB in one call.
const LONGEST_WRITE = 2 ** 30;

export class ArchiveWriter {
  #folder;
  #alignment;
  #computesCrc;
  #handle;
  #offset = 0;
  #version = 3;
  #records = new Map();
  #id = new SerializationId();

  constructor(path, { alignment = 64, computesCrc = true } = {}) {
    if (!(Number.isInteger(alignment) && alignment >= 1 && alignment <= GREATEST_ALIGNMENT)) {
      throw new Error(`the alignment is not from 1 to ${GREATEST_ALIGNMENT}`); // PAD-ZERO
    }
    this.#folder = basename(path).replace(/\.[^.]*$/, ""); // NAME-STEM
    if (this.#folder === "") throw new Error(`${path} gives no folder name`); // NAME-NO-STEM
    this.#alignment = alignment;
    this.#computesCrc = computesCrc;
    this.#handle = openSync(path, "w"); // WRITE-REPLACE
  }

  put(name, bytes) {
    this.#add(name, { size: bytes.length, payload: bytes, computeCrc: () => crc32(bytes) });
  }

  /** Stores a record that deflating does not shorten, such as an empty one (WRITE-DEFLATED). */
  putDeflated(name, bytes) {
    const payload = deflateRawSync(bytes);
    if (payload.length >= bytes.length) return this.put(name, bytes);
    const computeCrc = () => crc32(bytes);
    this.#add(name, { size: bytes.length, payload, method: DEFLATED, computeCrc });
  }

  /** The payload can be skipped, because a hole reads as zeros. */
  putZeros(name, size) {
    this.#add(name, { size, computeCrc: () => crc32OfZeros(size) });
  }

  reserve(name, size) {
    this.#add(name, { size, computeCrc: () => 0 }); // WRITE-RESERVE
  }

  raiseVersion(minimum) {
    this.#checkOpen();
    this.#version = Math.max(this.#version, minimum); // VERSION-VALUE
  }

  close() {
    this.#checkOpen();
    try {
      this.#addClosingRecords();
      const directoryOffset = this.#offset;
      for (const record of this.#records.values()) this.#write(encodeEntry(record));
      const directorySize = this.#offset - directoryOffset;
      this.#write(encodeEndRecords(this.#records.size, directoryOffset, directorySize));
    } finally {
      this.release();
    }
  }

  /** Lets go of the file, finished or not. */
  release() {
    if (this.#handle !== null) closeSync(this.#handle);
    this.#handle = null;
  }

  #checkOpen() {
    if (this.#handle === null) throw new Error("the writer is closed"); // WRITE-CLOSED
  }

  /** In the order that the id depends on (WRITE-CLOSING-ORDER). */
  #addClosingRecords() {
    if (!this.#records.has(VERSION_NAME) && !this.#records.has(OLD_VERSION_NAME)) { // VERSION-OWN
      const name = this.#version >= 6 ? VERSION_NAME : OLD_VERSION_NAME; // VERSION-PLACE
      this.put(name, Buffer.from(`${this.#version}\n`));
    }
    if (!this.#records.has(BYTE_ORDER_NAME)) {
      this.put(BYTE_ORDER_NAME, Buffer.from(endianness() === "LE" ? "little" : "big"));
    }
    const payload = Buffer.from(this.#id.toString());
    this.#append(ID_NAME, { size: payload.length, payload, computeCrc: () => crc32(payload) });
  }

  /** Every check comes before the first byte, so that a refusal leaves no trace (WRITE-REFUSAL). */
  #add(name, content) {
    this.#checkOpen();
    if (name === ID_NAME) return; // ID-CALLER
    const fullName = this.#fullName(name);
    if (!name.isWellFormed()) throw new Error("the name has no UTF-8 form"); // NAME-KEEP
    if (this.#records.has(name)) throw new Error(`${name} is written already`); // NAME-UNIQUE
    if (fullName.length > MAXIMUM_16) throw new Error("the name is too long"); // NAME-LIMIT
    if (!(Number.isSafeInteger(content.size) && content.size >= 0)) {
      throw new Error(`${content.size} is not a size`);
    }
    if (content.size > 0 && namesDirectory(fullName)) {
      throw new Error(`${fullName} names a directory, and cannot hold data`); // NAME-SLASH
    }
    this.#append(name, content);
  }

  /** Without a payload, skips `size` bytes. */
  #append(name, { size, payload, method = STORED, computeCrc }) {
    const record = {
      fullName: this.#fullName(name),
      method,
      crc: this.#computesCrc ? computeCrc() : 0, // WRITE-NO-CRC
      size,
      compressedSize: payload?.length ?? size,
      headerOffset: this.#offset,
    };
    this.#write(encodeLocalHeader(record, this.#alignment));
    if (payload) this.#write(payload);
    else this.#offset += size;
    this.#write(encodeDescriptor(record));
    this.#records.set(name, record);
    this.#id.add(name, record, method === STORED ? payload : undefined);
  }

  #fullName(name) {
    return Buffer.from(`${this.#folder}/${name}`);
  }

  #write(bytes) {
    try {
      for (let done = 0; done < bytes.length; ) {
        const wanted = Math.min(bytes.length - done, LONGEST_WRITE);
        done += writeSync(this.#handle, bytes, done, wanted, this.#offset + done);
      }
    } catch (error) {
      this.release(); // Half a record is written, so no sound archive can follow.
      throw error;
    }
    this.#offset += bytes.length;
  }
}
