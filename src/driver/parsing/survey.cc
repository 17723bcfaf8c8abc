#include "driver/parsing/survey.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <array>

#include "driver/parsing/files.h"
#include "frontend/builtin/builtin.h"
#include "frontend/capture.h"
#include "frontend/libraries.h"

namespace graphlint::parsing {
namespace {

using llvm::StringRef;

constexpr std::array<StringRef, 5> kGraphLibraries = {"tensorflow/core/", "tensorflow/cc/",
                                                      "tensorflow/c/", "cppflow/", "onnxruntime"};
constexpr std::array<StringRef, 7> kOtherLargeLibraries = {
    "absl/", "tsl/", "xla/", "google/protobuf/", "Eigen/", "opencv2/", "gtest/"};
/// The built-in header that includes the standard headers that TensorFlow's would.
constexpr StringRef kStandardLibrary = "<graphlint/standard_library.h>";
/// Clang's own limit.
constexpr int kMaxIncludeDepth = 200;

bool is_graph_library(StringRef include) {
  return llvm::any_of(kGraphLibraries, [&](StringRef each) { return include.contains(each); });
}

const frontend::BuiltinHeader* first_builtin_from(std::string_view path) {
  const auto headers = frontend::builtin_headers();
  const auto found = llvm::partition_point(
      headers, [&](const frontend::BuiltinHeader& each) { return each.path < path; });
  return found == headers.end() ? nullptr : &*found;
}

const frontend::BuiltinHeader* find_builtin(std::string_view include) {
  const frontend::BuiltinHeader* found = first_builtin_from(include);
  return found && found->path == include ? found : nullptr;
}

/// A real header that we lack may clash with the built-in ones of its library. Of a test
/// framework, the analysis reads only the checks, and ours say those more plainly.
bool tells_more_when_real(StringRef include) {
  const std::string library = include.split('/').first.str() + "/";
  if (find_builtin(include)) return library != "gtest/" && library != "gmock/";
  const frontend::BuiltinHeader* sibling = first_builtin_from(library);
  return sibling && sibling->path.starts_with(library);
}

bool is_standard_cxx(const frontend::Include& include) {
  return include.angled && include.path.find_first_of("./") == std::string::npos;
}

}  // namespace

/// One source's includes, in the order in which the preprocessor meets them.
class Survey::Walk {
 public:
  Walk(Survey& survey, Source& source) : survey_(survey), source_(source) {}

  void run() {
    for (const std::string& forced : source_.command.flags.forced_includes) {
      leading_ = false;
      follow({.path = forced}, *source_.file, 0);
    }
    enter(*source_.file, 0);
    if (!source_.lacks_header) return;
    // It is nine tenths of the built-in declarations' cost, and all such sources can share it.
    if (surely_gets_standard_library_) movable_.insert(movable_.begin(), kStandardLibrary.str());
    source_.leading_includes = std::move(movable_);
    source_.includes_before_code = source_.leading_includes.size();
  }

 private:
  void enter(const ProjectFile& file, int depth) {
    if (depth > kMaxIncludeDepth || !seen_.insert(&file).second) return;
    if (&file != source_.file) source_.headers.push_back(&file);
    source_.reaches_graph_api |= file.outline.names_graph_api;
    for (const frontend::Include& include : file.outline.includes) {
      leading_ &= include.leading;
      after_code_ |= include.after_code;
      const llvm::SaveAndRestore under_if(conditional_, conditional_ || include.conditional);
      follow(include, file, depth);
    }
    leading_ &= file.outline.only_includes;
    after_code_ |= file.outline.has_code;
  }

  void follow(const frontend::Include& include, const ProjectFile& from, int depth) {
    const frontend::Flags& flags = source_.command.flags;
    const bool builtin = find_builtin(include.path) != nullptr;
    const bool graph_library = is_graph_library(include.path);
    source_.reaches_graph_api |= graph_library;

    std::string path;
    if (!include.angled) {
      path = search(std::array{llvm::sys::path::parent_path(from.path)}, include);
    }
    const bool is_beside = !path.empty();
    if (path.empty() && !include.angled) path = search(flags.quote_folders, include);
    if (path.empty()) path = search(flags.user_folders, include);
    const bool on_user_path = !path.empty();
    if (path.empty()) path = search(flags.system_folders, include);
    if (path.empty() && !is_standard_cxx(include)) {
      path = search(frontend::default_include_folders(), include);
    }

    const std::string spelled =
        include.angled ? "<" + include.path + ">" : '"' + include.path + '"';
    if (builtin || graph_library || is_large_library(spelled)) {
      if (builtin && survey_.brings_standard_library(include.path)) {
        source_.gets_standard_library = true;
        surely_gets_standard_library_ |= !conditional_;
      }
      const bool gains = !path.empty() && tells_more_when_real(include.path);
      source_.gains_from_real_library |= gains;
      source_.has_real_library |= builtin && !path.empty();
      source_.needs_real_library |= graph_library && !builtin && !path.empty();
      // From another source's folder, the same spelling would mean another file.
      leading_ &= !is_beside;
      if (builtin || !path.empty()) return hoist(spelled, /*is_real=*/gains || !builtin);
    }
    const bool in_project = is_within(path, survey_.request_.root);
    if (on_user_path && (in_project || !include.angled)) return descend(path, depth);
    const bool is_systems = is_standard_cxx(include) || (include.angled && !path.empty());
    if (on_user_path) {
      // It may define macros that configure the libraries after it.
      leading_ = false;
    } else if (const std::string guessed = is_systems ? "" : guess(include); !guessed.empty()) {
      descend(guessed, depth);
    } else if (is_systems || !path.empty()) {
      hoist(spelled, /*is_real=*/true);
    } else {
      // A build's angled includes may be in folders that only its compiler knows.
      source_.lacks_header |= !conditional_ && !(include.angled && source_.command.exact);
    }
  }

  void descend(const std::string& header, int depth) {
    if (!frontend::is_known_library(header, /*text=*/"", source_.path())) {
      return enter(survey_.file(header), depth + 1);
    }
    // A vendored library, under a spelling of the project's own.
    source_.reaches_graph_api |= is_graph_library(header);
    leading_ = false;
  }

  template <typename Folders>
  std::string search(const Folders& folders, const frontend::Include& include) {
    for (const StringRef folder : folders) {
      const std::string& path = survey_.locate(resolve(folder, include.path));
      if (!path.empty()) return path;
    }
    return "";
  }

  std::string guess(const frontend::Include& include) {
    if (source_.command.exact) return "";
    // Folders that are already on the path come first, as they will for Clang.
    if (std::string path = search(inferred_[include.angled], include); !path.empty()) return path;
    std::string path = survey_.guess_header(include.path, source_.path());
    if (path.empty()) return "";
    const std::string folder = path.substr(0, path.size() - include.path.size() - 1);
    inferred_[include.angled].push_back(folder);
    // -iquote does not let a project's "time.h" hide the system's <time.h>.
    source_.inferred_flags.push_back((include.angled ? "-I" : "-iquote") + folder);
    return path;
  }

  void hoist(const std::string& spelled, bool is_real) {
    if (leading_ && !llvm::is_contained(source_.leading_includes, spelled)) {
      source_.leading_includes.push_back(spelled);
      source_.includes_before_code += !after_code_;
      if (is_real && (!after_code_ || is_large_library(spelled))) movable_.push_back(spelled);
    }
  }

  Survey& survey_;
  Source& source_;
  llvm::DenseSet<const ProjectFile*> seen_;
  /// For quoted includes, and for angled ones.
  std::array<std::vector<std::string>, 2> inferred_;
  /// The leading includes that are worth moving, and safe to move unchecked: the large libraries
  /// keep their names to themselves.
  std::vector<std::string> movable_;
  bool surely_gets_standard_library_ = false;
  bool leading_ = true;
  bool after_code_ = false;
  bool conditional_ = false;
};

bool Source::reads(StringRef path) const {
  return file->path == path ||
         llvm::any_of(headers, [&](const ProjectFile* each) { return each->path == path; });
}

Survey::Survey(const Request& request) : request_(request) {
  for (const std::string& header : request.headers) {
    headers_by_name_[llvm::sys::path::filename(header)].push_back(header);
  }
}

Source Survey::examine(const std::string& path, Command command) {
  Source source{.file = &file(path), .command = std::move(command)};
  Walk(*this, source).run();
  return source;
}

const ProjectFile& Survey::file(const std::string& path) {
  const auto [entry, is_new] = files_.try_emplace(path);
  ProjectFile& file = entry->second;
  if (!is_new) return file;
  file.path = path;
  if (request_.buffer && request_.buffer->path == path) {
    file.outline = frontend::outline(request_.buffer->text);
  } else if (auto text = read_file(path, frontend::kMaxSourceBytes); !text) {
    file.failure = llvm::toString(text.takeError());
  } else if (const StringRef bytes = (*text)->getBuffer();
             llvm::hasUTF16ByteOrderMark({bytes.data(), bytes.size()})) {
    file.failure = "is UTF-16 text: save it as UTF-8";
  } else {
    file.outline = frontend::outline(bytes);
  }
  return file;
}

const std::string& Survey::locate(const std::string& path) {
  const auto [entry, is_new] = located_.try_emplace(path);
  if (is_new && llvm::sys::fs::is_regular_file(path)) entry->second = real_path(path);
  return entry->second;
}

std::string Survey::guess_header(StringRef include, StringRef source) const {
  const auto candidates = headers_by_name_.find(llvm::sys::path::filename(include));
  if (candidates == headers_by_name_.end()) return "";
  StringRef best;
  size_t best_nearness = 0;
  for (const StringRef header : candidates->second) {
    if (!header.ends_with(include) || !header.drop_back(include.size()).ends_with("/")) continue;
    const size_t nearness = shared_folders(header, source);
    if (nearness >= best_nearness) best = nearness > best_nearness ? header : "";
    best_nearness = std::max(best_nearness, nearness);
  }
  return best.str();
}

bool Survey::brings_standard_library(std::string_view builtin) {
  const auto [known, is_new] = brings_standard_library_.try_emplace(
      builtin, StringRef(builtin) == kStandardLibrary.trim("<>"));
  bool& brings = known->second;
  const frontend::BuiltinHeader* header = is_new && !brings ? find_builtin(builtin) : nullptr;
  if (header) {
    brings = llvm::any_of(frontend::outline(header->text).includes,
                          [&](const auto& each) { return brings_standard_library(each.path); });
  }
  return brings;
}

bool is_large_library(StringRef include) {
  const StringRef path = include.drop_front();
  return include == kStandardLibrary || is_graph_library(path) ||
         llvm::any_of(kOtherLargeLibraries, [&](StringRef each) { return path.starts_with(each); });
}

}  // namespace graphlint::parsing
