#include "driver/faults.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/thread.h>
#include <unistd.h>

#include <csignal>
#include <new>
#include <string_view>
#include <tuple>
#include <vector>

namespace graphlint::driver {
namespace {

// The interpreter recurses as the checked program does. Pages that it never touches cost nothing.
constexpr unsigned kDeepStackBytes = 256U << 20;
constexpr size_t kSignalStackBytes = size_t{64} << 10;

/// A signal handler can reach no other state.
pid_t handling_process = 0;

[[noreturn]] void exit_saying(std::string_view message) {
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  _exit(kCouldNotCheck);
}

void on_signal(int number) {
  if (getpid() == handling_process) {
    exit_saying("graphlint: error: internal fault; the check is incomplete. Please report it.\n");
  }
  raise(number);
}

[[noreturn]] void on_no_memory() {
  if (getpid() != handling_process) _exit(kChildOutOfMemory);
  exit_saying("graphlint: error: out of memory\n");
}

}  // namespace

void exit_on_internal_fault() {
  handling_process = getpid();
  struct sigaction action = {};
  action.sa_handler = on_signal;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  for (const int number : {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP}) {
    sigaction(number, &action, nullptr);
  }
  std::set_new_handler(on_no_memory);
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { on_no_memory(); });
}

void run_on_deep_stack(const std::function<void()>& job) {
  std::vector<char> room(kSignalStackBytes);
  llvm::thread(std::optional(kDeepStackBytes), [&] {
    // The handler needs a stack of its own when the fault is that this one ran out.
    const stack_t own = {.ss_sp = room.data(), .ss_size = room.size()};
    stack_t previous = {};
    sigaltstack(&own, &previous);
    job();
    sigaltstack(&previous, nullptr);
  }).join();
}

}  // namespace graphlint::driver
