#include "cli/commands.h"
#include "driver/faults.h"

int main(int argc, char** argv) {
  using namespace graphlint;
  driver::exit_on_internal_fault();
  llvm::Expected<cli::Arguments> arguments = cli::parse_arguments({argv + 1, argv + argc});
  llvm::Expected<int> status = arguments ? cli::run(std::move(*arguments)) : arguments.takeError();
  if (status) return *status;
  cli::print_error(llvm::toString(status.takeError()));
  return driver::kCouldNotCheck;
}
