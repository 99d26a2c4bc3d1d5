// The adapter of libtorch's C++ API and of its loaders of modules. ../libtorch/launch.py compiles
// it. With --lite, it only reads modules, and does so through the lite interpreter.

#include "archives.h"
#include "modules.h"

int main(int count, char** arguments) {
  const bool is_lite = std::count(arguments, arguments + count, std::string("--lite"));
  serve([&](const json::Value& request) {
    const std::string& op = request["op"].text;
    const bool has_calls = request.has("calls");
    return attempt(has_calls ? "results" : "written", [&] {
      if (op == "read_module") return read_module(request, is_lite);
      if (is_lite) throw Unsupported{op + " in the lite interpreter"};
      if (op == "write_module") return write_module(request);
      if (op == "write_flatbuffer") return write_flatbuffer(request);
      if (op == "read_cpp") return read_cpp(request);
      if (op == "write_cpp") return write_cpp(request);
      if (op == "train") return train(request);
      throw Unsupported{op};
    });
  });
}
