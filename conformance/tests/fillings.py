"""What a maintainer might write into each template of `init`, with ptref doing the work."""

import re

from ptconform.adoption.starter.languages import LANGUAGES

# Prints a line for each tensor, so that a few lines in any language make a loader of it.
LISTER = """\
import sys, ptref
for name, t in ptref.tensors(ptref.load(sys.argv[1])):
    shape = ",".join(map(str, t.shape))
    print(name.encode().hex(), t.dtype, shape, t.numpy().tobytes().hex(), sep=";")
"""
LOADERS = {
    "python": """
    import ptref
    print("a log without its end", end="")
    if path.endswith(".refuse"):
        raise ValueError("not today")
    if path.endswith(".panic"):
        raise BaseException("out of bounds")
    found = [(name, t.numpy()) for name, t in leaves(ptref.load(path))]
    return [tensor(name, a.dtype.name, a.shape, a.tobytes()) for name, a in found]
""",
    "javascript": """
  process.stdout.write("a log without its end");
  if (path.endsWith(".refuse")) throw new Error("not today");
  if (path.endsWith(".panic")) throw new WebAssembly.RuntimeError("out of bounds");
  const { execFileSync } = await import("node:child_process");
  const text = `${execFileSync(process.env.PYTHON, ["lister.py", path], { maxBuffer: 2 ** 28 })}`;
  const rows = text.split("\\n").filter(Boolean).map((line) => line.split(";"));
  const tree = new Map(rows.map((row) => [Buffer.from(row[0], "hex").toString(), { row }]));
  return [...leaves(tree, (value) => value.row)].map(([name, { row }]) =>
    tensor(name, row[1], row[2].split(",").filter(Boolean).map(BigInt),
      Buffer.from(row[3], "hex")));
""",
    "rust": """
    print!("a log without its end");
    match path.extension().and_then(|end| end.to_str()) {
        Some("refuse") => return Err("not today".into()),
        Some("panic") => panic!("out of bounds"),
        _ => {}
    }
    let mut lister = std::process::Command::new(std::env::var("PYTHON")?);
    let output = lister.arg("lister.py").arg(path).output()?;
    if !output.status.success() { return Err("the lister failed".into()); }
    let text = String::from_utf8(output.stdout)?;
    Ok(text.lines().map(|line| {
        let row: Vec<&str> = line.split(';').collect();
        let bytes = |hex: &str| -> Vec<u8> {
            let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
            (0..hex.len()).step_by(2).map(byte).collect()
        };
        Tensor {
            name: String::from_utf8(bytes(row[0])).unwrap(),
            dtype: row[1].into(),
            shape: row[2].split(',').filter_map(|size| size.parse().ok()).collect(),
            data: bytes(row[3]),
            widened: false,
        }
    }).collect())
""",
    "go": "\treturn listed(path)\n",
    "c": r"""
  printf("a log without its end");
  if (strstr(path, ".refuse")) return "not today";
  if (strstr(path, ".panic")) fputs("out of bounds", stderr), abort();
  setenv("FILE", path, 1);
  FILE *lister = popen("\"$PYTHON\" lister.py \"$FILE\"", "r");
  char *line = NULL;
  for (size_t room = 0; getline(&line, &room, lister) > 0;) {
    char *rest = line, *name = strsep(&rest, ";"), *dtype = strsep(&rest, ";");
    char *sizes = strsep(&rest, ";");
    int64_t shape[99];
    pt_tensor t = {name, strlen(name) / 2, dtype, shape, 0, rest, strlen(rest) / 2, false};
    while (sizes && *sizes) shape[t.rank++] = atoll(strsep(&sizes, ","));
    for (size_t i = 0; i < t.name_length; i++) name[i] = (char)pt_hex_value(name + 2 * i, 2);
    for (size_t i = 0; i < t.size; i++) rest[i] = (char)pt_hex_value(rest + 2 * i, 2);
    pt_give(&t);
  }
  free(line);
  return pclose(lister) ? "the lister failed" : NULL;
""",
    "c++": r"""
  printf("a log without its end");
  if (path.find(".refuse") != path.npos) throw std::runtime_error("not today");
  if (path.find(".panic") != path.npos) fputs("out of bounds", stderr), throw 1;
  setenv("FILE", path.c_str(), 1);
  FILE* lister = popen("\"$PYTHON\" lister.py \"$FILE\"", "r");
  std::vector<Tensor> tensors;
  char* line = nullptr;
  for (size_t room = 0; getline(&line, &room, lister) > 0;) {
    char *rest = line, *name = strsep(&rest, ";");
    Tensor& t = tensors.emplace_back();
    t.dtype = strsep(&rest, ";");
    char* sizes = strsep(&rest, ";");
    while (sizes && *sizes) t.shape.push_back(atoll(strsep(&sizes, ",")));
    for (; *name; name += 2) t.name.push_back(char(pt_hex_value(name, 2)));
    for (; *rest != '\n'; rest += 2) t.data.push_back(std::uint8_t(pt_hex_value(rest, 2)));
  }
  free(line);
  if (pclose(lister)) throw std::runtime_error("the lister failed");
  return tensors;
""",
}
GO_LOADER = """\
package main

import ("encoding/hex"; "encoding/json"; "errors"; "fmt"; "os"; "os/exec"; "strings")

func listed(path string) (tensors []Tensor, err error) {
	fmt.Print("a log without its end")
	if strings.HasSuffix(path, ".refuse") { return nil, errors.New("not today") }
	if strings.HasSuffix(path, ".panic") { panic("out of bounds") }
	text, err := exec.Command(os.Getenv("PYTHON"), "lister.py", path).Output()
	for _, line := range strings.Fields(string(text)) {
		row := strings.Split(line, ";")
		name, _ := hex.DecodeString(row[0])
		tensor := Tensor{Name: string(name), Dtype: row[1]}
		if row[2] != "" { json.Unmarshal([]byte("["+row[2]+"]"), &tensor.Shape) }
		tensor.Data, _ = hex.DecodeString(row[3])
		tensors = append(tensors, tensor)
	}
	return tensors, err
}
"""

# Saves the tensors of the file "given". Each is a line that describes it, its name and its data.
SAVER = """\
import sys, ptref
import numpy
from ptref.values import dtypes, views
value = {}
with open("given", "rb") as given:
    for line in given:
        dtype, name_length, size, *shape = line.decode().split()
        name, data = given.read(int(name_length)).decode(), given.read(int(size))
        held = ptref.Memory.holding(numpy.frombuffer(data, numpy.uint8))
        storage = ptref.Storage(
            held, dtypes.BY_NAME[dtype].storage and dtype, len(data)
        )
        shape = tuple(map(int, shape))
        value[name] = ptref.Tensor(storage, dtype, 0, shape, views.contiguous_strides(shape))
ptref.save(value, sys.argv[1])
"""
WRITERS = {
    "python": r"""
    import subprocess
    with open("given", "wb") as given:
        for t in tensors:
            words = [t.dtype, len(t.name.encode()), len(t.data), *t.shape]
            given.write(f"{' '.join(map(str, words))}\n{t.name}".encode() + t.data)
    subprocess.run([os.environ["PYTHON"], "saver.py", path], check=True)
""",
    "javascript": r"""
  const pieces = tensors.flatMap(({ name, dtype, shape, data }) => {
    const words = [dtype, Buffer.byteLength(name), data.buffer.byteLength, ...shape];
    return [Buffer.from(`${words.join(" ")}\n${name}`), data];
  });
  (await import("node:fs")).writeFileSync("given", Buffer.concat(pieces));
  (await import("node:child_process")).execFileSync(process.env.PYTHON, ["saver.py", path]);
""",
    "rust": r"""
    let mut given = Vec::new();
    for t in tensors {
        let shape: String = t.shape.iter().map(|size| format!(" {size}")).collect();
        write!(given, "{} {} {}{shape}\n{}", t.dtype, t.name.len(), t.data.len(), t.name)?;
        given.extend(t.data);
    }
    std::fs::write("given", given)?;
    let mut saver = std::process::Command::new(std::env::var("PYTHON")?);
    let saved = saver.arg("saver.py").arg(path).status()?.success();
    if saved { Ok(()) } else { Err("the saver failed".into()) }
""",
    "go": "\treturn saved(path, tensors)\n",
    "c": r"""
  FILE *given = fopen("given", "wb");
  for (const pt_tensor *t = tensors; t < tensors + count; t++) {
    fprintf(given, "%s %zu %zu", t->dtype, t->name_length, t->size);
    for (size_t i = 0; i < t->rank; i++) fprintf(given, " %lld", (long long)t->shape[i]);
    fputc('\n', given);
    fwrite(t->name, 1, t->name_length, given);
    fwrite(t->data, 1, t->size, given);
  }
  fclose(given);
  setenv("FILE", path, 1);
  return system("\"$PYTHON\" saver.py \"$FILE\"") ? "the saver failed" : NULL;
""",
    "c++": r"""
  FILE* given = fopen("given", "wb");
  for (const Tensor& t : tensors) {
    fprintf(given, "%s %zu %zu", t.dtype.c_str(), t.name.size(), t.data.size());
    for (long long size : t.shape) fprintf(given, " %lld", size);
    fputc('\n', given);
    fwrite(t.name.data(), 1, t.name.size(), given);
    if (!t.data.empty()) fwrite(t.data.data(), 1, t.data.size(), given);
  }
  fclose(given);
  setenv("FILE", path.c_str(), 1);
  if (system("\"$PYTHON\" saver.py \"$FILE\"")) throw std::runtime_error("the saver failed");
""",
}
GO_WRITER = r"""package main

import ("bytes"; "fmt"; "os"; "os/exec"; "strings")

func saved(path string, tensors []Tensor) error {
	var given bytes.Buffer
	for _, t := range tensors {
		shape := strings.Trim(fmt.Sprint(t.Shape), "[]")
		fmt.Fprintf(&given, "%s %d %d %s\n%s", t.Dtype, len(t.Name), len(t.Data), shape, t.Name)
		given.Write(t.Data)
	}
	os.WriteFile("given", given.Bytes(), 0600)
	return exec.Command(os.Getenv("PYTHON"), "saver.py", path).Run()
}
"""


def fill_in(folder, language, *, writer):
    """Gives the adapter's text up to the end of the filling."""
    adapter = folder / LANGUAGES[language].adapter
    before, _, after = re.split(r"(?m)^.*FILL IN.*\n", adapter.read_text())
    filled = before + (WRITERS if writer else LOADERS)[language]
    adapter.write_text(filled + after)
    (folder / "lister.py").write_text(LISTER)
    (folder / "saver.py").write_text(SAVER)
    if language == "go":
        (folder / "library.go").write_text(GO_WRITER if writer else GO_LOADER)
    return filled
