#include "plugin/check.h"

#include <fcntl.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

namespace graphlint {

// These are found by llvm::json::parse.

static bool fromJSON(const llvm::json::Value& value, Location& at, llvm::json::Path path) {
  llvm::json::ObjectMapper object(value, path);
  std::string file;
  if (!object || !object.map("file", file)) return false;
  at = Location::in(file);
  return object.map("line", at.line) && object.map("column", at.column) &&
         object.map("end_line", at.end_line) && object.map("end_column", at.end_column);
}

static bool fromJSON(const llvm::json::Value& value, Note& note, llvm::json::Path path) {
  return fromJSON(value, note.at, path) &&
         llvm::json::ObjectMapper(value, path).map("message", note.message);
}

static bool fromJSON(const llvm::json::Value& value, Fix& fix, llvm::json::Path path) {
  llvm::json::ObjectMapper object(value, path);
  return fromJSON(value, fix.at, path) && object.map("before", fix.before) &&
         object.map("after", fix.after);
}

static bool fromJSON(const llvm::json::Value& value, Finding& finding, llvm::json::Path path) {
  llvm::json::ObjectMapper object(value, path);
  std::string severity;
  if (!fromJSON(value, finding.at, path) || !object.map("severity", severity)) return false;
  finding.severity = severity == "error" ? Severity::Error : Severity::Warning;
  return object.map("rule", finding.rule) && object.map("message", finding.message) &&
         object.map("notes", finding.notes) && object.map("fixes", finding.fixes);
}

namespace plugin {

static bool fromJSON(const llvm::json::Value& value, Answer& answer, llvm::json::Path path) {
  llvm::json::ObjectMapper object(value, path);
  std::optional<uint64_t> errors;
  if (!object || !object.map("buffer_errors", errors)) return false;
  answer.matters = errors.has_value();
  answer.compile_errors = errors.value_or(0);
  return object.map("findings", answer.findings);
}

namespace {

/// A file with no name that holds `text`, to be read from its start.
int memory_file(llvm::StringRef text) {
  const int file = memfd_create("graphlint", MFD_CLOEXEC);
  if (file < 0 || pwrite(file, text.data(), text.size(), 0) == std::ssize(text)) return file;
  close(file);
  return -1;
}

/// The line of the child's standard error that says why it failed.
std::string complaint(int errors) {
  const auto text = llvm::MemoryBuffer::getFile("/proc/self/fd/" + llvm::Twine(errors));
  if (!text) return "";
  const llvm::StringRef all = (*text)->getBuffer();
  const size_t error = all.find("error: ");
  const size_t start = error == llvm::StringRef::npos ? 0 : all.rfind('\n', error) + 1;
  return all.substr(start).split('\n').first.str();
}

}  // namespace

std::chrono::seconds editor_time_limit() {
  const char* setting = std::getenv("GRAPHLINT_TIME_LIMIT");
  unsigned seconds = 0;
  return setting && !llvm::StringRef(setting).getAsInteger(10, seconds)
             ? std::chrono::seconds(seconds)
             : kEditorTimeLimit;
}

Check::Check(const std::string& program, const Buffer& buffer) {
  std::vector<std::string> words = {program, "--format=json", "--stdin-filename=" + buffer.path};
  if (buffer.will_change) words.emplace_back("--stdin-will-change");
  for (const std::string& flag : buffer.flags) words.push_back("--stdin-flag=" + flag);
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  const int input = memory_file(buffer.text);
  errors_ = memory_file("");
  std::array<int, 2> pipe = {-1, -1};
  int error = input < 0 || errors_ < 0 || pipe2(pipe.data(), O_CLOEXEC) != 0 ? errno : 0;
  if (error == 0) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, pipe[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors_, STDERR_FILENO);
    error = posix_spawn(&child_, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
  }
  output_ = pipe[0];
  close(pipe[1]);
  close(input);
  if (error != 0) start_failure_ = "cannot start " + program + ": " + llvm::sys::StrError(error);
}

Check::~Check() {
  if (child_ > 0) {
    kill(child_, SIGKILL);
    llvm::sys::RetryAfterSignal(-1, ::waitpid, child_, nullptr, 0);
  }
  close(output_);
  close(errors_);
}

std::optional<std::string> Check::read_output(std::chrono::seconds limit) const {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + limit;
  std::string output;
  std::array<char, 1 << 14> chunk;
  while (true) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    pollfd pipe{.fd = output_, .events = POLLIN};
    const int ready = poll(&pipe, 1, std::clamp<int64_t>(left.count(), 0, INT_MAX));
    if (ready == 0) return std::nullopt;
    if (ready < 0) continue;
    const ssize_t size =
        llvm::sys::RetryAfterSignal(-1, ::read, output_, chunk.data(), chunk.size());
    if (size <= 0) return output;
    output.append(chunk.data(), size);
  }
}

Result Check::wait(std::chrono::seconds limit) {
  if (!start_failure_.empty()) return {.trouble = start_failure_};
  const std::optional<std::string> output = read_output(limit);
  if (!output) {
    return {.trouble = "the check ran past its limit of " + std::to_string(limit.count()) + " s"};
  }
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, ::waitpid, std::exchange(child_, 0), &status, 0);
  if (WIFSIGNALED(status)) {
    return {.trouble = std::string("the check crashed (") + strsignal(WTERMSIG(status)) + ")"};
  }
  Result result{.answer = llvm::expectedToOptional(llvm::json::parse<Answer>(*output))};
  if (!result.answer || WEXITSTATUS(status) > 1) {
    result.trouble = "the check failed: " + complaint(errors_);
  }
  return result;
}

std::string find_beside(const std::string& own, std::initializer_list<const char*> relative) {
  llvm::SmallString<256> real;
  if (llvm::sys::fs::real_path(own, real)) real = own;
  std::string path;
  for (const char* each : relative) {
    path = (llvm::sys::path::parent_path(real) + "/" + each).str();
    if (llvm::sys::fs::exists(path)) break;
  }
  return path;
}

std::string find_graphlint(const std::string& own) {
  if (const char* program = std::getenv("GRAPHLINT_PROGRAM")) return program;
  return find_beside(own, {"../bin/graphlint", GRAPHLINT_LIB_TO_BIN "/graphlint", "graphlint"});
}

}  // namespace plugin
}  // namespace graphlint
