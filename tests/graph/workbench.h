// Builds and runs graphs on the real engine, as the API layer would, a line of source to each call.
#pragma once

#include <gtest/gtest.h>

#include "graph/engine.h"
#include "rules/all.h"

namespace graphlint::graph {

class Workbench : public testing::Test {
 protected:
  static const Engine& engine() {
    static const Engine shared(rules::all_rules(), rules::all_shape_functions());
    return shared;
  }

  Location here() { return Location::in("/main.cc", ++line, 1); }
  Origin written() { return {Origin::Kind::Written, here()}; }
  Text text(std::string value) { return {std::move(value), written()}; }

  /// -1 is an unknown size.
  Shape shape(const std::vector<int64_t>& sizes) {
    const Origin origin = written();
    std::vector<Dim> dims;
    dims.reserve(sizes.size());
    for (const int64_t size : sizes) dims.push_back(size == -1 ? Dim() : Dim(size, origin));
    return Shape(std::move(dims), origin);
  }
  Tensor tensor(const std::vector<int64_t>& sizes, DType dtype = DType::Float32) {
    return {.dtype = {dtype, written()}, .shape = shape(sizes)};
  }
  Tensor scalar(int64_t value, DType dtype = DType::Int32) {
    Tensor result = tensor({}, dtype);
    result.elements = std::make_shared<Elements>(Elements{.integers = {{value, written()}}});
    return result;
  }
  Tensor strings(const std::vector<int64_t>& sizes, const std::vector<std::string>& values) {
    Elements elements;
    for (const std::string& value : values) elements.strings.push_back(text(value));
    Tensor result = tensor(sizes, DType::String);
    result.elements = std::make_shared<Elements>(std::move(elements));
    return result;
  }

  Node node(std::string op, const std::vector<Endpoint>& inputs, Attributes attributes = {},
            std::string name = {}) {
    Node result = {.name = name.empty() ? op + std::to_string(line) : std::move(name),
                   .op = std::move(op),
                   .attributes = std::move(attributes),
                   .at = here(),
                   .from_source = true};
    for (const Endpoint input : inputs) result.inputs.push_back({input});
    return result;
  }
  Endpoint add(std::string op, const std::vector<Endpoint>& inputs, Attributes attributes = {},
               std::string name = {}) {
    return {engine().add(
        *graph, node(std::move(op), inputs, std::move(attributes), std::move(name)), findings)};
  }
  Endpoint constant(Tensor value) {
    return engine().add_constant(*graph, std::move(value), "Const" + std::to_string(line), here());
  }
  Endpoint placeholder(std::string name, Shape declared = {}, DType dtype = DType::Float32) {
    return add("Placeholder", {}, {{"dtype", {dtype, written()}}, {"shape", {std::move(declared)}}},
               std::move(name));
  }
  Endpoint variable(std::string name, const std::vector<int64_t>& sizes) {
    return add("VariableV2", {}, {{"dtype", {DType::Float32}}, {"shape", {shape(sizes)}}},
               std::move(name));
  }
  /// x times a matrix of this many rows and two columns.
  Endpoint dense(Endpoint x, int64_t rows) {
    return add("MatMul", {x, constant(tensor({rows, 2}))});
  }

  static Feed feed(Endpoint target, Tensor value) {
    return {Reference::to(target), std::move(value)};
  }
  RunResult run(graph::Run request) {
    if (!request.at) request.at = here();
    return engine().run(session, request, storage, findings);
  }
  RunResult run(std::vector<Feed> feeds, const std::vector<Endpoint>& fetches) {
    graph::Run request = {.feeds = std::move(feeds)};
    for (const Endpoint fetch : fetches) request.fetches.push_back({Reference::to(fetch)});
    return run(std::move(request));
  }
  RunResult run_target(Endpoint target) { return run({.targets = {Reference::to(target)}}); }
  RunResult fetch(std::string name) {
    return run({.fetches = {{Reference::to(text(std::move(name)))}}});
  }
  void start_program() {
    graph = std::make_shared<Graph>();
    session = {.graph = graph, .at = here()};
  }

  /// The rules of the findings since the last call, merged by cause. A warning ends in "?".
  std::string found() {
    last = merge_by_cause(std::exchange(findings, {}));
    std::string ids;
    for (const Finding& finding : last) {
      ids += (ids.empty() ? "" : " ") + finding.rule;
      if (finding.severity == Severity::Warning) ids += "?";
    }
    return ids;
  }
  /// Of the first of those.
  std::string message() const { return last.empty() ? "" : last.front().message; }
  bool has_note_at(const Location& at) const {
    for (const Note& note : last.at(0).notes) {
      if (note.at == at) return true;
    }
    return false;
  }

  uint32_t line = 0;
  std::shared_ptr<Graph> graph = std::make_shared<Graph>();
  Session session = {.graph = graph, .at = here()};
  Storage storage;
  Findings findings;
  Findings last;
};

}  // namespace graphlint::graph
