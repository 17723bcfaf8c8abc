#include "plugin/relay.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>
#include <sys/resource.h>
#include <unistd.h>

#include <condition_variable>
#include <iostream>
#include <map>
#include <mutex>
#include <thread>

#include "plugin/check.h"
#include "plugin/history.h"

namespace graphlint::plugin {
namespace {

namespace json = llvm::json;

constexpr int kLowestPriority = 19;

std::string path_of(llvm::StringRef uri) {
  std::string path;
  for (uri.consume_front("file://"); !uri.empty();) {
    uint8_t byte = uri.front();
    const bool escaped =
        byte == '%' && uri.size() > 2 && llvm::tryGetHexFromNibbles(uri[1], uri[2], byte);
    path += static_cast<char>(byte);
    uri = uri.drop_front(escaped ? 3 : 1);
  }
  return path;
}

/// Differs where the findings would look different.
std::string appearance(const Answer& answer) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  for (const Finding& finding : answer.findings) {
    stream << static_cast<int>(finding.severity) << finding.message << finding.at.line << '\n';
    for (const Note& note : finding.notes) stream << note.message << '\n';
  }
  return text;
}

class Relay {
 public:
  Relay(int clangd, std::string graphlint)
      : clangd_(clangd, /*shouldClose=*/false, /*unbuffered=*/true),
        graphlint_(std::move(graphlint)) {}

  void forward_input() {
    std::string message;
    size_t length = 0;
    for (std::string line; std::getline(std::cin, line);) {
      message += line + '\n';
      llvm::StringRef header = llvm::StringRef(line).trim();
      if (header.consume_front("Content-Length:")) header.trim().getAsInteger(10, length);
      if (length > 0 && !header.empty()) continue;
      std::string body(std::exchange(length, 0), '\0');
      if (!std::cin.read(body.data(), body.size())) return;
      const std::scoped_lock lock(mutex_);
      send(std::exchange(message, "") + body);
      if (const auto value = llvm::expectedToOptional(json::parse(body))) observe(*value);
    }
  }

  [[noreturn]] void check_in_background() {
    // On Linux this is for the calling thread, and for the processes that it starts.
    setpriority(PRIO_PROCESS, 0, kLowestPriority);
    std::unique_lock lock(mutex_);
    while (true) {
      const auto due = llvm::find_if(open_, [](const auto& each) { return each.second.is_due; });
      if (due == open_.end()) {
        wake_.wait(lock);
        continue;
      }
      due->second.is_due = false;
      const std::string uri = due->first;
      lock.unlock();
      const auto started = std::chrono::steady_clock::now();
      const std::string path = path_of(uri);
      const Result result =
          Check(graphlint_, {.path = path, .text = saved_text(path)}).wait(kBatchTimeLimit);
      const bool was_slow = std::chrono::steady_clock::now() - started > editor_time_limit();
      lock.lock();
      if (result.answer && open_.contains(uri)) conclude(uri, *result.answer, was_slow);
    }
  }

 private:
  struct Document {
    json::Value version = nullptr;
    bool is_due = true;
    bool is_unsaved = false;
    bool matters = false;
    /// Another file has changed since clangd was last known to show the right findings.
    bool may_be_stale = false;
    /// Of the saved file's findings, once known.
    std::optional<std::string> appearance;
  };

  void observe(const json::Value& message) {
    const json::Object* object = message.getAsObject();
    const json::Object* parameters = object ? object->getObject("params") : nullptr;
    if (!parameters) return;
    const llvm::StringRef method = object->getString("method").value_or("");
    const json::Object* document = parameters->getObject("textDocument");
    const std::string uri = document ? document->getString("uri").value_or("").str() : "";
    if (method == "textDocument/didOpen" && uri.starts_with("file://")) open_[uri] = {};
    if (method == "textDocument/didClose") open_.erase(uri);
    if (const auto known = open_.find(uri); known != open_.end()) {
      if (const json::Value* version = document->get("version")) known->second.version = *version;
      if (method == "textDocument/didChange") known->second.is_unsaved = true;
      if (method == "textDocument/didSave") known->second.is_unsaved = false;
    }
    if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      for (auto& [each, state] : open_) {
        state.is_due = true;
        // A file that does not matter is checked only when it is saved.
        state.may_be_stale |= each != uri || !state.matters;
      }
    }
    wake_.notify_one();
  }

  void conclude(const std::string& uri, const Answer& answer, bool was_slow) {
    Document& document = open_.at(uri);
    const std::string now = appearance(answer);
    const bool changed = std::exchange(document.appearance, now) != now;
    const bool stale = document.may_be_stale && (changed || document.is_unsaved);
    if (!document.is_due) document.may_be_stale = false;
    document.matters = answer.matters;
    // After a slow check, the plugin's own is likely to have run out of time.
    if (!answer.matters || !(stale || was_slow)) return;
    std::string body;
    llvm::raw_string_ostream(body) << json::Value(json::Object{
        {"jsonrpc", "2.0"},
        {"method", "textDocument/didChange"},
        {"params",
         json::Object{{"textDocument", json::Object{{"uri", uri}, {"version", document.version}}},
                      {"contentChanges", json::Array()},
                      {"forceRebuild", true}}}});
    send("Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
  }

  void send(const std::string& bytes) {
    clangd_ << bytes;
    if (clangd_.has_error()) _exit(0);
  }

  /// Guards all below.
  std::mutex mutex_;
  std::condition_variable wake_;
  llvm::raw_fd_ostream clangd_;
  std::map<std::string, Document> open_;
  const std::string graphlint_;
};

}  // namespace

void relay(int clangd, const std::string& graphlint) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  Relay relay(clangd, graphlint);
  std::thread(&Relay::check_in_background, &relay).detach();
  relay.forward_input();
  _exit(0);
}

}  // namespace graphlint::plugin
