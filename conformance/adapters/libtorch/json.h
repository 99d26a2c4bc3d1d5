// As much JSON as the adapter protocol needs. The torch wheel ships no parser.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

namespace json {

struct Value {
  std::string text;               // Of a string, or as written for a number or literal.
  std::vector<std::string> keys;  // Of an object, parallel to `items`.
  std::vector<Value> items;

  const Value& operator[](const std::string& key) const {
    for (size_t i = 0; i < keys.size(); ++i) {
      if (keys[i] == key) return items[i];
    }
    throw std::invalid_argument("the request has no key " + key);
  }
  bool has(const std::string& key) const {
    return std::find(keys.begin(), keys.end(), key) != keys.end();
  }
  bool is_null() const { return text == "null"; }  // Where no string can stand.
  uint64_t number() const { return std::stoull(text); }
};

class Parser {
 public:
  explicit Parser(const std::string& line) : line_(line) {}

  Value value() {
    Value result;
    if (take('{')) {
      while (!take('}')) {
        result.keys.push_back(value().text);
        take(':');
        result.items.push_back(value());
        take(',');
      }
    } else if (take('[')) {
      while (!take(']')) {
        result.items.push_back(value());
        take(',');
      }
    } else if (take('"')) {
      result.text = rest_of_string();
    } else {
      do result.text += line_.at(at_++);
      while (!std::strchr(",]} ", line_.at(at_)));
    }
    return result;
  }

 private:
  bool take(char wanted) {
    while (std::strchr(" \t\r", line_.at(at_))) ++at_;
    return line_[at_] == wanted && ++at_;
  }

  std::string rest_of_string() {
    static const std::string escapes = "bfnrt", escaped = "\b\f\n\r\t";
    std::string text;
    for (char next; (next = line_.at(at_++)) != '"';) {
      if (next != '\\') {
        text += next;
      } else if ((next = line_.at(at_++)) == 'u') {
        append_utf8(text, code_point());
      } else {
        size_t index = escapes.find(next);
        text += index == std::string::npos ? next : escaped[index];
      }
    }
    return text;
  }

  uint32_t code_unit() {
    at_ += 4;
    return std::stoul(line_.substr(at_ - 4, 4), nullptr, 16);
  }

  uint32_t code_point() {
    uint32_t high = code_unit();
    if (high < 0xD800 || high > 0xDBFF) return high;
    at_ += 2;  // The second \u of a surrogate pair.
    return 0x10000 + ((high - 0xD800) << 10) + (code_unit() - 0xDC00);
  }

  static void append_utf8(std::string& text, uint32_t point) {
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    text += static_cast<char>(leads[more] | point >> 6 * more);
    while (more--) text += static_cast<char>(0x80 | (point >> 6 * more & 0x3F));
  }

  const std::string& line_;
  size_t at_ = 0;
};

inline std::string quote(const std::string& text) {
  std::string quoted = "\"";
  for (unsigned char byte : text) {
    if (byte < 0x20 || byte == '"' || byte == '\\') {
      char escape[7];
      std::snprintf(escape, sizeof escape, "\\u%04x", byte);
      quoted += escape;
    } else {
      quoted += static_cast<char>(byte);
    }
  }
  return quoted + '"';
}

inline std::string array(const std::vector<std::string>& encoded_items) {
  std::string joined;
  for (const auto& item : encoded_items) joined += (joined.empty() ? "" : ",") + item;
  return "[" + joined + "]";
}

using Members = std::vector<std::pair<std::string, std::string>>;  // Their values are encoded.

inline std::string object(const Members& members) {
  std::string joined;
  for (const auto& [key, value] : members) joined += (joined.empty() ? "" : ",") + quote(key) + ":" + value;
  return "{" + joined + "}";
}

inline std::string to_hex(const void* data, size_t size) {
  std::string hex = "\"";
  for (size_t i = 0; i < size; ++i) {
    unsigned char byte = static_cast<const unsigned char*>(data)[i];
    hex += "0123456789abcdef"[byte >> 4];
    hex += "0123456789abcdef"[byte & 15];
  }
  return hex + '"';
}

inline std::string from_hex(const std::string& hex) {
  auto digit = [](char c) { return c <= '9' ? c - '0' : (c | 0x20) - 'a' + 10; };
  std::string bytes;
  for (size_t i = 0; i + 1 < hex.size(); i += 2) {
    bytes += static_cast<char>(digit(hex[i]) << 4 | digit(hex[i + 1]));
  }
  return bytes;
}

}  // namespace json
