// Finds the archive's folder, and the entry for a record's name (spec/names.md).

export class NameIndex {
  // Keys are Latin-1, one character for each byte, so that names match as bytes (NAME-BYTES).
  #exact = new Map();
  #folded = new Map();

  /** In directory order. Bytes that are not UTF-8 show as U+FFFD. */
  names = [];

  constructor(entries) {
    const first = entries[0].fullName;
    const slash = first.indexOf("/"); // NAME-FOLDER
    if (slash < 0) throw new Error("the first entry is in no folder"); // NAME-NO-FOLDER
    const prefix = first.subarray(0, slash + 1);
    this.folder = first.toString("utf8", 0, slash);

    for (const entry of entries) {
      if (!prefix.equals(entry.fullName.subarray(0, prefix.length))) continue; // NAME-OUTSIDE
      const name = entry.fullName.subarray(prefix.length);
      const key = name.toString("latin1");
      this.names.push(name.toString());
      append(this.#exact, key, entry);
      append(this.#folded, foldCase(key), entry);
    }
  }

  has(name) {
    return this.#candidates(name).length > 0;
  }

  find(name) {
    const candidates = this.#candidates(name);
    if (candidates.length === 0) throw new Error(`no record ${name}`); // READ-MISSING
    // No choice would be sure to match PyTorch's (NAME-DUPLICATE).
    if (candidates.length > 1) throw new Error(`several records are named ${name}`);
    return candidates[0];
  }

  /** Folds case to see the records that PyTorch sees (NAME-CASE, NAME-EXACT-WINS). */
  #candidates(name) {
    if (!name.isWellFormed()) return []; // Encoding a lone surrogate would give another name.
    const key = Buffer.from(name).toString("latin1");
    return this.#exact.get(key) ?? this.#folded.get(foldCase(key)) ?? [];
  }
}

function foldCase(key) {
  return key.replace(/[A-Z]+/g, letters => letters.toLowerCase());
}

function append(map, key, value) {
  if (!map.has(key)) map.set(key, []);
  map.get(key).push(value);
}
