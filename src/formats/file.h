// A model file mapped into memory, and its parsing as a protobuf message.
#pragma once

#include <google/protobuf/text_format.h>
#include <llvm/Support/MemoryBuffer.h>

#include <memory>
#include <string>
#include <string_view>

#include "formats/read.h"
#include "formats/wire.h"
#include "graphlint/format.h"

namespace graphlint::formats {

template <typename... Args>
llvm::Error fail(ReadError::Kind kind, Location at, Format<Args...> cause, const Args&... args) {
  return llvm::make_error<ReadError>(kind, std::move(at), graphlint::format(cause, args...));
}

/// `path` made absolute, with `below` appended.
std::string absolute(std::string_view path, std::string_view below = {});
bool is_file(std::string_view path);
bool is_folder(std::string_view path);

/// Where a message of a text file stands. Everything in a binary file stands at line 0.
class Place {
 public:
  explicit Place(Location at, const google::protobuf::Descriptor* type = nullptr,
                 const google::protobuf::TextFormat::ParseInfoTree* tree = nullptr)
      : at_(std::move(at)), type_(type), tree_(tree) {}

  /// That of the message in a field; `index` is for a repeated one.
  Place child(int field_number, int index = -1) const;
  const Location& at() const { return at_; }

 private:
  Location at_;
  const google::protobuf::Descriptor* type_;
  const google::protobuf::TextFormat::ParseInfoTree* tree_;
};

class File {
 public:
  static llvm::Expected<File> open(std::string_view path);

  std::string_view bytes() const { return buffer_->getBuffer(); }
  const Location& at() const { return at_; }

  /// Both give the place of the whole message, which lives as long as this file.
  llvm::Expected<Place> parse_binary(google::protobuf::Message& message,
                                     const Weights& weights) const;
  llvm::Expected<Place> parse_text(google::protobuf::Message& message);

 private:
  File() = default;

  Location at_;
  std::unique_ptr<llvm::MemoryBuffer> buffer_;
  std::unique_ptr<google::protobuf::TextFormat::ParseInfoTree> lines_;
};

/// Text without the byte order mark that some editors put first.
std::string_view without_bom(std::string_view text);

}  // namespace graphlint::formats
