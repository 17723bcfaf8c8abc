#include "formats/file.h"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <sys/mman.h>

#include "formats/limits.h"

namespace graphlint::formats {
namespace {

namespace protobuf = google::protobuf;
using enum ReadError::Kind;

constexpr std::string_view kLfsPointer = "version https://git-lfs.";

Location at_line(Location file, int line, int column) {
  file.line = line + 1;
  file.column = column + 1;
  return file;
}

/// Protobuf counts a tab as up to eight columns, where a Location counts bytes.
std::string indented_by_spaces(std::string text) {
  bool in_indent = true;
  for (char& letter : text) {
    if (in_indent && letter == '\t') letter = ' ';
    in_indent = letter == '\n' || (in_indent && letter == ' ');
  }
  return text;
}

llvm::Error too_many_nodes(const Location& file) {
  return fail(Unsupported, file, "has more nodes than the limit of {}", kMaxNodes);
}

struct FirstError : protobuf::io::ErrorCollector {
  void AddError(int at_line, int at_column, const std::string& text) override {
    if (!message.empty()) return;
    line = at_line;
    column = at_column;
    message = text;
  }

  int line = -1;
  int column = -1;
  std::string message;
};

}  // namespace

std::string absolute(std::string_view path, std::string_view below) {
  llvm::SmallString<256> whole(path);
  llvm::sys::path::append(whole, below);
  if (llvm::sys::fs::make_absolute(whole)) return std::string(whole);
  llvm::sys::path::remove_dots(whole);
  return std::string(whole);
}

bool is_file(std::string_view path) { return llvm::sys::fs::is_regular_file(path); }
bool is_folder(std::string_view path) { return llvm::sys::fs::is_directory(path); }

std::string_view without_bom(std::string_view text) {
  constexpr std::string_view kBom = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kBom) ? kBom.size() : 0);
}

Place Place::child(int field_number, int index) const {
  if (!tree_) return *this;
  const protobuf::FieldDescriptor* field = type_->FindFieldByNumber(field_number);
  const auto start = tree_->GetLocation(field, index);
  Location at = at_;
  if (start.line >= 0) {
    at = at_line(at_, start.line, start.column);
    at.end_line = at.line;
    at.end_column = at.column + field->name().size();
  }
  return Place(std::move(at), field->message_type(), tree_->GetTreeForNested(field, index));
}

llvm::Expected<File> File::open(std::string_view path) {
  File file;
  file.at_ = Location::in(absolute(path));
  if (is_folder(path)) return fail(Malformed, file.at_, "is a folder, not a file");
  // Opening a pipe could wait for ever.
  if (!is_file(path)) {
    return fail(Missing, file.at_, "{}",
                llvm::sys::fs::exists(path) ? "is not a regular file" : "does not exist");
  }
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!buffer) return fail(Missing, file.at_, "cannot be read: {}", buffer.getError().message());
  file.buffer_ = std::move(*buffer);
  if (file.bytes().starts_with(kLfsPointer)) {
    return fail(Missing, file.at_, "is a Git LFS pointer, not the file itself: run 'git lfs pull'");
  }
  return file;
}

llvm::Expected<Place> File::parse_binary(protobuf::Message& message, const Weights& weights) const {
  std::string structure;
  // LLVM's dontNeedIfMmap goes through posix_madvise, which glibc ignores.
  const auto release = [&] {
    if (buffer_->getBufferKind() != llvm::MemoryBuffer::MemoryBuffer_MMap) return;
    madvise(const_cast<char*>(bytes().data()), bytes().size(), MADV_DONTNEED);
  };
  const auto state = copy_structure(bytes(), *message.GetDescriptor(), weights, release, structure);
  if (state == WireReader::State::Truncated) {
    return fail(Malformed, at_, "is truncated: it ends after {} bytes, within a field",
                bytes().size());
  }
  if (structure.size() > kMaxMessageBytes) {
    return fail(Unsupported, at_, "holds more than 2 GiB besides its weights");
  }
  if (state == WireReader::State::Sound &&
      count_nodes(structure, *message.GetDescriptor()) > kMaxNodes) {
    return too_many_nodes(at_);
  }
  if (state != WireReader::State::Sound || !message.ParseFromString(structure)) {
    return fail(Malformed, at_, "is damaged: it is not valid protobuf data");
  }
  return Place(at_);
}

llvm::Expected<Place> File::parse_text(protobuf::Message& message) {
  const std::string_view text = without_bom(bytes());
  if (text.size() > kMaxMessageBytes) return fail(Unsupported, at_, "is more than 2 GiB of text");
  // As protobuf prints them, since no other writer makes so many.
  const llvm::StringRef words = text;
  if (words.count("node {") + words.count("node_def {") > kMaxNodes) return too_many_nodes(at_);
  lines_ = std::make_unique<protobuf::TextFormat::ParseInfoTree>();
  FirstError error;
  protobuf::TextFormat::Parser parser;
  parser.AllowUnknownField(true);
  parser.AllowUnknownExtension(true);
  parser.SetRecursionLimit(kMaxNesting);
  parser.RecordErrorsTo(&error);
  parser.WriteLocationsTo(lines_.get());
  const std::string spaced = words.contains('\t') ? indented_by_spaces(words.str()) : "";
  protobuf::io::ArrayInputStream stream(spaced.empty() ? text.data() : spaced.data(),
                                        static_cast<int>(text.size()));
  if (!parser.Parse(&stream, &message) || !error.message.empty()) {
    return fail(Malformed, at_line(at_, error.line, error.column),
                "is truncated or is not valid protobuf text: {}", error.message);
  }
  return Place(at_, message.GetDescriptor(), lines_.get());
}

}  // namespace graphlint::formats
