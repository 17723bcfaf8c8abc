#include "driver/parsing/workers.h"

#include <fcntl.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/raw_ostream.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <vector>

#include "driver/faults.h"

namespace graphlint::parsing {
namespace {

/// The exit status of a worker whose reply is the text of an error.
constexpr int kRepliedError = 3;

struct Worker {
  size_t task = 0;
  pid_t pid = 0;
  int pipe = -1;
  std::string reply;
};

void isolate(pid_t parent, std::chrono::seconds time_limit) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  // A core file would land in the checked tree.
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  // A write to the cache may fail, but must not end the parse.
  std::signal(SIGXFSZ, SIG_IGN);
  const int null = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(null, stream);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  for (const int each : {SIGALRM, SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGTRAP, SIGFPE}) {
    std::signal(each, SIG_DFL);
  }
  alarm(time_limit.count());
}

[[noreturn]] void reply_and_exit(int pipe, llvm::Expected<std::string> result) {
  const bool succeeded = static_cast<bool>(result);
  llvm::raw_fd_ostream stream(pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  stream << (succeeded ? *result : llvm::toString(result.takeError()));
  _exit(stream.has_error() ? 1 : succeeded ? 0 : kRepliedError);
}

/// False once the worker has no more to say.
bool read_some(Worker& worker) {
  std::array<char, 1 << 16> chunk;
  const ssize_t size =
      llvm::sys::RetryAfterSignal(-1, ::read, worker.pipe, chunk.data(), chunk.size());
  if (size > 0) worker.reply.append(chunk.data(), size);
  return size > 0;
}

llvm::Expected<std::string> collect(Worker worker, std::chrono::seconds time_limit) {
  close(worker.pipe);
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, ::waitpid, worker.pid, &status, 0);
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
    return llvm::createStringError("Clang did not finish within " +
                                   llvm::Twine(time_limit.count()) + " s (see --parse-timeout)");
  }
  if (WIFSIGNALED(status)) {
    return llvm::createStringError("the parser crashed or ran out of memory (" +
                                   llvm::Twine(strsignal(WTERMSIG(status))) + ")");
  }
  if (WEXITSTATUS(status) == 0) return std::move(worker.reply);
  if (WEXITSTATUS(status) == driver::kChildOutOfMemory) {
    return llvm::createStringError("the parser ran out of memory");
  }
  if (WEXITSTATUS(status) == kRepliedError) return llvm::createStringError(worker.reply);
  return llvm::createStringError("the parser stopped with status " +
                                 llvm::Twine(WEXITSTATUS(status)));
}

}  // namespace

void Workers::run(size_t count, llvm::function_ref<llvm::Expected<std::string>(size_t)> work,
                  llvm::function_ref<void(size_t, llvm::Expected<std::string>)> finish) const {
  // Where our parent ignores SIGCHLD, so do we, and then no worker's status could be had.
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t parent = getpid();
  const auto start = [&](size_t task) -> llvm::ErrorOr<Worker> {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return llvm::errnoAsErrorCode();
    const pid_t pid = fork();
    if (pid == 0) {
      isolate(parent, time_limit);
      reply_and_exit(ends[1], work(task));
    }
    const std::error_code error = llvm::errnoAsErrorCode();
    close(ends[1]);
    if (pid > 0) return Worker{.task = task, .pid = pid, .pipe = ends[0]};
    close(ends[0]);
    return error;
  };

  std::vector<Worker> running;
  for (size_t next = 0; next < count || !running.empty();) {
    while (next < count && running.size() < jobs) {
      llvm::ErrorOr<Worker> worker = start(next);
      // Short of processes or descriptors, go on with as many workers as there are.
      if (!worker && !running.empty()) break;
      if (worker) {
        running.push_back(std::move(*worker));
      } else {
        finish(next,
               llvm::createStringError("cannot start a parser: " + worker.getError().message()));
      }
      ++next;
    }
    std::vector<pollfd> pipes;
    for (const Worker& worker : running) pipes.push_back({.fd = worker.pipe, .events = POLLIN});
    if (pipes.empty() || poll(pipes.data(), pipes.size(), -1) < 0) continue;
    for (size_t index = pipes.size(); index-- > 0;) {
      if (pipes[index].revents == 0 || read_some(running[index])) continue;
      const size_t task = running[index].task;
      finish(task, collect(std::move(running[index]), time_limit));
      running.erase(running.begin() + index);
    }
  }
}

}  // namespace graphlint::parsing
