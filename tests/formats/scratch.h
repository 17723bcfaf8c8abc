// A temporary folder to write models into, and short ways to look at what was read.
#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>
#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <stdexcept>

#include "formats/read.h"

namespace graphlint::formats {

class Scratch : public testing::Test {
 protected:
  void SetUp() override { ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("formats", folder_)); }
  void TearDown() override { EXPECT_FALSE(llvm::sys::fs::remove_directories(folder_)); }

  std::string path(const std::string& name) const { return std::string(folder_) + '/' + name; }

  std::string write(const std::string& name, std::string_view bytes) const {
    std::error_code error =
        llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path(name)));
    llvm::raw_fd_ostream(path(name), error) << bytes;
    EXPECT_FALSE(error);
    return path(name);
  }

 private:
  llvm::SmallString<128> folder_;
};

/// The binary form of one of our messages, such as "tf.GraphDef".
inline std::string encode(const std::string& type, const std::string& text) {
  using namespace google::protobuf;
  const Descriptor* descriptor =
      DescriptorPool::generated_pool()->FindMessageTypeByName("graphlint.formats." + type);
  const std::unique_ptr<Message> message(
      MessageFactory::generated_factory()->GetPrototype(descriptor)->New());
  EXPECT_TRUE(TextFormat::ParseFromString(text, message.get()));
  return message->SerializeAsString();
}

inline std::string contents(const std::string& path) {
  return llvm::MemoryBuffer::getFile(path).get()->getBuffer().str();
}

template <typename T>
T must(llvm::Expected<T> result) {
  if (!result) throw std::runtime_error(llvm::toString(result.takeError()));
  return std::move(*result);
}

template <typename T>
ReadError error_of(llvm::Expected<T> result) {
  if (result) throw std::runtime_error("it was read without an error");
  return ReadError::take(result.takeError());
}

inline Graph graph_of(const std::string& path) {
  return *must(read_model(path)).meta_graphs.at(0).graph;
}

inline const Node& node(const Graph& graph, std::string_view name) {
  return graph.nodes.at(std::ranges::find(graph.nodes, name, &Node::name) - graph.nodes.begin());
}

template <typename T>
const T& attribute(const Node& node, const std::string& name) {
  return std::get<T>(node.attributes.at(name).value);
}

/// "a:0 b:1".
inline std::string inputs(const Graph& graph, std::string_view name) {
  std::string text;
  for (const Input& input : node(graph, name).inputs) {
    text += (text.empty() ? "" : " ") + graph.nodes.at(input.source.node).name + ':' +
            std::to_string(input.source.index);
  }
  return text;
}

/// "1 2 3", or "unknown".
inline std::string integers(const Tensor& tensor) {
  if (!tensor.integers()) return "unknown";
  std::string text;
  for (const Integer& value : *tensor.integers())
    text += (text.empty() ? "" : " ") + to_string(value);
  return text;
}

}  // namespace graphlint::formats
