// The ops on modules, on torch::jit::load, the lite interpreter and the flatbuffer serializer.
#pragma once

#include <caffe2/serialize/inline_container.h>
#include <torch/csrc/jit/mobile/file_format.h>
#include <torch/csrc/jit/mobile/flatbuffer_loader.h>
#include <torch/csrc/jit/mobile/import.h>
#include <torch/csrc/jit/serialization/export.h>
#include <torch/csrc/jit/serialization/import_read.h>

#include "graphs.h"

namespace jit = torch::jit;

#define NAME_OF(opcode, _) #opcode,
inline const char* const OPCODE_NAMES[] = {FORALL_OPCODES(NAME_OF)};  // Its own list is private.

inline bool is_flatbuffer(const std::string& path) {
  return jit::getFileFormat(path) == jit::FileFormat::FlatbufferFileFormat;
}

inline std::string function_fields(jit::mobile::Function& function) {
  const jit::mobile::Code& code = function.get_code();
  Grapher grapher;
  auto instruction = [](const jit::Instruction& each) {
    auto name = json::quote(OPCODE_NAMES[each.op]);
    return json::array({name, std::to_string(each.X), std::to_string(each.N)});
  };
  auto numbered_operator = [&](size_t number) {
    const auto& [name, overload] = code.op_names_[number];
    const int count = code.operator_input_sizes_[number];
    return json::array({json::quote(name), json::quote(overload), count < 0 ? "null" : std::to_string(count)});
  };
  auto argument = [&](const c10::Argument& each) {
    return json::object({{"name", json::quote(each.name())},
                         {"type", json::quote(type_name(each.type()))},
                         {"default", grapher.node(each.default_value().value_or(c10::IValue()))}});
  };
  return json::object({
      {"name", json::quote(function.qualname().qualifiedName())},
      {"instructions", listed(code.instructions_, instruction)},
      {"operators", listed(c10::irange(code.op_names_.size()), numbered_operator)},
      {"constants", listed(code.constants_, [](const auto& each) { return Grapher().node(each); })},
      {"types", listed(code.types_, [](const auto& each) { return json::quote(type_name(each)); })},
      {"register_size", std::to_string(code.register_size_)},
      {"arguments", listed(function.getSchema().arguments(), argument)},
      {"returns", listed(function.getSchema().returns(), argument)},
  });
}

inline std::string read_bytecode(const std::string& path, const json::Value& call) {
  const std::string& kind = call["call"].text;
  jit::mobile::Module module = jit::_load_for_mobile(path, at::kCPU);
  const auto& functions = module.compilation_unit().methods();
  if (kind == "bytecode_version") return std::to_string(module.bytecode_version());
  if (kind == "operators") return listed(jit::mobile::_export_operator_list(module), json::quote);
  if (kind == "functions") return listed(functions, [](const auto& f) { return function_fields(*f); });
  if (kind != "debug_handles") throw Unsupported{kind};
  for (const auto& function : functions) {
    if (function->qualname() == call["name"].text) return numbers(function->get_code().debug_handles_);
  }
  throw std::out_of_range("no such function");
}

// The constants, the sources and the operator version, which no loaded module shows.
inline std::string read_embedded(const std::string& path, const json::Value& call) {
  const std::string& kind = call["call"].text;
  auto [data, size] = jit::get_file_content(path.c_str());
  jit::ExtraFilesMap sources;
  std::vector<c10::IValue> constants;
  auto module = jit::parse_and_initialize_mobile_module_for_jit(data.get(), size, sources, constants);
  if (kind == "constants") return Grapher().node(c10::ivalue::Tuple::create(constants));
  if (kind == "source") return json::quote(sources.at(call["qualifier"].text));
  return std::to_string(jit::get_module_info_from_flatbuffer(data.get()).operator_version);
}

inline std::string read_records_of(const std::string& path, const json::Value& call) {
  const std::string& kind = call["call"].text;
  caffe2::serialize::PyTorchStreamReader reader(path);
  if (kind == "operator_version") return std::to_string(reader.version());
  if (kind == "constants") {
    return Grapher().node(jit::readArchiveAndTensors("constants", "", "", {}, {}, at::kCPU, reader));
  }
  std::string name = call["qualifier"].text;
  std::ranges::replace(name, '.', '/');
  auto [data, size] = reader.getRecord("code/" + name + ".py");
  return json::quote(std::string(static_cast<const char*>(data.get()), size));
}

// With `is_lite`, the lite interpreter also loads the attributes and the extra files.
inline std::string read_module(const json::Value& request, bool is_lite) {
  const std::string& path = request["path"].text;
  bool with_debug = true;
  return answer_each(request, [&](const json::Value& call) -> std::string {
    const std::string& kind = call["call"].text;
    if (kind == "without_debug") {
      if (is_lite) throw Unsupported{"filter in the lite interpreter"};
      with_debug = false;
      return "null";
    }
    if (kind == "constants" || kind == "source" || kind == "operator_version") {
      return is_flatbuffer(path) ? read_embedded(path, call) : read_records_of(path, call);
    }
    if (kind != "attributes" && kind != "extra_file") return read_bytecode(path, call);
    jit::ExtraFilesMap extra;
    if (kind == "extra_file") extra[call["name"].text];
    auto answer = [&](const auto& module) {
      Grapher grapher;
      grapher.knows_roles = !is_lite;
      if (kind == "attributes") return grapher.node(module._ivalue());
      const std::string& content = extra[call["name"].text];
      return json::to_hex(content.data(), content.size());
    };
    if (is_lite) return answer(jit::_load_for_mobile(path, at::kCPU, extra));
    return answer(jit::load(path, at::kCPU, extra, with_debug));
  });
}

inline std::string write_module(const json::Value& request) {
  const std::string &path = request["path"].text, &format = request["format"].text;
  jit::ExtraFilesMap extra;
  for (const auto& name : request["extra_files"].items) extra[name.text];
  jit::Module module = jit::load(request["original"].text, at::kCPU, extra);
  Valuer valuer(request["storages"]);
  for (const auto& change : request["changes"].items) {
    const auto& names = change["name"].items;
    jit::Object holder = module;
    for (size_t depth = 0; depth + 1 < names.size(); ++depth) {
      holder = holder.attr(names[depth].text).toObject();
    }
    holder.setattr(names.back().text, valuer.value(change["value"]));
  }
  if (format == "script") module.save(path, extra);
  if (format == "lite") module._save_for_mobile(path, extra);
  if (format == "flatbuffer") jit::save_jit_module(module, path, extra);
  return "true";
}

inline std::string write_flatbuffer(const json::Value& request) {
  jit::ExtraFilesMap extra;
  for (const auto& pair : request["extra_files"].items) {
    extra[pair.items[0].text] = json::from_hex(pair.items[1].text);
  }
  Valuer valuer(request["storages"]);
  jit::save_jit_module(valuer.value(request["value"]).toModule(), request["path"].text, extra);
  return "true";
}
