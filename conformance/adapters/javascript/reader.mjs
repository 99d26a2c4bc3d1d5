// Reads the records of an archive (spec/records.md). To refuse is to throw.

import { constants } from "node:buffer";
import { inflateRawSync } from "node:zlib";

import { crc32 } from "./crc32.mjs";
import { readDirectory } from "./directory.mjs";
import { InputFile } from "./input-file.mjs";
import {
  DEFLATED, ENCRYPTION_FLAGS, ID_NAME, LOCAL_HEADER, OLD_VERSION_NAME, STORED, VERSION_NAME,
} from "./layout.mjs";
import { NameIndex } from "./name-index.mjs";

const PREVIEW_MAGIC = Buffer.from("PYTORCH1");

// Only the spellings that writers use (VERSION-RANGE, VERSION-LINE-END, VERSION-SPELLING).
const VERSION_PATTERN = /^([1-9]|10)(\r?\n)?$/;
const LONGEST_VERSION = "10\r\n".length;

export class ArchiveReader {
  #file;
  #index;
  #skipsDebug = false;

  constructor(path) {
    this.#file = new InputFile(path);
    try {
      const start = this.#file.read(0, Math.min(this.#file.size, PREVIEW_MAGIC.length));
      if (start.equals(PREVIEW_MAGIC)) throw new Error("the 1.0 preview's format"); // ZIP-PREVIEW
      this.#index = new NameIndex(readDirectory(this.#file));
      this.folder = this.#index.folder;
      this.version = this.#readVersion();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  close() {
    this.#file.close();
  }

  /** Turns the debug-pickle filter on (spec/debug-filter.md). */
  skipDebug() {
    this.#skipsDebug = true;
  }

  list() {
    return this.#index.names.filter(name => !this.#isHidden(name));
  }

  has(name) {
    return !this.#isHidden(name) && this.#index.has(name);
  }

  serializationId() {
    return this.has(ID_NAME) ? this.get(ID_NAME).toString() : ""; // ID-ABSENT
  }

  size(name) {
    return this.#locate(name).size;
  }

  offset(name) {
    return this.#locate(name).payloadOffset;
  }

  headerOffset(name) {
    return this.#locate(name).headerOffset;
  }

  get(name) {
    return this.#read(this.#locateVisible(name));
  }

  getRange(name, start, length) {
    const record = this.#locateVisible(name);
    if (!(start >= 0 && length >= 0 && start + length <= record.size)) {
      throw new Error(`the range is not within ${name}`);
    }
    if (record.method === STORED && length < record.size) {
      return this.#file.read(record.payloadOffset + start, length);
    }
    return this.#read(record).subarray(start, start + length);
  }

  async getParallel(name, handleCount) {
    if (!(handleCount >= 1)) throw new Error("reading takes at least one handle");
    const record = this.#locateVisible(name);
    // A deflate stream cannot be split (READ-PARALLEL).
    if (record.method === DEFLATED) return this.#read(record);
    const bytes = await this.#file.readParallel(record.payloadOffset, record.size, handleCount);
    return checkCrc(record, bytes);
  }

  /** Reads the whole record first, so that no chunk of a damaged one gets out. */
  chunks(name, chunkSize) {
    if (!(chunkSize >= 1)) throw new Error("a chunk has at least one byte");
    const bytes = this.#read(this.#locate(name)); // FILTER-IGNORED
    const chunks = [];
    for (let start = 0; start < bytes.length; start += chunkSize) {
      chunks.push(bytes.subarray(start, start + chunkSize));
    }
    return chunks;
  }

  getInto(name, buffer) {
    this.#checkBuffer(name, buffer);
    this.get(name).copy(buffer);
    return buffer;
  }

  /** A chunk size of 0 means the whole record (READ-CHUNKS). */
  getIntoChunked(name, buffer, chunkSize) {
    if (chunkSize === 0) return this.getInto(name, buffer);
    this.#checkBuffer(name, buffer);
    this.chunks(name, chunkSize).forEach((chunk, index) => chunk.copy(buffer, index * chunkSize));
    return buffer;
  }

  async getIntoParallel(name, buffer, handleCount) {
    this.#checkBuffer(name, buffer);
    (await this.getParallel(name, handleCount)).copy(buffer);
    return buffer;
  }

  #readVersion() {
    const name = [VERSION_NAME, OLD_VERSION_NAME].find(name => this.has(name)); // VERSION-NAME
    if (name === undefined) throw new Error("the file has no version record"); // VERSION-MISSING
    // The size comes first, or merely opening a file could inflate gigabytes.
    const match = this.size(name) <= LONGEST_VERSION && VERSION_PATTERN.exec(this.get(name));
    if (!match) throw new Error("the version is not a plain number from 1 to 10");
    return Number(match[1]);
  }

  #isHidden(name) {
    return this.#skipsDebug && name.endsWith(".debug_pkl"); // FILTER-SUFFIX
  }

  #checkBuffer(name, buffer) {
    const { size } = this.#locateVisible(name);
    if (buffer.length !== size) throw new Error(`${name} has ${size} bytes`); // READ-BUFFER-SIZE
  }

  #locateVisible(name) {
    if (this.#isHidden(name)) throw new Error(`the filter hides ${name}`); // FILTER-GET
    return this.#locate(name);
  }

  /** The checked entry, with its `payloadOffset`. */
  #locate(name) {
    const entry = this.#index.find(name);
    checkEntry(entry);
    // Of the local header, only the two lengths count (ZIP-CENTRAL, ZIP-PAYLOAD).
    const header = LOCAL_HEADER.decode(this.#file.read(entry.headerOffset, LOCAL_HEADER.length));
    const payloadOffset =
      entry.headerOffset + LOCAL_HEADER.length + header.nameLength + header.extraLength;
    this.#file.checkBounds(payloadOffset, entry.compressedSize);
    return { ...entry, payloadOffset };
  }

  #read(record) {
    const payload = this.#file.read(record.payloadOffset, record.compressedSize);
    return checkCrc(record, record.method === DEFLATED ? inflate(payload, record.size) : payload);
  }
}

function checkEntry({ fullName, flags, method, size, compressedSize }) {
  if (flags & ENCRYPTION_FLAGS) throw new Error(`${fullName} is encrypted`); // ZIP-ENCRYPTED
  if (method !== STORED && method !== DEFLATED) {
    throw new Error(`${fullName} has the unknown method ${method}`); // ZIP-METHOD
  }
  if (method === STORED && size !== compressedSize) {
    throw new Error(`${fullName} is stored, but its sizes differ`); // ZIP-STORED-SIZE
  }
}

/** The size is only a limit: memory grows with what the stream really gives (ZIP-INFLATE). */
function inflate(payload, size) {
  const maxOutputLength = Math.min(size + 1, constants.MAX_LENGTH);
  const bytes = inflateRawSync(payload, { maxOutputLength });
  if (bytes.length !== size) throw new Error(`a deflate stream does not give its ${size} bytes`);
  return bytes;
}

/** A CRC of 0 means that none was computed (ZIP-CRC-ZERO, ZIP-CRC-CHECK). */
function checkCrc({ fullName, crc }, bytes) {
  if (crc !== 0 && crc !== crc32(bytes)) throw new Error(`${fullName} does not match its CRC`);
  return bytes;
}
