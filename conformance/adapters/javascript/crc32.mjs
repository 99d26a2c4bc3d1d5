// CRC-32 as zlib computes it. Node has zlib.crc32 only from 20.15 on.

const TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

/** To go on from earlier bytes, give their CRC as `previous`. */
export function crc32(bytes, previous = 0) {
  let state = ~previous;
  for (let index = 0; index < bytes.length; index++) {
    state = TABLE[(state ^ bytes[index]) & 0xff] ^ (state >>> 8);
  }
  return ~state >>> 0;
}

export function crc32OfZeros(size) {
  const block = Buffer.alloc(Math.min(size, 2 ** 20));
  let crc = 0;
  for (let left = size; left > 0; left -= block.length) crc = crc32(block.subarray(0, left), crc);
  return crc;
}
