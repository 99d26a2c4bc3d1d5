// From an IValue to the protocol's graph, and from the graph of a write request to an IValue.
#pragma once

#include <torch/csrc/jit/mobile/type_parser.h>
#include <torch/script.h>
#include <torch/torch.h>

#include <bit>

#include "../libtorch/replies.h"

inline std::string dtype_name(c10::ScalarType type) {
  return std::string(c10::getDtypeNames(type).first);
}

inline c10::ScalarType dtype_named(const std::string& name) {
  const auto& known = c10::getStringToDtypeMap();
  if (!known.count(name)) throw Unsupported{"dtype " + name};
  return known.at(name);
}

// The lite interpreter keeps its types in another form.
inline std::string type_name(c10::TypePtr type) {
  if (auto dynamic = type->castRaw<c10::DynamicType>()) type = dynamic->fallback();
  return type->annotation_str();
}

template <typename Items, typename Encode>
std::string listed(const Items& items, Encode encode) {
  std::vector<std::string> encoded;
  for (const auto& item : items) encoded.push_back(encode(item));
  return json::array(encoded);
}

template <typename Numbers>
std::string numbers(const Numbers& items) {
  return listed(items, [](int64_t number) { return std::to_string(number); });
}

inline std::string bits(double number) {
  char digits[17];
  std::snprintf(digits, sizeof digits, "%016llx", std::bit_cast<unsigned long long>(number));
  return json::quote(digits);
}

// The dtype, the shape and the elements.
inline json::Members entry(const at::Tensor& tensor) {
  at::Tensor plain = tensor.is_quantized() ? tensor.int_repr() : tensor.detach();
  plain = plain.resolve_conj().resolve_neg();
  if (plain.element_size() == 1) plain = plain.view(at::kByte);  // Some dtypes have no copy.
  if (plain.element_size() == 2) plain = plain.view(at::kShort);
  plain = plain.contiguous();
  return {{"dtype", json::quote(dtype_name(tensor.scalar_type()))},
          {"shape", numbers(tensor.sizes())},
          {"hex", json::to_hex(plain.const_data_ptr(), plain.nbytes())}};
}

class Grapher {
 public:
  std::string node(const c10::IValue& value) {
    if (!(value.isTensor() || value.isList() || value.isGenericDict() || value.isObject())) {
      return json::object(fields(value));
    }
    const void* address = value.internalToPointer();
    const std::string id = std::to_string(reinterpret_cast<size_t>(address));
    if (!seen_.emplace(address, value).second) return json::object({{"type", "\"ref\""}, {"id", id}});
    return json::object(with(fields(value), {{"id", id}}));
  }

  template <typename Values>
  std::string nodes(const Values& values) {
    return listed(values, [&](const c10::IValue& value) { return node(value); });
  }

 private:
  static json::Members with(json::Members members, const json::Members& more) {
    members.insert(members.end(), more.begin(), more.end());
    return members;
  }

  static json::Members typed(const std::string& type, const json::Members& more = {}) {
    return with({{"type", json::quote(type)}}, more);
  }

  std::string pair(const c10::IValue& key, const c10::IValue& value) {
    return json::array({node(key), node(value)});
  }

  json::Members fields(const c10::IValue& value) {
    if (value.isNone()) return typed("none");
    if (value.isBool()) return typed("bool", {{"value", value.toBool() ? "true" : "false"}});
    if (value.isInt()) return typed("int", {{"value", json::quote(std::to_string(value.toInt()))}});
    if (value.isDouble()) return typed("float", {{"bits", bits(value.toDouble())}});
    if (value.isString()) return typed("str", {{"value", json::quote(value.toStringRef())}});
    if (value.isDevice()) return typed("device", {{"value", json::quote(value.toDevice().str())}});
    if (value.isTuple()) return typed("tuple", {{"items", nodes(value.toTupleRef().elements())}});
    if (value.isTensor()) return tensor(value.toTensor());
    if (value.isObject()) return object(value.toObject());
    if (value.isComplexDouble()) {
      auto number = value.toComplexDouble();
      return typed("complex", {{"real", bits(number.real())}, {"imag", bits(number.imag())}});
    }
    if (value.isEnum()) {
      auto member = value.toEnumHolder();
      auto name = json::quote(member->qualifiedClassName());
      return typed("enum", {{"class", name}, {"state", node(member->value())}});
    }
    if (value.isList()) {
      auto tag = json::quote("List[" + type_name(value.toList().elementType()) + "]");
      return typed("list", {{"tag", tag}, {"items", nodes(value.toListRef())}});
    }
    if (!value.isGenericDict()) throw Unsupported{"node for a " + value.tagKind()};
    auto dict = value.toGenericDict();
    auto tag = "Dict[" + type_name(dict.keyType()) + ", " + type_name(dict.valueType()) + "]";
    auto pairs = listed(dict, [&](const auto& each) { return pair(each.key(), each.value()); });
    return typed("dict", {{"tag", json::quote(tag)}, {"pairs", pairs}});
  }

  json::Members object(const c10::intrusive_ptr<c10::ivalue::Object>& value) {
    auto type = value->type();
    const std::string name = json::quote(type->name()->qualifiedName());
    // Loading has run its __setstate__, so only __getstate__ can give the state back.
    if (auto* getter = type->findMethod("__getstate__"); getter && type->findMethod("__setstate__")) {
      return typed("opaque", {{"class", name}, {"state", node((*getter)({value}))}});
    }
    std::vector<std::string> pairs, parameters, buffers;
    for (size_t slot = 0; slot < type->numAttributes(); ++slot) {
      const std::string& attribute = type->getAttributeName(slot);
      pairs.push_back(pair(attribute, value->getSlot(slot)));
      if (!type->is_module()) continue;
      if (type->is_parameter(slot)) parameters.push_back(json::quote(attribute));
      if (type->is_buffer(slot)) buffers.push_back(json::quote(attribute));
    }
    json::Members members = {{"class", name}, {"pairs", json::array(pairs)}};
    if (!type->is_module()) return typed("instance", members);
    if (!knows_roles) return typed("module", members);
    json::Members roles = {{"parameters", json::array(parameters)}, {"buffers", json::array(buffers)}};
    return typed("module", with(members, roles));
  }

  static std::string part(const at::Tensor& value) {
    return json::object(typed("tensor", entry(value)));
  }

  json::Members tensor(const at::Tensor& value) {
    json::Members traits = {{"requires_grad", value.requires_grad() ? "true" : "false"}};
    if (value.layout() != at::kStrided) return with(sparse(value), traits);
    if (value.is_quantized()) return with(typed("quantized", entry(value)), scaling(value));
    auto storage = reinterpret_cast<size_t>(value.storage().unsafeGetStorageImpl());
    json::Members view = {{"storage", std::to_string(storage)},
                          {"offset", std::to_string(value.storage_offset())},
                          {"stride", numbers(value.strides())}};
    return with(with(typed("tensor", entry(value)), view), traits);
  }

  json::Members scaling(const at::Tensor& value) {
    if (value.qscheme() == at::kPerTensorAffine) {
      return {{"scale", node(value.q_scale())}, {"zero_point", node(value.q_zero_point())}};
    }
    return {{"scale", part(value.q_per_channel_scales())},
            {"zero_point", part(value.q_per_channel_zero_points())},
            {"axis", std::to_string(value.q_per_channel_axis())}};
  }

  static json::Members sparse(const at::Tensor& value) {
    const bool is_coo = value.is_sparse();
    auto indices = is_coo ? std::vector{value._indices()}
                          : std::vector{value.crow_indices(), value.col_indices()};
    return typed("sparse", {{"layout", is_coo ? "\"torch.sparse_coo\"" : "\"torch.sparse_csr\""},
                            {"dtype", json::quote(dtype_name(value.scalar_type()))},
                            {"shape", numbers(value.sizes())},
                            {"indices", listed(indices, part)},
                            {"values", part(is_coo ? value._values() : value.values())}});
  }

  std::map<const void*, c10::IValue> seen_;

 public:
  bool knows_roles = true;  // The lite interpreter reads no declarations.
};

class Valuer {
 public:
  explicit Valuer(const json::Value& storages) {
    for (const auto& each : storages.items) storages_.push_back(storage(each.text));
  }

  c10::IValue value(const json::Value& node) {
    if (node["type"].text == "ref") return by_id_.at(node["id"].text);
    c10::IValue made = make(node);
    if (node.has("id")) by_id_[node["id"].text] = made;
    return made;
  }

  static bool is_among(const json::Value& names, const std::string& name) {
    return std::ranges::any_of(names.items, [&](const auto& each) { return each.text == name; });
  }

 private:
  static at::Storage storage(const std::string& hex) {
    const std::string bytes = json::from_hex(hex);
    at::Tensor held = at::empty({static_cast<int64_t>(bytes.size())}, at::kByte);
    std::copy(bytes.begin(), bytes.end(), static_cast<char*>(held.data_ptr()));
    return held.storage();
  }

  static double number(const json::Value& digits) {
    return std::bit_cast<double>(std::stoull(digits.text, nullptr, 16));
  }

  static std::vector<int64_t> integers(const json::Value& list) {
    std::vector<int64_t> made;
    for (const auto& each : list.items) made.push_back(each.number());
    return made;
  }

  static bool is_set(const json::Value& node, const std::string& key) {
    return node.has(key) && node[key].text == "true";
  }

  c10::IValue make(const json::Value& node) {
    const std::string& type = node["type"].text;
    if (type == "none") return {};
    if (type == "bool") return is_set(node, "value");
    if (type == "int") return static_cast<int64_t>(std::stoll(node["value"].text));
    if (type == "float") return number(node["bits"]);
    if (type == "complex") return c10::complex<double>(number(node["real"]), number(node["imag"]));
    if (type == "str") return node["value"].text;
    if (type == "device") return c10::Device(node["value"].text);
    if (type == "module") return module(node)._ivalue();
    if (type == "tuple" || type == "list") return sequence(node);
    if (type != "dict") return tensor(node).requires_grad_(is_set(node, "requires_grad"));
    auto tag = c10::parseType(node["tag"].text);
    c10::impl::GenericDict dict(tag->containedType(0), tag->containedType(1));
    for (const auto& pair : node["pairs"].items) {
      c10::IValue key = value(pair.items[0]);
      dict.insert(key, value(pair.items[1]));
    }
    return dict;
  }

  c10::IValue sequence(const json::Value& node) {
    std::vector<c10::IValue> items;
    for (const auto& item : node["items"].items) items.push_back(value(item));
    if (node["type"].text == "tuple") return c10::ivalue::Tuple::create(items);
    c10::impl::GenericList list(c10::parseType(node["tag"].text)->containedType(0));
    for (const auto& item : items) list.push_back(item);
    return list;
  }

  torch::jit::Module module(const json::Value& node) {
    torch::jit::Module made("__torch__.Module", classes_, /*shouldMangle=*/true);
    for (const auto& pair : node["pairs"].items) {
      const std::string& name = pair.items[0]["value"].text;
      c10::IValue attribute = value(pair.items[1]);
      made.register_attribute(name, attribute.type(), attribute, is_among(node["parameters"], name),
                              is_among(node["buffers"], name));
    }
    return made;
  }

  at::Tensor dense(const json::Value& node, const std::string& dtype) {
    at::Tensor made = at::empty({0}, dtype_named(dtype));
    if (!node.has("storage")) return made.set_(storage(node["hex"].text), 0, integers(node["shape"]));
    made.set_(storages_.at(node["storage"].number()), node["offset"].number(),
              integers(node["shape"]), integers(node["stride"]));
    made._set_conj(is_set(node, "conj"));
    made._set_neg(is_set(node, "neg"));
    return made;
  }

  at::Tensor tensor(const json::Value& node) {
    const std::string &type = node["type"].text, &dtype = node["dtype"].text;
    if (type == "tensor") return dense(node, dtype);
    if (type == "sparse") {
      const auto& indices = node["indices"].items;
      at::Tensor first = tensor(indices[0]), values = tensor(node["values"]);
      if (indices.size() == 1) return at::sparse_coo_tensor(first, values, integers(node["shape"]));
      return at::sparse_csr_tensor(first, tensor(indices[1]), values, integers(node["shape"]),
                                   values.options().layout(at::kSparseCsr));
    }
    if (type != "quantized") throw Unsupported{"node " + type};
    at::Tensor whole = dense(node, dtype.substr(1));
    c10::IValue scale = value(node["scale"]), zero_point = value(node["zero_point"]);
    if (!node.has("axis")) {
      return at::_make_per_tensor_quantized_tensor(whole, scale.toDouble(), zero_point.toInt());
    }
    return at::_make_per_channel_quantized_tensor(whole, scale.toTensor(), zero_point.toTensor(),
                                                  node["axis"].number());
  }

  std::vector<at::Storage> storages_;
  std::map<std::string, c10::IValue> by_id_;
  std::shared_ptr<torch::jit::CompilationUnit> classes_ =
      std::make_shared<torch::jit::CompilationUnit>();
};
