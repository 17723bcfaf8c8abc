#include "driver/parsing/parser.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Threading.h>
#include <unistd.h>

#include "ir/serialize.h"

namespace graphlint::parsing {
namespace {

using frontend::Builtins;

/// Building a precompiled header costs about as much as parsing its text twice.
constexpr size_t kSourcesWorthAHeader = 3;
/// With this, the built-in declarations leave out the standard headers that only the real ones
/// need.
constexpr const char* kLeanBuiltins = "-DGRAPHLINT_LEAN";
/// A worker's reply, and a cache entry, is one of these and then the unit.
constexpr char kTestsVersion = 'V';
constexpr char kAnyVersion = '-';

bool compiles(const ir::Unit& unit) { return unit.errors == 0 && unit.missing_headers.empty(); }

llvm::Error decode(llvm::StringRef reply, const Source& source, Outcome& outcome) {
  llvm::Expected<ir::Unit> unit = ir::deserialize(reply.substr(1));
  if (!unit) return unit.takeError();
  unit->target = source.command.target;
  outcome.unit = std::move(*unit);
  outcome.tests_version = reply.front() == kTestsVersion;
  return llvm::Error::success();
}

}  // namespace

Parser::Parser(const Request& request)
    : request_(request),
      cache_(request),
      workers_{
          .jobs = request.jobs ? request.jobs : llvm::hardware_concurrency().compute_thread_count(),
          .time_limit = request.time_limit} {}

std::vector<Outcome> Parser::parse(std::span<const Source* const> sources) {
  const auto parse_some = [&](Builtins builtins, const std::vector<size_t>& indices) {
    std::vector<const Source*> chosen;
    for (const size_t index : indices) chosen.push_back(sources[index]);
    return parse_on(builtins, chosen);
  };
  std::vector<size_t> quick;
  std::vector<size_t> plain;
  for (size_t index = 0; index < sources.size(); ++index) {
    const Source& source = *sources[index];
    const bool stand_in =
        source.has_real_library && !source.needs_real_library && !request_.real_headers;
    (stand_in ? quick : plain).push_back(index);
  }

  std::vector<Outcome> outcomes(sources.size());
  for (auto&& [index, outcome] : llvm::zip(quick, parse_some(Builtins::First, quick))) {
    if (needs_real_headers(*sources[index], outcome)) plain.push_back(index);
    outcomes[index] = std::move(outcome);
  }
  llvm::sort(plain);
  for (auto&& [index, real] : llvm::zip(plain, parse_some(Builtins::Last, plain))) {
    // Real headers that are there but lack their own include folders give the worse parse.
    Outcome& first = outcomes[index];
    const bool first_is_better =
        first.unit && real.unit && !first.tests_version && first.unit->errors < real.unit->errors;
    if (!first_is_better) first = std::move(real);
  }
  return outcomes;
}

bool Parser::needs_real_headers(const Source& source, const Outcome& on_builtins) const {
  if (on_builtins.tests_version) return true;
  if (!on_builtins.unit || compiles(*on_builtins.unit)) return false;
  if (source.lacks_header && !source.gains_from_real_library) return false;
  // What is being typed goes the way that the saved file went.
  return !is_being_typed(source) || cache_.has_entry(unit_key(source, Builtins::Last));
}

std::vector<Outcome> Parser::parse_on(Builtins builtins, std::span<const Source* const> sources) {
  total_ += sources.size();
  std::vector<Outcome> outcomes(sources.size());
  Jobs jobs;
  for (auto&& [source, outcome] : llvm::zip(sources, outcomes)) {
    std::string key = unit_key(*source, builtins);
    const std::optional<std::string> entry = cache_.find(key);
    outcome.cached = entry && !llvm::errorToBool(decode(*entry, *source, outcome));
    if (outcome.cached) {
      advance_progress();
    } else {
      jobs.push_back({.source = source, .outcome = &outcome, .key = std::move(key)});
    }
  }
  const auto in_editor = [&](const Source* source) { return is_in_editor(*source); };
  if (jobs.empty() && llvm::none_of(sources, in_editor)) return outcomes;
  share_headers(builtins, sources, jobs);
  run(builtins, jobs);
  return outcomes;
}

void Parser::share_headers(Builtins builtins, std::span<const Source* const> sources, Jobs& jobs) {
  const bool lasting = cache_.prepare_to_write();
  llvm::DenseMap<const Source*, Job*> job_of;
  for (Job& job : jobs) job_of[job.source] = &job;
  const auto assign = [&](const HeaderGroup& group, const SharedHeader& header) {
    for (const Source* member : group.members) {
      Job* job = job_of.lookup(member);
      if (!job) continue;
      job->header = header;
      job->header_reorders = llvm::any_of(
          llvm::drop_begin(member->leading_includes, member->includes_before_code),
          [&](const std::string& late) { return llvm::is_contained(group.includes, late); });
    }
  };

  // The groups are of all the sources, so that a run that parses few finds the headers of the last.
  std::vector<std::pair<HeaderGroup, std::string>> to_build;
  for (HeaderGroup& group : group_by_headers(sources)) {
    size_t users = 0;
    bool being_edited = false;
    for (const Source* member : group.members) {
      const Job* job = job_of.lookup(member);
      users += job != nullptr;
      being_edited |= is_in_editor(*member) || (job && cache_.has_entry(job->key));
    }
    if ((users == 0 && !being_edited) || group.includes.empty()) continue;
    std::string key = key_for(*group.members.front(), builtins, group.includes);
    if (const std::optional<SharedHeader> header = find_header(key)) {
      assign(group, *header);
    } else if (users >= kSourcesWorthAHeader || (being_edited && lasting)) {
      to_build.emplace_back(std::move(group), std::move(key));
    }
  }
  workers_.run(
      to_build.size(),
      [&](size_t index) {
        return build_header(builtins, to_build[index].first, to_build[index].second);
      },
      [&](size_t index, llvm::Expected<std::string> reply) {
        if (!reply) return llvm::consumeError(reply.takeError());
        const auto [basis, path] = llvm::StringRef(*reply).split(' ');
        assign(to_build[index].first, {.path = path.str(), .basis = basis.str()});
      });
}

// A header's entry is "BASIS HASH", or is empty where its includes cannot be precompiled. Its file
// is named by its content, so no run can replace the one that another is reading.
std::optional<Parser::SharedHeader> Parser::find_header(const std::string& key) {
  const std::optional<std::string> entry = cache_.find(key);
  if (!entry) return std::nullopt;
  if (entry->empty()) return SharedHeader();
  const auto [basis, hash] = llvm::StringRef(*entry).split(' ');
  SharedHeader header{.path = cache_.path_of(hash.str() + ".pch"), .basis = basis.str()};
  const std::optional<uint64_t> content = hash_file(header.path);
  return content && llvm::utohexstr(*content) == hash ? std::optional(header) : std::nullopt;
}

llvm::Expected<std::string> Parser::build_header(Builtins builtins, const HeaderGroup& group,
                                                 const std::string& key) const {
  const Source& first = *group.members.front();
  frontend::Request request = request_for(first, builtins);
  request.arguments = first.command.flags.arguments;
  const std::string draft = cache_.path_of(key + "." + std::to_string(getpid()));
  if (draft.empty()) return llvm::createStringError("no folder to write to");
  llvm::Expected<frontend::Dependencies> made =
      frontend::precompile(request, group.includes, draft);
  const std::optional<uint64_t> content = hash_file(draft);
  if (!made || !content) {
    cache_.store(key, {}, "", "");
    return made ? llvm::createStringError("no header was written") : made.takeError();
  }
  const std::string hash = llvm::utohexstr(*content);
  const std::string path = cache_.path_of(hash + ".pch");
  if (const std::error_code error = llvm::sys::fs::rename(draft, path)) {
    return llvm::errorCodeToError(error);
  }
  const std::string basis = cache_.store_manifest(*made).value_or("");
  if (!basis.empty()) cache_.store(key, {}, basis, basis + " " + hash);
  return basis + " " + path;
}

void Parser::run(Builtins builtins, const Jobs& jobs) {
  workers_.run(
      jobs.size(), [&](size_t index) { return capture(builtins, jobs[index]); },
      [&](size_t index, llvm::Expected<std::string> reply) {
        const Job& job = jobs[index];
        job.outcome->failure =
            llvm::toString(reply ? decode(*reply, *job.source, *job.outcome) : reply.takeError());
        advance_progress();
      });
}

llvm::Expected<std::string> Parser::capture(Builtins builtins, const Job& job) const {
  frontend::Request request = request_for(*job.source, builtins);
  // Either shortcut may itself cause errors, so a parse that has some is made again without it.
  const bool shared = !job.header.path.empty();
  const bool lean = !shared && job.source->gets_standard_library && !job.source->lacks_header &&
                    (builtins == Builtins::First || !job.source->has_real_library);
  request.precompiled_header = job.header.path;
  if (lean) request.arguments.emplace_back(kLeanBuiltins);
  llvm::Expected<frontend::Capture> result = frontend::capture(request);
  const bool doubtful =
      result ? result->unit.errors > 0 && (lean || (shared && job.header_reorders)) : shared;
  if (doubtful && !(result && shared && is_being_typed(*job.source))) {
    llvm::consumeError(result.takeError());
    request = request_for(*job.source, builtins);
    result = frontend::capture(request);
  }
  if (!result) return result.takeError();

  std::string reply =
      (result->tests_version ? kTestsVersion : kAnyVersion) + ir::serialize(result->unit);
  if (request.precompiled_header.empty()) {
    cache_.store(job.key, result->dependencies, "", reply);
  } else if (!doubtful && !job.header.basis.empty()) {
    cache_.store(job.key, result->dependencies, job.header.basis, reply);
  }
  return reply;
}

std::string Parser::key_for(const Source& source, Builtins builtins,
                            std::vector<std::string> words) const {
  words.push_back(std::to_string(static_cast<int>(builtins)));
  llvm::append_range(words, source.command.flags.arguments);
  return cache_.key(words);
}

std::string Parser::unit_key(const Source& source, Builtins builtins) const {
  std::vector<std::string> words = {source.path(), source.command.directory};
  llvm::append_range(words, source.inferred_flags);
  if (source.lacks_header) llvm::append_range(words, source.leading_includes);
  return key_for(source, builtins, std::move(words));
}

frontend::Request Parser::request_for(const Source& source, Builtins builtins) const {
  frontend::Request request{.source = source.path(),
                            .directory = source.command.directory,
                            .arguments = source.command.flags.arguments,
                            .builtins = builtins};
  llvm::append_range(request.arguments, source.inferred_flags);
  if (source.lacks_header) request.first_includes = source.leading_includes;
  if (request_.buffer) request.unsaved[request_.buffer->path] = request_.buffer->text;
  return request;
}

bool Parser::is_in_editor(const Source& source) const {
  return request_.buffer && request_.buffer->will_change && source.reads(request_.buffer->path);
}

bool Parser::is_being_typed(const Source& source) const {
  return cache_.snapshot().has_unsaved() && is_in_editor(source);
}

void Parser::advance_progress() {
  if (request_.progress) request_.progress(++done_, total_);
}

}  // namespace graphlint::parsing
