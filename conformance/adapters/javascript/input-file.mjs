// Reads from a file, at offsets and lengths that cannot be trusted.

import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { open } from "node:fs/promises";

// Node takes less than 2 GiB in one call.
const LONGEST_READ = 2 ** 30;

export class InputFile {
  #path;
  #handle;

  constructor(path) {
    this.#path = path;
    this.#handle = openSync(path, "r");
    this.size = fstatSync(this.#handle).size;
  }

  /** Comes before any allocation, so that a false size costs no memory (ZIP-BOUNDS). */
  checkBounds(offset, length) {
    if (offset + length > this.size) {
      throw new Error(`${length} bytes at ${offset} reach past the end of the file`);
    }
  }

  read(offset, length) {
    this.checkBounds(offset, length);
    const bytes = Buffer.allocUnsafe(length);
    for (let done = 0; done < length; ) {
      const wanted = Math.min(length - done, LONGEST_READ);
      done += checkProgress(readSync(this.#handle, bytes, done, wanted, offset + done));
    }
    return bytes;
  }

  /** Gives each of several handles an equal share (READ-PARALLEL). */
  async readParallel(offset, length, handleCount) {
    this.checkBounds(offset, length);
    const bytes = Buffer.allocUnsafe(length);
    const share = Math.ceil(length / handleCount);
    const reads = [];
    for (let start = 0; start < length; start += share) {
      reads.push(fillFromFile(this.#path, bytes.subarray(start, start + share), offset + start));
    }
    await Promise.all(reads);
    return bytes;
  }

  close() {
    closeSync(this.#handle);
  }
}

async function fillFromFile(path, bytes, offset) {
  const handle = await open(path, "r");
  try {
    for (let done = 0; done < bytes.length; ) {
      const wanted = Math.min(bytes.length - done, LONGEST_READ);
      done += checkProgress((await handle.read(bytes, done, wanted, offset + done)).bytesRead);
    }
  } finally {
    await handle.close();
  }
}

function checkProgress(count) {
  if (count === 0) throw new Error("the file has shrunk since it was opened");
  return count;
}
