// Computes the id that PyTorch gives an archive on Linux (spec/serialization-id.md).

import { DESCRIPTOR } from "./layout.mjs";

const BUCKET_COUNTS = [
  13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697,
  1447153, 2938679, 5967347, 12117689,
];

export class SerializationId {
  #nameHashes = [];
  #crcValues = [];

  /** Takes the records in file order. `storedPayload` is left out if deflated or skipped. */
  add(name, { fullName, size, crc }, storedPayload) {
    this.#nameHashes.push(hashName(Buffer.from(name)));
    for (const piece of [fullName, storedPayload]) {
      // PyTorch takes such a piece for a descriptor, and folds its "CRC" (ID-QUIRK).
      if (piece?.length >= 8 && DESCRIPTOR.matches(piece)) {
        this.#crcValues.push(BigInt(piece.readUInt32LE(4)));
      }
    }
    if (size > 0) this.#crcValues.push(BigInt(crc)); // ID-CRC
  }

  toString() {
    const halves = [fold(inSetOrder(this.#nameHashes)), fold(this.#crcValues)];
    return halves.map(half => String(half).padStart(20, "0")).join(""); // ID-SHAPE
  }
}

const wrap = value => BigInt.asUintN(64, value);

function fold(values) {
  let state = 0n;
  for (const value of values) state ^= wrap(value + 0x9e3779b9n + (state << 6n) + (state >> 2n));
  return state;
}

/** MurmurHash64A, with the seed of GCC's library. */
function hashName(bytes) {
  const multiply = value => wrap(value * 0xc6a4a7935bd1e995n);
  const mix = value => value ^ (value >> 47n);

  let state = 0xc70f6907n ^ multiply(BigInt(bytes.length));
  for (let start = 0; start < bytes.length; start += 8) {
    const block = Buffer.alloc(8);
    const isWhole = bytes.copy(block, 0, start) === 8;
    const word = block.readBigUInt64LE();
    state = multiply(state ^ (isWhole ? multiply(mix(multiply(word))) : word));
  }
  return mix(multiply(mix(state)));
}

/** The order of GCC's `unordered_set`, which inserts everything again each time that it grows. */
function inSetOrder(hashes) {
  let order = [];
  for (const bucketCount of BUCKET_COUNTS) {
    const buckets = new Map();
    for (const hash of order.concat(hashes.slice(order.length, bucketCount))) {
      const bucket = Number(hash % BigInt(bucketCount));
      if (!buckets.has(bucket)) buckets.set(bucket, []);
      buckets.get(bucket).push(hash);
    }
    order = [...buckets.values()].flat().reverse();
    if (order.length === hashes.length) break;
  }
  return order;
}
