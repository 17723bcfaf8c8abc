#include "cli/commands.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

#include <chrono>

#include "cli/manual.h"
#include "driver/baseline.h"
#include "driver/faults.h"
#include "driver/files.h"
#include "driver/fixes.h"
#include "driver/rule_pages.h"
#include "graphlint/format.h"
#include "report/escape.h"

namespace graphlint::cli {
namespace {

constexpr int kClean = 0;
constexpr int kFindings = 1;
// A quicker run would only flicker.
constexpr std::chrono::milliseconds kProgressDelay{500};
// A mended name can lay bare the next wrong one. No real program has a longer chain of them.
constexpr int kMaxFixPasses = 10;

bool is_terminal(const llvm::raw_fd_ostream& stream) {
  return stream.is_displayed() && llvm::sys::Process::GetEnv("TERM") != "dumb";
}

bool is_standard_output(const std::string& path) { return path.empty() || path == "-"; }

bool wants_color(const Arguments& arguments) {
  if (arguments.color != "auto") return arguments.color == "always";
  return is_standard_output(arguments.output) && is_terminal(llvm::outs()) &&
         llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

/// Writes `text` to the file `path`, or else to standard output, and gives `status` if it could.
llvm::Expected<int> print(const std::string& path, std::string_view text, int status = kClean) {
  std::error_code code;
  llvm::raw_fd_ostream out(is_standard_output(path) ? "-" : path, code);
  if (!code) {
    (out << text).flush();
    code = out.error();
    out.clear_error();
  }
  if (!code) return status;
  return driver::file_error(is_standard_output(path) ? "standard output" : path, code);
}

/// A check, with the text of the files as it saw them.
struct Checked : driver::Outcome {
  report::Sources sources{driver::real_path(".")};

  report::Output output(llvm::raw_ostream& stream) {
    return {stream, sources, driver::rule_pages(), kVersion};
  }
};

/// Runs the check, with a progress line on a terminal, and names the files that it failed on.
llvm::Expected<Checked> check_paths(const Arguments& arguments) {
  driver::Options options = arguments.options;
  bool has_progress_line = false;
  if (!arguments.quiet && is_terminal(llvm::errs())) {
    options.parsing.progress = [&, start = std::chrono::steady_clock::now()](size_t done,
                                                                             size_t total) {
      if (std::chrono::steady_clock::now() - start < kProgressDelay) return;
      llvm::errs() << graphlint::format("\rParsed {} of {} files", done, total);
      has_progress_line = true;
    };
  }
  Checked checked;
  llvm::Error error =
      driver::check(options, checked.sources).moveInto(static_cast<driver::Outcome&>(checked));
  if (has_progress_line) llvm::errs() << "\r\x1B[K";
  if (error) return error;
  return checked;
}

void print_failures(Checked& checked) {
  for (const Note& failure : checked.report.failures) {
    print_error(graphlint::format("{}: {}", checked.sources.place(failure.at), failure.message));
  }
}

/// Makes the fixes, and checks again until none is left.
llvm::Error fix(const Arguments& arguments, Checked& checked) {
  size_t fixes = 0;
  for (int pass = 0; pass < kMaxFixPasses; ++pass) {
    const auto files = driver::fixed_files(checked.report.results, checked.sources);
    if (files.empty()) break;
    for (const driver::FixedFile& file : files) {
      if (llvm::Error error = driver::write_fixed(file)) return error;
      fixes += file.fixes;
    }
    if (llvm::Error error = check_paths(arguments).moveInto(checked)) return error;
  }
  if (!arguments.quiet) llvm::errs() << "Fixed " << report::counted(fixes, "fault") << ".\n";
  return llvm::Error::success();
}

std::string findings_text(const Arguments& arguments, Checked& checked) {
  std::string text;
  if (arguments.diff) {
    for (const auto& file : driver::fixed_files(checked.report.results, checked.sources)) {
      text += driver::unified_diff(file, checked.sources.shown(file.path));
    }
    return text;
  }
  llvm::raw_string_ostream out(text);
  out.enable_colors(wants_color(arguments));
  const auto write = llvm::StringSwitch<decltype(&report::write_text)>(arguments.format)
                         .Case("json", report::write_json)
                         .Case("sarif", report::write_sarif)
                         .Case("github", report::write_github)
                         .Case("gitlab", report::write_gitlab)
                         .Case("junit", report::write_junit)
                         .Default(report::write_text);
  write(checked.report, checked.output(out));
  return text;
}

/// Runs and ops are held to the minimum apart: one lost Run would vanish among a hundred ops.
bool has_enough_coverage(const Coverage& coverage, double minimum) {
  const auto is_enough = [&](size_t checked, size_t all, std::string_view what) {
    if (100.0 * checked >= minimum * all) return true;
    llvm::errs() << graphlint::format("Only {}% of {} were checked, and --min-coverage is {}%.\n",
                                      100 * checked / all, what, minimum);
    return false;
  };
  const report::Tally sum = report::tally(coverage);
  const bool enough_runs = is_enough(sum.runs_checked, sum.runs, "Run calls");
  return is_enough(sum.ops_checked, sum.ops, "ops") && enough_runs;
}

llvm::Error take_standard_input(Arguments& arguments) {
  if (arguments.fix) return llvm::createStringError("--fix cannot write to standard input");
  const auto text = llvm::MemoryBuffer::getSTDIN();
  if (!text) return driver::file_error("standard input", text.getError());
  const std::string path = driver::real_path(arguments.stdin_filename);
  arguments.options.parsing.buffer = {path, (*text)->getBuffer().str(), arguments.stdin_flags,
                                      arguments.stdin_will_change};
  arguments.options.paths = {path};
  return llvm::Error::success();
}

llvm::Expected<int> run_check(Arguments& arguments) {
  if (!arguments.stdin_filename.empty()) {
    if (llvm::Error error = take_standard_input(arguments)) return error;
  }
  llvm::Expected<Checked> checked = check_paths(arguments);
  if (!checked) return checked.takeError();
  if (arguments.fix) {
    if (llvm::Error error = fix(arguments, *checked)) return error;
  }
  report::Report& report = checked->report;
  print_failures(*checked);
  if (arguments.options.dump_ir)
    return print(arguments.output, checked->ir,
                 report.failures.empty() ? kClean : driver::kCouldNotCheck);
  if (report.files.empty() && !report.failures.empty()) return driver::kCouldNotCheck;

  // An incomplete check would leave findings out, to be taken for new ones later.
  if (!arguments.write_baseline.empty() && report.failures.empty()) {
    if (llvm::Error error = driver::write_baseline(arguments.write_baseline, report)) return error;
    report.baselined = std::exchange(report.results, {}).size();
  }
  if (arguments.options.parsing.buffer && arguments.format == "json") {
    checked->sources.keep_raw_places();
  }
  if (auto printed = print(arguments.output, findings_text(arguments, *checked)); !printed) {
    return printed;
  }

  std::string summary;
  llvm::raw_string_ostream summary_stream(summary);
  if (arguments.verbose) {
    for (const std::string& line : checked->parsing_log)
      summary += report::terminal_text(line) + '\n';
  }
  report::write_summary(report, checked->output(summary_stream), arguments.verbose);
  if (!arguments.quiet) llvm::errs() << summary;

  const bool is_covered = has_enough_coverage(report.coverage, arguments.min_coverage);
  if (!report.failures.empty()) return driver::kCouldNotCheck;
  const bool fails = llvm::any_of(report.results, [&](const Finding& finding) {
    return finding.severity == Severity::Error || arguments.fail_on == "warning";
  });
  return fails || !is_covered ? kFindings : kClean;
}

llvm::Expected<int> run_graph(const Arguments& arguments) {
  llvm::Expected<Checked> checked = check_paths(arguments);
  if (!checked) return checked.takeError();
  print_failures(*checked);
  const bool has_failed = !checked->report.failures.empty();
  if (checked->graphs.empty()) {
    if (has_failed) return driver::kCouldNotCheck;
    llvm::errs() << "No graph is built or loaded here. 'graphlint --verbose' may say why.\n";
  }
  const auto write = llvm::StringSwitch<decltype(&report::write_graph_text)>(arguments.format)
                         .Case("json", report::write_graph_json)
                         .Case("dot", report::write_graph_dot)
                         .Case("html", report::write_graph_html)
                         .Default(report::write_graph_text);
  std::string text;
  llvm::raw_string_ostream out(text);
  if (llvm::Error error = write({checked->graphs, checked->report.results}, checked->output(out))) {
    return error;
  }
  return print(arguments.output, text, has_failed ? driver::kCouldNotCheck : kClean);
}

llvm::Expected<int> run_explain(const Arguments& arguments) {
  const auto pages = driver::rule_pages();
  std::string text;
  for (llvm::StringRef rule : arguments.options.paths) {
    rule.consume_front(driver::kRulePrefix);
    const auto page =
        llvm::find_if(pages, [&](const report::RulePage& other) { return other.id == rule; });
    if (page == pages.end()) return llvm::createStringError(driver::unknown_rule(rule));
    text += page->markdown;
  }
  if (!text.empty()) return print({}, text);
  for (const report::RulePage& page : pages) {
    text += graphlint::format("{:<23} {}\n", page.id, page.summary);
  }
  return print({}, text);
}

llvm::Expected<int> run_capture(const Arguments& arguments) {
  if (arguments.options.paths.size() != 1 || arguments.output.empty()) {
    return llvm::createStringError("usage: graphlint capture SOURCE -o FILE.glir [-- FLAGS]");
  }
  if (llvm::Error error = driver::capture(arguments.options, arguments.output, arguments.depfile)) {
    return error;
  }
  return kClean;
}

llvm::Expected<int> run_completion(const Arguments& arguments) {
  if (arguments.options.paths.size() != 1) {
    return llvm::createStringError("usage: graphlint completion bash|zsh|fish");
  }
  llvm::Expected<std::string> script = completion_script(arguments.options.paths.front());
  if (!script) return script.takeError();
  return print({}, *script);
}

}  // namespace

void print_error(std::string_view message) {
  llvm::errs() << "graphlint: error: " + report::terminal_text(message) + '\n';
}

llvm::Expected<int> run(Arguments arguments) {
  if (arguments.help) return print({}, help_text(arguments.command));
  if (arguments.version) return print({}, graphlint::format("graphlint {}\n", kVersion));
  const bool takes_paths =
      arguments.command == Command::Check || arguments.command == Command::Graph;
  if (takes_paths && arguments.options.paths.empty()) arguments.options.paths = {"."};
  switch (arguments.command) {
    case Command::Check:
      return run_check(arguments);
    case Command::Graph:
      return run_graph(arguments);
    case Command::Explain:
      return run_explain(arguments);
    case Command::Capture:
      return run_capture(arguments);
    case Command::Completion:
      return run_completion(arguments);
    case Command::Man:
      return print({}, man_page());
  }
  llvm_unreachable("every command is handled");
}

}  // namespace graphlint::cli
