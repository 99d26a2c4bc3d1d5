// Holds a reader of records to an export of the golden files, with no Python:
//
//   ptconform export fixtures --op read_records --extents    # once; commit the folder
//   node --test examples/export.test.mjs
//
// To test a reader of your own, change `open` and CALLS. spec/golden-files.md explains each key.

import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";

import { ArchiveReader } from "../conformance/adapters/javascript/reader.mjs";

const FOLDER = process.env.PTCONFORM_EXPORT ?? "fixtures";

const open = file => new ArchiveReader(file);
const CALLS = {
  list: reader => reader.list(),
  has: (reader, { name }) => reader.has(name),
  get: (reader, { name }) => reader.get(name).toString("hex"),
  size: (reader, { name }) => reader.size(name),
  offset: (reader, { name }) => reader.offset(name),
  version: reader => reader.version,
};

const index = JSON.parse(fs.readFileSync(path.join(FOLDER, "ptconform-export.json"), "utf8"));
assert.equal(index.format, 1);
const cases = new Map(index.cases.filter(c => c.op === "read_records").map(c => [c.id, c]));
assert.ok(cases.size, "the export has no case of read_records");

// Undefined stands for a refusal.
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

// A file past 4 GiB comes as the few runs of bytes that are not zero.
function fileOf(t, { file, size, extents }) {
  if (file) return path.join(FOLDER, file);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "ptconform-"));
  t.after(() => fs.rmSync(scratch, { recursive: true }));
  const built = path.join(scratch, "input.pt");
  const handle = fs.openSync(built, "w");
  for (const { offset, hex } of extents) fs.writeSync(handle, hex, offset, "hex");
  fs.ftruncateSync(handle, size);
  fs.closeSync(handle);
  return built;
}

// Fails on a wrong answer, and tells whether the calls that the case is about were refused.
function isRefused(t, entry) {
  const file = fileOf(t, entry);
  const reader = attempt(() => open(file));
  if (!reader) {
    assert.notEqual(entry.expect, "accept", `${entry.id} was refused`);
    return true;
  }
  let refused = true;
  try {
    for (const call of entry.calls.filter(({ call }) => call in CALLS)) {
      const got = attempt(() => CALLS[call.call](reader, call));
      if (got !== undefined && call.deciding) refused = false;
      if (entry.any_answer || (got === undefined && call.may_reject)) continue;
      const found = `${call.call} ${call.name ?? ""}: got ${JSON.stringify(got) ?? "a refusal"}`;
      assert.ok(call.values.some(value => isDeepStrictEqual(value, got)), `${entry.id}: ${found}`);
    }
  } finally {
    reader.close();
  }
  return refused;
}

// Other calls can be left out, but skip_debug changes the answers that follow it.
const lacks = ({ call, deciding }) => !(call in CALLS) && (deciding || call === "skip_debug");

for (const entry of cases.values()) {
  test(`${entry.id} (${entry.rules[0]})`, { skip: entry.calls.some(lacks) }, t => {
    const refused = isRefused(t, entry);
    if (entry.expect === "reject") assert.ok(refused, `a bad file was read. ${entry.why}`);
    // A reader that refuses everything earns nothing: it has to take the valid twin.
    if (refused && entry.twin) isRefused(t, cases.get(entry.twin));
  });
}
