#include "driver/parsing/parse.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringSet.h>

#include <algorithm>
#include <set>

#include "driver/parsing/files.h"
#include "driver/parsing/parser.h"
#include "driver/parsing/relevance.h"
#include "ir/serialize.h"

namespace graphlint::parsing {
namespace {

using Sources = std::vector<const Source*>;

template <typename Predicate>
bool any_file(const Source& source, Predicate holds) {
  return holds(source.file) || llvm::any_of(source.headers, holds);
}

bool may_save(const Source* source) {
  return any_file(*source, [](const ProjectFile* file) { return file->outline.may_save; });
}

bool may_restore(const Source* source) {
  return any_file(*source, [](const ProjectFile* file) { return file->outline.may_restore; });
}

/// Grows the parsed part of a project until nothing outside it can bear on the wanted files.
class Selection {
 public:
  Selection(const Request& request, Parser& parser, Sources sources, Parsed& result)
      : buffer_(request.buffer), parser_(parser), left_(std::move(sources)), result_(result) {
    wanted_.insert_range(request.wanted);
  }

  void run() {
    const auto is_wanted = [&](const ProjectFile* file) { return wanted_.contains(file->path); };
    grow_from(graph_sources(
        [&](const Source* source) { return wanted_.empty() || any_file(*source, is_wanted); }));
    // A wanted file that is still unread may hold the cause of a finding in any program.
    if (!wanted_.empty()) grow_from(graph_sources([](const Source*) { return true; }));
    result_.skipped = left_.size();
  }

 private:
  Sources graph_sources(llvm::function_ref<bool(const Source*)> filter) const {
    Sources chosen;
    for (const Source* source : left_) {
      if (source->reaches_graph_api && filter(source)) chosen.push_back(source);
    }
    return chosen;
  }

  void grow_from(Sources round) {
    while (!round.empty()) {
      parse(round);
      // One program's save pairs with another's restore, though neither names the other.
      round = graph_sources([&](const Source* source) {
        return (restores_ && may_save(source)) || (saves_ && may_restore(source));
      });
      if (round.empty()) round = needed_by(result_.units, left_);
    }
  }

  void parse(const Sources& round) {
    const llvm::DenseSet<const Source*> taken(round.begin(), round.end());
    std::erase_if(left_, [&](const Source* source) { return taken.contains(source); });
    for (auto&& [source, outcome] : llvm::zip(round, parser_.parse(round))) {
      saves_ |= source->reaches_graph_api && may_save(source);
      restores_ |= source->reaches_graph_api && may_restore(source);
      wanted_.erase(source->path());
      for (const ProjectFile* header : source->headers) wanted_.erase(header->path);
      result_.cached += outcome.cached;
      if (buffer_ && source->reads(buffer_->path)) {
        result_.buffer_errors =
            result_.buffer_errors.value_or(0) + (outcome.unit ? outcome.unit->errors : 0);
      }
      if (outcome.unit) {
        result_.units.push_back(std::move(*outcome.unit));
      } else {
        result_.failures.push_back({source->path(), std::move(outcome.failure)});
      }
    }
  }

  const std::optional<Buffer>& buffer_;
  Parser& parser_;
  Sources left_;
  Parsed& result_;
  /// Those that no parsed source has read yet.
  llvm::StringSet<> wanted_;
  bool saves_ = false;
  bool restores_ = false;
};

/// The wanted headers that no source includes.
std::set<std::string> unread_headers(const Request& request, const std::vector<Source>& sources) {
  std::set<std::string> headers(request.headers.begin(), request.headers.end());
  if (!request.wanted.empty()) {
    const std::set<std::string> wanted(request.wanted.begin(), request.wanted.end());
    std::erase_if(headers, [&](const std::string& header) { return !wanted.contains(header); });
  }
  for (const Source& source : sources) {
    for (const ProjectFile* header : source.headers) headers.erase(header->path);
  }
  return headers;
}

/// From `first` on, `sources` are headers that stand alone, as in a header-only library. One that
/// another of them includes is parsed with that one.
void keep_outermost_graph_headers(std::vector<Source>& sources, size_t first) {
  const auto headers = llvm::drop_begin(sources, first);
  llvm::DenseSet<const ProjectFile*> included;
  for (const Source& header : headers) {
    if (!included.contains(header.file)) included.insert_range(header.headers);
  }
  const auto is_spare = [&](const Source& header) {
    return !header.reaches_graph_api || included.contains(header.file);
  };
  sources.erase(std::remove_if(headers.begin(), headers.end(), is_spare), sources.end());
}

std::string make_rule(const std::string& output, const Source& source) {
  const auto escaped = [](llvm::StringRef path) {
    std::string text;
    for (const char each : path) {
      if (each == ' ' || each == '#') text += '\\';
      if (each == '$') text += '$';
      text += each;
    }
    return text;
  };
  std::string rule = escaped(output) + ": " + escaped(source.path());
  for (const ProjectFile* header : source.headers) rule += " \\\n  " + escaped(header->path);
  return rule + '\n';
}

}  // namespace

llvm::Expected<Parsed> parse_project(const Request& request) {
  Parser parser(request);
  Commands commands(request);
  Survey survey(request);
  Parsed result;
  std::vector<Source> sources;
  const auto examine = [&](const std::set<std::string>& paths) -> llvm::Error {
    for (const std::string& path : paths) {
      llvm::Expected<Command> command = commands.command_for(path);
      if (!command) return command.takeError();
      if (result.database.empty()) result.database = command->database;
      sources.push_back(survey.examine(path, std::move(*command)));
    }
    return llvm::Error::success();
  };
  if (llvm::Error error = examine({request.sources.begin(), request.sources.end()})) return error;
  const size_t source_count = sources.size();
  if (llvm::Error error = examine(unread_headers(request, sources))) return error;
  keep_outermost_graph_headers(sources, source_count);

  Sources readable;
  for (const Source& source : sources) {
    if (source.file->failure.empty()) {
      readable.push_back(&source);
    } else if (request.wanted.empty() || llvm::is_contained(request.wanted, source.path())) {
      result.failures.push_back({source.path(), source.file->failure});
    }
  }
  Selection(request, parser, std::move(readable), result).run();
  const auto by_source = [](const auto& a, const auto& b) { return a.source < b.source; };
  std::sort(result.units.begin(), result.units.end(), by_source);
  std::sort(result.failures.begin(), result.failures.end(), by_source);
  return result;
}

llvm::Error capture_file(const Request& request, const std::string& path, const std::string& output,
                         const std::string& depfile) {
  Parser parser(request);
  llvm::Expected<Command> command = Commands(request).command_for(path);
  if (!command) return command.takeError();
  Survey survey(request);
  const Source source = survey.examine(path, std::move(*command));
  const Outcome outcome = source.file->failure.empty()
                              ? std::move(parser.parse(std::array{&source}).front())
                              : Outcome{.failure = source.file->failure};
  if (!outcome.unit) return file_error(path, outcome.failure);
  if (llvm::Error error = replace_file(output, ir::serialize(*outcome.unit))) return error;
  return depfile.empty() ? llvm::Error::success()
                         : replace_file(depfile, make_rule(output, source));
}

llvm::Expected<ir::Unit> load_unit(const std::string& path) {
  auto file = read_file(path);
  if (!file) return file_error(path, llvm::toString(file.takeError()));
  llvm::Expected<ir::Unit> unit = ir::deserialize((*file)->getBuffer());
  if (!unit) return file_error(path, llvm::toString(unit.takeError()));
  return unit;
}

}  // namespace graphlint::parsing
