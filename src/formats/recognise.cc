#include "formats/recognise.h"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <vector>

#include "formats/file.h"
#include "formats/wire.h"

namespace graphlint::formats {
namespace {

namespace io = google::protobuf::io;
using Type = WireField::Type;

// Room for a long licence in comments before the first node.
constexpr size_t kPeekedTextBytes = size_t{64} * 1024;

/// The first message or string in that field. Empty where there is none.
std::string_view field(std::string_view message, uint32_t number) {
  const auto found = peek(message, number, Type::Bytes);
  return found ? found->payload : std::string_view();
}

bool has_varint(std::string_view message, uint32_t number) {
  return peek(message, number, Type::Varint).has_value();
}

bool is_op_name(std::string_view text) {
  const auto fits = [](char c) { return llvm::isAlnum(c) || c == '_' || c == '>' || c == '.'; };
  return !text.empty() && llvm::all_of(text, fits);
}

// The numbers are those of tensorflow/messages.proto and onnx/messages.proto.
bool is_graph_def(std::string_view bytes) {
  const std::string_view node = field(bytes, 1);
  return !field(node, 1).empty() && is_op_name(field(node, 2));
}

bool is_meta_graph_def(std::string_view bytes) {
  const std::string_view first_op = field(field(field(bytes, 1), 2), 1);
  return is_graph_def(field(bytes, 2)) || is_op_name(field(first_op, 1));
}

bool is_onnx(std::string_view bytes) {
  // A tensor of ONNX's test data also has fields 1 and 7, but a number in field 2.
  if (!has_varint(bytes, 1) || has_varint(bytes, 2)) return false;
  const std::string_view graph = field(bytes, 7);
  return !field(graph, 1).empty() || !field(graph, 12).empty();
}

std::optional<FileFormat> binary_format(std::string_view bytes) {
  if (is_table(bytes)) return FileFormat::Checkpoint;
  if (is_graph_def(bytes)) return FileFormat::GraphDef;
  if (is_onnx(bytes)) return FileFormat::Onnx;
  if (!has_varint(bytes, 1) && is_meta_graph_def(bytes)) return FileFormat::MetaGraphDef;
  if (is_meta_graph_def(field(bytes, 2))) return FileFormat::SavedModel;
  return std::nullopt;
}

/// A field that only one format has, with the top-level field that holds it.
struct Telltale {
  std::string_view parent;
  std::string_view name;
  FileFormat format;
};

constexpr auto kTelltales = std::to_array<Telltale>({
    {"node", "op", FileFormat::TextGraphDef},
    {"library", "function", FileFormat::TextGraphDef},
    {"", "meta_info_def", FileFormat::TextMetaGraphDef},
    {"graph_def", "node", FileFormat::TextMetaGraphDef},
    {"", "saved_model_schema_version", FileFormat::SavedModel},
    {"", "meta_graphs", FileFormat::SavedModel},
    {"", "model_checkpoint_path", FileFormat::CheckpointState},
});

struct AnyError : io::ErrorCollector {
  void AddError(int /*line*/, int /*column*/, const std::string& /*message*/) override {
    seen = true;
  }
  bool seen = false;
};

std::optional<FileFormat> text_format(std::string_view bytes) {
  const std::string_view start = without_bom(bytes).substr(0, kPeekedTextBytes);
  io::ArrayInputStream stream(start.data(), static_cast<int>(start.size()));
  AnyError error;
  io::Tokenizer tokens(&stream, &error);
  tokens.set_comment_style(io::Tokenizer::SH_COMMENT_STYLE);
  tokens.set_allow_f_after_float(true);

  std::string parent;
  int depth = 0;
  while (tokens.Next() && !error.seen) {
    const std::string& text = tokens.current().text;
    if (text == "{" || text == "<") ++depth;
    if (text == "}" || text == ">") --depth;
    if (tokens.current().type != io::Tokenizer::TYPE_IDENTIFIER || depth > 1) continue;
    for (const Telltale& telltale : kTelltales) {
      if (telltale.name == text && telltale.parent == (depth == 0 ? std::string_view() : parent)) {
        return telltale.format;
      }
    }
    if (depth == 0) parent = text;
  }
  return std::nullopt;
}

}  // namespace

bool is_table(std::string_view bytes) {
  return bytes.ends_with("\x57\xfb\x80\x8b\x24\x75\x47\xdb");
}

std::optional<Content> recognise_content(std::string_view bytes) {
  if (const auto format = text_format(bytes)) return Content{*format, /*is_text=*/true};
  if (const auto format = binary_format(bytes)) return Content{*format, /*is_text=*/false};
  return std::nullopt;
}

}  // namespace graphlint::formats
