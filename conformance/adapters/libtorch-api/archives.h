// The ops of the C++ API, on torch::load, torch::save and their archives.
#pragma once

#include <fstream>

#include "optimizers.h"

inline std::vector<char> bytes_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// Calls `load` with the arguments that say where the archive is.
template <typename Load>
void from_source(const std::string& path, const std::string& source, Load load) {
  if (source.empty()) return load(path);
  std::ifstream stream(path, std::ios::binary);
  if (source == "stream") return load(static_cast<std::istream&>(stream));
  const std::vector<char> bytes = bytes_of(path);
  if (source == "buffer") return load(bytes.data(), bytes.size());
  std::function<size_t(uint64_t, void*, size_t)> read = [&](uint64_t at, void* to, size_t most) {
    const size_t length = at < bytes.size() ? std::min<size_t>(most, bytes.size() - at) : 0;
    std::copy_n(bytes.data() + at, length, static_cast<char*>(to));
    return length;
  };
  load(read, std::function<size_t()>([&] { return bytes.size(); }));
}

inline torch::nn::Functional unserializable() { return torch::nn::Functional(torch::relu); }

inline std::shared_ptr<torch::nn::Module> module_like(const json::Value& outline) {
  auto made = std::make_shared<torch::nn::Module>();
  auto blank = [](const json::Value& pair) { return torch::empty(0, dtype_named(pair.items[1].text)); };
  for (const auto& each : outline["parameters"].items) {
    made->register_parameter(each.items[0].text, blank(each), /*requires_grad=*/false);
  }
  for (const auto& each : outline["buffers"].items) made->register_buffer(each.items[0].text, blank(each));
  for (const auto& each : outline["children"].items) {
    const auto& inner = each.items[1];
    made->register_module<torch::nn::Module>(
        each.items[0].text, inner.is_null() ? unserializable().ptr() : module_like(inner));
  }
  return made;
}

inline std::string tensors_of(const torch::nn::Module& module) {
  auto all = module.named_parameters();
  all.update(module.named_buffers());
  return listed(all, [](const auto& each) {
    json::Members members = entry(each.value());
    members.emplace_back("name", json::quote(each.key()));
    return json::object(members);
  });
}

inline std::string read_keys(InputArchive& archive, const json::Value& call) {
  for (const auto& name : call["within"].items) {
    InputArchive inner;
    archive.read(name.text, inner);
    archive = std::move(inner);
  }
  if (call["call"].text == "list_keys") return listed(archive.keys(), json::quote);
  c10::IValue value;
  if (call["call"].text == "read_key") {
    archive.read(call["key"].text, value);
  } else if (!archive.try_read(call["key"].text, value)) {
    return "null";
  }
  return Grapher().node(value);
}

inline std::string read_cpp(const json::Value& request) {
  const std::string& path = request["path"].text;
  std::string source;
  const std::optional<torch::Device> cpu = torch::kCPU;
  auto loaded = [&](auto&& into) -> auto& {
    from_source(path, source, [&](auto&&... from) { torch::load(into, from..., cpu); });
    return into;
  };
  return answer_each(request, [&](const json::Value& call) -> std::string {
    const std::string& kind = call["call"].text;
    if (kind == "read_via") {
      source = call["source"].text;
      return "null";
    }
    if (kind == "pickle_load") return Grapher().node(torch::pickle_load(bytes_of(path)));
    if (kind == "load_tensor") return Grapher().node(loaded(at::Tensor()));
    if (kind == "load_vector") return Grapher().node(loaded(std::vector<at::Tensor>()));
    if (kind == "load_module") return tensors_of(*loaded(module_like(call["module"])));
    if (kind == "load_optimizer") {
      AnyOptimizer any = make_optimizer(call["kind"].text, call["groups"]);
      loaded(*any.optimizer);
      return state_and_options(any);
    }
    if (kind != "list_keys" && kind != "read_key" && kind != "try_read_key") throw Unsupported{kind};
    InputArchive archive;
    from_source(path, source, [&](auto&&... from) { archive.load_from(from..., cpu); });
    return read_keys(archive, call);
  });
}

inline std::shared_ptr<torch::nn::Module> module_of(const json::Value& node, Valuer& valuer) {
  auto made = std::make_shared<torch::nn::Module>();
  for (const auto& pair : node["pairs"].items) {
    const std::string& name = pair.items[0]["value"].text;
    const json::Value& value = pair.items[1];
    const bool is_none = value["type"].text == "none";
    if (Valuer::is_among(node["parameters"], name)) {
      at::Tensor tensor = is_none ? at::Tensor() : valuer.value(value).toTensor();
      made->register_parameter(name, tensor, !is_none && tensor.requires_grad());
    } else if (Valuer::is_among(node["buffers"], name)) {
      made->register_buffer(name, valuer.value(value).toTensor());
    } else {
      made->register_module<torch::nn::Module>(
          name, is_none ? unserializable().ptr() : module_of(value, valuer));
    }
  }
  return made;
}

inline void fill(OutputArchive& archive, const json::Value& node, Valuer& valuer) {
  for (const auto& pair : node["pairs"].items) {
    const std::string& key = pair.items[0]["value"].text;
    const json::Value& value = pair.items[1];
    const bool is_buffer = Valuer::is_among(node["buffers"], key);
    if (value["type"].text == "module") {
      OutputArchive inner(archive.compilation_unit());
      fill(inner, value, valuer);
      archive.write(key, inner);
    } else if (is_buffer || Valuer::is_among(node["parameters"], key)) {
      archive.write(key, valuer.value(value).toTensor(), is_buffer);
    } else {
      archive.write(key, valuer.value(value));
    }
  }
}

// Calls `save` with the argument that says where the archive goes.
template <typename Save>
void to_sink(const std::string& path, const std::string& sink, Save save) {
  if (sink.empty()) return save(path);
  std::ofstream stream(path, std::ios::binary);
  if (sink == "stream") return save(static_cast<std::ostream&>(stream));
  save(std::function<size_t(const void*, size_t)>([&](const void* data, size_t length) {
    stream.write(static_cast<const char*>(data), length);
    return length;
  }));
}

inline std::string write_cpp(const json::Value& request) {
  const std::string& path = request["path"].text;
  std::string sink;
  auto save = [&](const auto& value) { to_sink(path, sink, [&](auto&& to) { torch::save(value, to); }); };
  return answer_each(request, [&](const json::Value& call) {
    const std::string& kind = call["call"].text;
    if (kind == "write_via") {
      sink = call["sink"].text;
      return "null";
    }
    if (!call.has("storages")) throw Unsupported{kind};
    Valuer valuer(call["storages"]);
    const json::Value& node = call["value"];
    if (kind == "save_tensor") {
      save(valuer.value(node).toTensor());
    } else if (kind == "save_vector") {
      save(valuer.value(node).toTensorVector());
    } else if (kind == "save_module") {
      save(module_of(node, valuer));
    } else if (kind == "save_optimizer") {
      save(*optimizer_from(node, valuer).optimizer);
    } else if (kind == "save_archive") {
      OutputArchive archive(std::make_shared<torch::jit::CompilationUnit>());
      fill(archive, node, valuer);
      to_sink(path, sink, [&](auto&& to) { archive.save_to(to); });
    } else if (kind == "pickle_save") {
      const std::vector<char> bytes = torch::pickle_save(valuer.value(node));
      std::ofstream(path, std::ios::binary).write(bytes.data(), bytes.size());
    } else {
      throw Unsupported{kind};
    }
    return "null";
  });
}
