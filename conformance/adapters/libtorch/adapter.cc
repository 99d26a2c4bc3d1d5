// The adapter of caffe2::serialize::PyTorchStreamReader and PyTorchStreamWriter.
// launch.py compiles it. The reader has no getter for the archive's name, hence
// -fno-access-control there.

#include <caffe2/serialize/file_adapter.h>
#include <caffe2/serialize/inline_container.h>

#include <algorithm>
#include <cstdlib>

#include "replies.h"

namespace {

using caffe2::serialize::FileAdapter;
using caffe2::serialize::PyTorchStreamReader;
using caffe2::serialize::PyTorchStreamWriter;
using caffe2::serialize::ReadAdapterInterface;

std::vector<std::shared_ptr<ReadAdapterInterface>> extra_readers(
    const std::string& path, const json::Value& call) {
  std::vector<std::shared_ptr<ReadAdapterInterface>> readers;
  while (readers.size() + 1 < call["readers"].number()) {
    readers.push_back(std::make_shared<FileAdapter>(path));
  }
  return readers;
}

std::string read_into(PyTorchStreamReader& reader, const std::string& path, const json::Value& call) {
  const std::string &kind = call["call"].text, &name = call["name"].text;
  std::string buffer(call["size"].number(), '\0');
  size_t filled;
  if (kind == "get_into") {
    filled = reader.getRecord(name, buffer.data(), buffer.size());
  } else if (kind == "get_into_chunked") {
    auto copy = [](void* to, const void* from, size_t size) { std::memcpy(to, from, size); };
    filled = reader.getRecord(
        name, buffer.data(), buffer.size(), call["chunk_size"].number(), nullptr, copy);
  } else {
    auto readers = extra_readers(path, call);
    filled = reader.getRecord(name, buffer.data(), buffer.size(), readers);
  }
  return json::to_hex(buffer.data(), filled);
}

std::string read_chunks(PyTorchStreamReader& reader, const json::Value& call) {
  const std::string& name = call["name"].text;
  std::string buffer(call["chunk_size"].number(), '\0');
  auto iterator = reader.createChunkReaderIter(name, reader.getRecordSize(name), buffer.size());
  std::vector<std::string> chunks;
  while (size_t size = iterator.next(buffer.data())) {
    chunks.push_back(json::to_hex(buffer.data(), size));
  }
  return json::array(chunks);
}

std::string read(PyTorchStreamReader& reader, const std::string& path, const json::Value& call) {
  const std::string& kind = call["call"].text;
  auto name = [&] { return call["name"].text; };
  if (kind == "has") return reader.hasRecord(name()) ? "true" : "false";
  if (kind == "size") return std::to_string(reader.getRecordSize(name()));
  if (kind == "offset") return std::to_string(reader.getRecordOffset(name()));
  if (kind == "header_offset") return std::to_string(reader.getRecordHeaderOffset(name()));
  if (kind == "version") return std::to_string(reader.version());
  if (kind == "serialization_id") return json::quote(reader.serializationId());
  if (kind == "archive_name") return json::quote(reader.archive_name_);
  if (kind == "chunks") return read_chunks(reader, call);
  if (kind == "get_into" || kind == "get_into_chunked" || kind == "get_into_parallel") {
    return read_into(reader, path, call);
  }
  if (kind == "list") {
    std::vector<std::string> names = reader.getAllRecords();
    std::transform(names.begin(), names.end(), names.begin(), json::quote);
    return json::array(names);
  }
  if (kind == "get") {
    auto [data, size] = reader.getRecord(name());
    return json::to_hex(data.get(), size);
  }
  if (kind == "get_range") {  // PyTorch reads only whole records.
    auto [data, size] = reader.getRecord(name());
    size_t start = std::min<size_t>(call["start"].number(), size);
    size_t length = std::min<size_t>(call["length"].number(), size - start);
    return json::to_hex(static_cast<const char*>(data.get()) + start, length);
  }
  if (kind == "get_parallel") {
    auto readers = extra_readers(path, call);
    auto [data, size] = reader.getRecord(name(), readers);
    return json::to_hex(data.get(), size);
  }
  if (kind == "skip_debug") {
    reader.setShouldLoadDebugSymbol(false);
    return "null";
  }
  throw Unsupported{kind};
}

std::string read_records(const json::Value& request) {
  const std::string& path = request["path"].text;
  PyTorchStreamReader reader(path);
  // PyTorch leaves this uninitialised. At 0, extra readers are always used.
  reader.setAdditionalReaderSizeThreshold(0);
  return answer_each(request, [&](const json::Value& call) { return read(reader, path, call); });
}

std::string write(PyTorchStreamWriter& writer, const json::Value& call) {
  const std::string& kind = call["call"].text;
  if (kind == "put" || kind == "put_deflated") {
    std::string data = json::from_hex(call["hex"].text);
    writer.writeRecord(call["name"].text, data.data(), data.size(), kind == "put_deflated");
  } else if (kind == "put_repeated") {
    std::string piece = json::from_hex(call["hex"].text), data;
    for (size_t n = 0; n < call["times"].number(); n++) data += piece;
    writer.writeRecord(call["name"].text, data.data(), data.size());
  } else if (kind == "put_zeros") {
    size_t size = call["size"].number();
    // calloc's pages take no memory until they are written to.
    std::unique_ptr<void, void (*)(void*)> zeros(std::calloc(size + 1, 1), std::free);
    if (!zeros) throw std::bad_alloc();
    writer.writeRecord(call["name"].text, zeros.get(), size);
  } else if (kind == "reserve") {
    writer.writeRecord(call["name"].text, nullptr, call["size"].number());
  } else if (kind == "min_version") {
    writer.setMinVersion(call["version"].number());
  } else if (kind == "close") {
    writer.writeEndOfFile();
  } else if (kind != "set_alignment" && kind != "skip_crc") {  // Those took effect on opening.
    throw Unsupported{kind};
  }
  return "null";
}

std::string write_records(const json::Value& request) {
  bool compute_crc = true;
  uint64_t alignment = 64;
  for (const auto& call : request["calls"].items) {
    if (call["call"].text == "skip_crc") compute_crc = false;
    if (call["call"].text == "set_alignment") alignment = call["alignment"].number();
  }
  PyTorchStreamWriter writer(request["path"].text, compute_crc, alignment);
  return answer_each(request, [&](const json::Value& call) { return write(writer, call); });
}

}  // namespace

int main() {
  serve([](const json::Value& request) {
    return attempt("results", [&] {
      const std::string& op = request["op"].text;
      if (op == "read_records") return read_records(request);
      if (op == "write_records") return write_records(request);
      throw Unsupported{op};
    });
  });
}
