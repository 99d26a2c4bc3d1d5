// From what libtorch returns or throws to a reply.
#pragma once

#include <c10/util/Exception.h>

#include <iostream>

#include "json.h"

struct Unsupported {
  std::string what;
};

// One member of a reply: the action's JSON under `key`, or why there is none.
template <typename Action>
std::string attempt(const std::string& key, Action action) {
  try {
    return json::quote(key) + ":" + action();
  } catch (const Unsupported& unsupported) {
    return "\"unsupported\":" + json::quote("libtorch has no " + unsupported.what);
  } catch (const c10::Error& error) {
    return "\"rejected\":" + json::quote(error.what_without_backtrace());
  } catch (const std::exception& error) {
    return "\"rejected\":" + json::quote(error.what());
  }
}

template <typename Perform>
std::string answer_each(const json::Value& request, Perform perform) {
  std::vector<std::string> results;
  for (const auto& call : request["calls"].items) {
    results.push_back("{" + attempt("value", [&] { return perform(call); }) + "}");
  }
  return json::array(results);
}

template <typename Answer>
void serve(Answer answer) {
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line);) {
    const json::Value request = json::Parser(line).value();
    const std::string member = answer(request);
    std::cout << "{\"id\":" << request["id"].text << "," << member << "}" << std::endl;
  }
}
