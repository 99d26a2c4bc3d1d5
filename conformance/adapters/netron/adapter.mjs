// The adapter of netron's PyTorch reader. Its argument is a Python that has netron's wheel.
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { createInterface } from "node:readline";

const locate = "import netron, pathlib; print(pathlib.Path(netron.__file__).parent.as_uri())";
const folder = execFileSync(process.argv[2], ["-c", locate], { encoding: "utf8" }).trim();

// Each of netron's modules keeps its classes in an object of its own name, and exports only some.
async function internals(name) {
  const source = readFileSync(new URL(`${folder}/${name}.js`), "utf8");
  const module = `${source.replaceAll("'./", `'${folder}/`)}\nexport default ${name};`;
  return (await import(`data:text/javascript,${encodeURIComponent(module)}`)).default;
}
const [view, pytorch] = [await internals("view"), await internals("pytorch")];
const { Tensor } = await import(`${folder}/base.js`);
const { FileStream } = await import(`${folder}/node.js`);

const DTYPES = { boolean: "bool", "complex<float32>": "complex64", "complex<float64>": "complex128" };

// netron decodes to JavaScript's numbers, so all but uint64 is widened.
function entry(name, value) {
  const tensor = new Tensor(new pytorch.Tensor(new pytorch.Context(), name, value));
  const { dataType, shape } = tensor.type;
  const dtype = DTYPES[dataType] ?? dataType.replace("float8", "float8_");
  const items = tensor.data ? [tensor.value].flat(Infinity) : []; // A meta tensor has no data.
  const [as, array] =
    dtype.startsWith("complex") ? ["complex128", Float64Array.from(items.flatMap((z) => [z.real, z.imaginary]))]
    : dtype.includes("float") ? ["float64", Float64Array.from(items)]
    : [dtype === "uint64" ? dtype : "int64", BigInt64Array.from(items, BigInt)];
  const hex = Buffer.from(array.buffer).toString("hex");
  // A size of over 5 bytes comes as a list of its bytes, which the protocol cannot hold unflattened.
  return { name, dtype, as, shape: shape.dimensions.flat().map(Number), hex };
}

function tensors(value, path, holders = []) {
  if (holders.includes(value)) return [];
  const within = (part, partPath) => tensors(part, partPath, [...holders, value]);
  if (pytorch.Utility.isTensor(value)) return [entry(path.join("."), value)];
  if (value?._c) return within(value._c, path);
  // An object of TorchScript. netron shows all its attributes, and in a flatbuffer knows no roles.
  if (value?._typ) {
    const names = Array.from({ length: value._typ.numAttributes() }, (_, slot) => value._typ.getAttributeName(slot));
    return names.flatMap((name) => within(value.__getattr__(name), [...path, name]));
  }
  if (value?._modules) return [value._parameters, value._buffers, value._modules].flatMap((part) => within(part, path));
  if (!(value instanceof Map || Array.isArray(value))) return [];
  return [...value.entries()].flatMap(([key, item]) => within(item, [...path, key]));
}

async function answer({ op, path }) {
  if (op !== "tensors") return { unsupported: `no op ${op}` };
  try {
    const { size, mtimeMs } = statSync(path);
    const asset = (name) => readFileSync(new URL(`${folder}/${name}`), "utf8");
    const require = (url) => import(`${url}.js`); // `internals` has made each path a URL.
    const context = new view.Context({ asset, require, error() {} }, path, new FileStream(path, 0, size, mtimeMs));
    const factory = new pytorch.ModelFactory();
    if (!(await factory.match(context))) return { rejected: "no reader matches" };
    await factory.open(context); // The model that it returns is laid out for display, under other names.
    const { module, modules } = context.value; // A package has several pickles.
    return { tensors: [...(modules?.values() ?? [module])].flatMap((root) => tensors(root, [])) };
  } catch (error) {
    return { rejected: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...(await answer(request)) }));
}
