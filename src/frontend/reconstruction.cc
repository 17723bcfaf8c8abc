#include "frontend/reconstruction.h"

#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

#include <map>
#include <set>

#include "frontend/sema.h"
#include "frontend/sources.h"

namespace graphlint::frontend {
namespace {

namespace tok = clang::tok;
using llvm::StringRef;

/// A source that has one of `words`, while `name` is not declared, had `header` included for it.
struct LostInclude {
  StringRef words;
  StringRef name;
  StringRef header;
};

constexpr LostInclude kLostIncludes[] = {
    {"NewRootScope NewSubScope WithOpName", "tensorflow::Scope",
     "tensorflow/cc/ops/standard_ops.h"},
    {"ClientSession", "tensorflow::ClientSession", "tensorflow/cc/client/client_session.h"},
    {"AddSymbolicGradients", "tensorflow::AddSymbolicGradients",
     "tensorflow/cc/framework/gradients.h"},
    {"SavedModelBundle SavedModelBundleLite", "tensorflow::SavedModelBundle",
     "tensorflow/cc/saved_model/loader.h"},
    {"NewSession", "tensorflow::NewSession", "tensorflow/core/public/session.h"},
    {"ReadBinaryProto ReadTextProto", "tensorflow::Env", "tensorflow/core/platform/env.h"},
    {"DT_FLOAT DT_DOUBLE DT_INT32 DT_INT64 DT_UINT8 DT_STRING", "tensorflow::Tensor",
     "tensorflow/core/framework/tensor.h"},
    {"TF_NewGraph TF_NewTensor TF_SessionRun", "TF_NewGraph", "tensorflow/c/c_api.h"},
    {"Ort", "Ort::Session", "onnxruntime_cxx_api.h"},
    {"cppflow", "cppflow::model", "cppflow/cppflow.h"},
};

/// A source that has one of `words`, and never qualifies any, had `space` opened for it.
struct LostUsing {
  StringRef words;
  StringRef space;
};

constexpr LostUsing kLostUsings[] = {
    {"cout endl string vector", "std"},
    {"ClientSession GraphDef Scope Tensor TensorShape", "tensorflow"},
    {"Cast Const MatMul Placeholder Reshape Variable", "tensorflow::ops"},
};

/// A token as it is written, before preprocessing.
struct Word {
  tok::TokenKind kind = tok::eof;
  StringRef text;
};

/// A definition outside its class, as indices of words: `void Net::train(int steps) const {...}`.
struct Method {
  size_t begin;
  size_t owner;
  size_t parameters;
  size_t end_of_head;
  size_t end = 0;
};

class Reconstruction {
 public:
  Reconstruction(clang::Sema& sema, Sources& sources) : sema_(sema), sources_(sources) {}

  /// The parser takes a token before it acts on the declaration that ends there, so it is first
  /// given nothing, and then comes to the same token with all before it declared.
  std::optional<std::string> operator()(StringRef file, size_t offset) {
    const bool is_first = file_.empty();
    if (is_first) read(file);
    const auto method = methods_.find(offset);
    if (method == methods_.end() && !is_first && paused_at_ != offset) return std::nullopt;
    if (is_first && !is_between_declarations()) return std::nullopt;
    if (std::exchange(paused_at_, offset) != offset) return "";

    if (!std::exchange(has_includes_, true)) return includes();
    if (method == methods_.end()) return std::nullopt;
    const StringRef name = word(method->second.owner).text;
    if (!classes_.insert(name).second || is_declared(sema_, name)) return std::nullopt;
    return declaration_of(name);
  }

 private:
  Word word(size_t index) const { return index < words_.size() ? words_[index] : Word(); }
  bool is(size_t index, tok::TokenKind kind) const { return word(index).kind == kind; }
  StringRef text(size_t begin, size_t end) const {
    return {word(begin).text.begin(),
            static_cast<size_t>(word(end).text.begin() - word(begin).text.begin())};
  }

  /// The index after the bracket that closes the one at `open`.
  size_t skip(size_t open) const {
    int depth = 0;
    size_t i = open;
    do {
      depth += is(i, tok::l_paren) + is(i, tok::l_brace) + is(i, tok::l_square);
      depth -= is(i, tok::r_paren) + is(i, tok::r_brace) + is(i, tok::r_square);
    } while (++i < words_.size() && depth > 0);
    return i;
  }

  bool is_between_declarations() const {
    const std::vector<Sources::Token>& tokens = sources_.tokens();
    const auto count = [&](tok::TokenKind kind) {
      return std::ranges::count(tokens, kind, &Sources::Token::kind);
    };
    return tokens.empty() || (count(tok::l_brace) == count(tok::r_brace) &&
                              llvm::is_contained({tok::semi, tok::r_brace}, tokens.back().kind));
  }

  void read(StringRef file) {
    file_ = file;
    clang::Lexer lexer({}, context_of(sema_).getLangOpts(), file.begin(), file.begin(), file.end());
    bool in_directive = false;
    for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof);) {
      if (token.isAtStartOfLine()) in_directive = token.is(tok::hash);
      const char* start = lexer.getBufferLocation() - token.getLength();
      if (!in_directive) words_.push_back({token.getKind(), {start, token.getLength()}});
    }
    for (size_t i = 0; i < words_.size();) i = read_declaration(i);
  }

  /// Yields where the next one starts.
  size_t read_declaration(size_t begin) {
    std::optional<Method> method;
    bool is_variable = false;
    size_t i = begin;
    for (; i < words_.size() && !is(i, tok::l_brace); i = is(i, tok::l_paren) ? skip(i) : i + 1) {
      if (is(i, tok::semi) || is(i, tok::r_brace)) return i + 1;
      is_variable |= is(i, tok::equal);
      if (!method) at_file_scope_.insert(word(i).text);
      if (method && is(i, tok::colon)) method->end_of_head = i;
      const size_t owner = i - (is(i - 2, tok::tilde) ? 4 : 3);
      if (!method && is(i, tok::l_paren) && is(owner, tok::raw_identifier) && owner >= begin &&
          is(owner + 1, tok::coloncolon) && !is(owner - 1, tok::coloncolon)) {
        method = Method{begin, owner, i, 0};
      }
    }
    const StringRef first = word(begin).text;
    if (first == "namespace" || first == "extern") return i + 1;
    if (!method || is_variable || i >= words_.size() || first == "template") return skip(i);
    if (method->end_of_head == 0) method->end_of_head = i;
    method->end = skip(i);
    return methods_.emplace(first.begin() - file_.begin(), *method).first->second.end;
  }

  /// How often the file has one of the words, and how often after a `::`.
  std::pair<int, int> uses_of(StringRef wanted) const {
    llvm::SmallVector<StringRef> names;
    wanted.split(names, ' ');
    std::pair<int, int> uses;
    for (size_t i = 0; i < words_.size(); ++i) {
      if (!llvm::is_contained(names, word(i).text)) continue;
      ++uses.first;
      uses.second += is(i - 1, tok::coloncolon);
    }
    return uses;
  }

  std::string includes() const {
    const bool is_c = !context_of(sema_).getLangOpts().CPlusPlus;
    std::string lines;
    for (const LostInclude& lost : kLostIncludes) {
      if (is_c && lost.name.contains("::")) continue;
      if (uses_of(lost.words).first == 0 || is_declared(sema_, lost.name)) continue;
      lines += ("#include <" + lost.header + ">\n").str();
    }
    if (is_c || lines.empty()) return lines;
    for (const LostUsing& lost : kLostUsings) {
      const auto [all, qualified] = uses_of(lost.words);
      if (all > 0 && qualified == 0) lines += ("using namespace " + lost.space + ";\n").str();
    }
    return lines;
  }

  /// Its base is unknown, and so stands for all the members that are not declared here.
  std::string declaration_of(StringRef name) const {
    std::multimap<StringRef, const Method*> methods;
    std::map<StringRef, StringRef> fields;
    for (const Method& method : llvm::make_second_range(methods_)) {
      if (word(method.owner).text != name) continue;
      methods.emplace(word(method.parameters - 1).text, &method);
      for (size_t i = method.end_of_head; i < method.end; ++i) add_field(i, fields);
    }
    std::string lines = ("class " + name + " : public __graphlint_lost_base { public:\n").str();
    for (const auto& [own_name, method] : methods) {
      lines += head_of(*method, methods.count(own_name) == 1) + ";\n";
    }
    for (const auto& [field, type] : fields) {
      lines += (type + " " + field + " = __graphlint_value;\n").str();
    }
    return lines + "};\n";
  }

  /// Any trailing numbers may have had defaults, which only the header would show.
  std::string head_of(const Method& method, bool has_defaults) const {
    const size_t close = skip(method.parameters) - 1;
    std::string tail = text(close, method.end_of_head).str();
    size_t end = close;
    for (size_t i = close; has_defaults && i > method.parameters; --i) {
      if (!is(i - 1, tok::comma)) continue;
      if (!llvm::is_contained({"bool", "int", "float", "double", "size_t"}, word(i).text)) break;
      tail.insert(0, text(i - 1, end).str() + " = __graphlint_value");
      end = i - 1;
    }
    return (text(method.begin, method.owner) + text(method.owner + 2, end) + tail).str();
  }

  /// `loss = Mean(...)` tells of an Output, and `weights["w" + n] = Variable(...)` of a map of
  /// them. No other member's type is guessed: a wrong one could give a tensor a wrong dtype.
  void add_field(size_t at, std::map<StringRef, StringRef>& fields) const {
    const bool is_own = word(at - 2).text == "this" && is(at - 1, tok::arrow);
    const bool starts_statement =
        llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace, tok::r_paren},
                           word(at - 1).kind) ||
        word(at - 1).text == "else";
    if (!is(at, tok::raw_identifier) || !(is_own || starts_statement)) return;
    const size_t equal = is(at + 1, tok::l_square) ? skip(at + 1) : at + 1;
    const bool is_map = equal != at + 1;
    if (!is(equal, tok::equal) || (is_map && !text(at, equal).contains('"'))) return;
    size_t op = equal + 1;
    while (is(op + 1, tok::coloncolon)) op += 2;
    const StringRef name = word(at).text;
    if (is(op + 1, tok::l_paren) &&
        is_declared(sema_, ("tensorflow::ops::" + word(op).text).str()) &&
        !at_file_scope_.contains(name) && !is_declared(sema_, name)) {
      fields[name] = is_map ? "std::map<std::string, tensorflow::Output>" : "tensorflow::Output";
    }
  }

  clang::Sema& sema_;
  Sources& sources_;
  StringRef file_;
  std::vector<Word> words_;
  /// By the offset at which each begins.
  std::map<size_t, Method> methods_;
  std::set<StringRef> at_file_scope_;
  std::set<StringRef> classes_;
  std::optional<size_t> paused_at_;
  bool has_includes_ = false;
};

}  // namespace

void reconstruct_missing_headers(clang::Sema& sema, Sources& sources) {
  sources.read_before = Reconstruction(sema, sources);
}

}  // namespace graphlint::frontend
