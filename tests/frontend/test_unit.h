// Turns a string of C++ into IR.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "frontend/capture.h"
#include "ir/print.h"
#include "ir/serialize.h"

namespace graphlint::frontend {

struct TestUnit {
  explicit TestUnit(std::string code, const std::string& source = "/project/main.cc")
      : request{
            .source = source, .directory = "/", .arguments = {"-DGRAPHLINT_LEAN", "-I/project"}} {
    request.unsaved[source] = std::move(code);
  }

  TestUnit& with(const std::string& header, std::string code) {
    request.unsaved["/project/" + header] = std::move(code);
    return *this;
  }

  /// By way of its bytes, whose reader checks all that ir.h promises.
  ir::Unit build() const {
    return take(ir::deserialize(ir::serialize(take(capture(request)).unit)));
  }

  template <typename T>
  static T take(llvm::Expected<T> result) {
    if (!result) throw std::runtime_error(llvm::toString(result.takeError()));
    return std::move(*result);
  }

  Request request;
};

template <typename T>
const T& find(const std::vector<T>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &T::name);
  if (found == all.end()) throw std::runtime_error("nothing is named " + name);
  return *found;
}

/// The statements of the function `name`, one after another.
inline std::string body_of(const ir::Unit& unit, const std::string& name = "f") {
  std::string text;
  for (const ir::Node& statement : find(unit.functions, name).body.operands) {
    text += (text.empty() ? "" : " ") + ir::print(statement);
  }
  return text;
}

}  // namespace graphlint::frontend
