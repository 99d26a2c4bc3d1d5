// Translates the adapter protocol (spec/protocol.md) into calls on the reader and the writer.

import { createInterface } from "node:readline";

import { ArchiveReader } from "./reader.mjs";
import { ArchiveWriter } from "./writer.mjs";

const toHex = bytes => bytes.toString("hex");
const fromHex = hex => Buffer.from(hex, "hex");

const READ_RECORDS = {
  open: ({ path }) => new ArchiveReader(path),
  release: reader => reader.close(),
  calls: {
    list: reader => reader.list(),
    has: (reader, { name }) => reader.has(name),
    get: (reader, { name }) => toHex(reader.get(name)),
    size: (reader, { name }) => reader.size(name),
    offset: (reader, { name }) => reader.offset(name),
    header_offset: (reader, { name }) => reader.headerOffset(name),
    version: reader => reader.version,
    serialization_id: reader => reader.serializationId(),
    archive_name: reader => reader.folder,
    skip_debug: reader => reader.skipDebug(),
    get_range: (reader, { name, start, length }) => toHex(reader.getRange(name, start, length)),
    get_into: (reader, { name, size }) => toHex(reader.getInto(name, Buffer.alloc(size))),
    get_into_chunked: (reader, { name, size, chunk_size }) =>
      toHex(reader.getIntoChunked(name, Buffer.alloc(size), chunk_size)),
    chunks: (reader, { name, chunk_size }) => reader.chunks(name, chunk_size).map(toHex),
    get_parallel: async (reader, { name, readers }) =>
      toHex(await reader.getParallel(name, readers)),
    get_into_parallel: async (reader, { name, size, readers }) =>
      toHex(await reader.getIntoParallel(name, Buffer.alloc(size), readers)),
  },
};

const WRITE_RECORDS = {
  open: ({ path, calls }) =>
    new ArchiveWriter(path, {
      alignment: calls.find(({ call }) => call === "set_alignment")?.alignment,
      computesCrc: !calls.some(({ call }) => call === "skip_crc"),
    }),
  release: writer => writer.release(),
  calls: {
    // These two are options of the writer, which `open` has passed on.
    set_alignment: () => null,
    skip_crc: () => null,
    put: (writer, { name, hex }) => writer.put(name, fromHex(hex)),
    put_deflated: (writer, { name, hex }) => writer.putDeflated(name, fromHex(hex)),
    put_repeated: (writer, { name, hex, times }) =>
      writer.put(name, Buffer.concat(Array(times).fill(fromHex(hex)))),
    put_zeros: (writer, { name, size }) => writer.putZeros(name, size),
    reserve: (writer, { name, size }) => writer.reserve(name, size),
    min_version: (writer, { version }) => writer.raiseVersion(version),
    close: writer => writer.close(),
  },
};

const OPERATIONS = { read_records: READ_RECORDS, write_records: WRITE_RECORDS };

async function perform(calls, archive, call) {
  if (!Object.hasOwn(calls, call.call)) return { unsupported: `no call ${call.call}` };
  try {
    return { value: (await calls[call.call](archive, call)) ?? null };
  } catch (error) {
    return { rejected: error.message };
  }
}

async function answer(request) {
  if (!Object.hasOwn(OPERATIONS, request.op)) return { unsupported: `no op ${request.op}` };
  const { open, release, calls } = OPERATIONS[request.op];
  let archive;
  try {
    archive = open(request);
  } catch (error) {
    return { rejected: error.message };
  }
  const results = [];
  for (const call of request.calls) results.push(await perform(calls, archive, call));
  release(archive);
  return { results };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...(await answer(request)) }));
}
