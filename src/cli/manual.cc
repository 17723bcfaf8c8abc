#include "cli/manual.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

#include "driver/rule_pages.h"
#include "graphlint/format.h"

namespace graphlint::cli {
namespace {

constexpr std::string_view kPurpose =
    "find dtype, shape and name faults in C++ that runs TensorFlow or ONNX graphs";
constexpr std::array<std::string_view, 3> kShells = {"bash", "zsh", "fish"};

constexpr std::string_view kManDescription = R"(.SH DESCRIPTION
.B graphlint
reads C and C++ that builds, loads and runs graphs, and reports the faults that would stop it,
before it runs. It needs no TensorFlow, no build and no config, and executes nothing that it reads.
A PATH is a folder, a source, a model or a .glir file; with none, the working folder is checked.
FLAGS, after \fB\-\-\fR, are given to the compiler.
Findings go to standard output, and the summary to standard error.
)";

constexpr std::string_view kManEnd = R"(.SH COMMENTS
.TP
.B // NOLINT(graphlint\-RULE)
Silences RULE on this line. NOLINTNEXTLINE, NOLINTBEGIN and NOLINTEND work as in clang\-tidy.
.TP
.B // graphlint: model=PATH
Above a load, says which model it loads.
.SH FILES
.TP
.I .graphlint.yaml
The nearest one above a file configures it, with the keys rules, exclude, flags and models.
.TP
.I $XDG_CACHE_HOME/graphlint
The cache. It is safe to delete.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Unless empty, turns colour off.
.SH EXIT STATUS
0 with no finding, 1 with findings or too little coverage, and 2 if the job could not be done.
.SH SEE ALSO
.BR clang\-tidy (1),
.BR dot (1)
)";

constexpr std::string_view kBash = R"(_graphlint() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}}
  local command=${{COMP_WORDS[1]}} words=
  [[ $current == = ]] && current=
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD-2]}}
  [[ " {0} " == *" $command "* ]] || command=check
  case $command,$previous,$current in
{1}    *) ((COMP_CWORD == 1)) && words="{0}" ;;
  esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
  ((COMP_CWORD == 1)) && mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -f -- "$current")
  return 0
}}
complete -o default -o filenames -F _graphlint graphlint
)";

constexpr std::string_view kZsh = R"(#compdef graphlint
local command=check
if ((CURRENT > 2)) && [[ " {0} " == *" $words[2] "* ]]; then
  command=$words[2]
  shift words
  ((CURRENT--))
elif ((CURRENT == 2)); then
  compadd {0}
fi
case $command in
{1}esac
)";

/// "-o, --output FILE".
std::string synopsis(const OptionInfo& option) {
  std::string text = option.letter.empty() ? "" : "-" + option.letter;
  if (!option.name.empty()) text += (text.empty() ? "--" : ", --") + option.name;
  return option.value.empty() ? text : text + " " + option.value;
}

std::string flag_of(const OptionInfo& option) {
  return option.name.empty() ? "-" + option.letter : "--" + option.name;
}

std::string replaced(std::string_view text, char old, std::string_view with) {
  return llvm::join(llvm::split(text, old), with);
}

std::string roff(std::string_view text) {
  return replaced(replaced(replaced(text, '\\', "\\e"), '-', "\\-"), '\'', "\\(aq");
}

/// The words that a command's operand can be. None where it is a path.
std::string operand_words(Command command) {
  std::vector<std::string_view> words;
  if (command == Command::Completion) llvm::append_range(words, kShells);
  if (command == Command::Explain) {
    for (const report::RulePage& page : driver::rule_pages()) words.push_back(page.id);
  }
  return llvm::join(words, " ");
}

std::string command_names() {
  return llvm::join(llvm::map_range(kCommands, [](const CommandInfo& info) { return info.name; }),
                    " ");
}

std::string bash_script() {
  std::string cases;
  for (const CommandInfo& info : kCommands) {
    const auto add = [&](std::string_view pattern, std::string_view words) {
      if (words.empty()) return;
      cases += graphlint::format("    {},{}) words=\"{}\" ;;\n", info.name, pattern, words);
    };
    std::vector<std::string> flags;
    for (const OptionInfo& option : options_of(info.command)) {
      add(flag_of(option) + ",*", llvm::join(option.choices, " "));
      flags.push_back(flag_of(option));
    }
    add("*,-*", llvm::join(flags, " "));
    add(graphlint::format("{},*", info.name), operand_words(info.command));
  }
  return graphlint::format(kBash, command_names(), cases);
}

std::string zsh_script() {
  std::string cases;
  for (const CommandInfo& info : kCommands) {
    cases += graphlint::format("  {}) _arguments", info.name);
    for (const OptionInfo& option : options_of(info.command)) {
      const bool has_value = !option.value.empty();
      const std::string action =
          option.choices.empty() ? "_files" : "(" + llvm::join(option.choices, " ") + ")";
      cases += graphlint::format(
          " \\\n    \"*{}{}[{}]{}\"", flag_of(option), has_value && !option.name.empty() ? "=" : "",
          replaced(option.help, ':', "\\:"), has_value ? ":" + option.value + ":" + action : "");
    }
    const std::string words = operand_words(info.command);
    cases += graphlint::format(" \\\n    \"*:operand:{}\" ;;\n",
                               words.empty() ? "_files" : "(" + words + ")");
  }
  return graphlint::format(kZsh, command_names(), cases);
}

std::string fish_script() {
  std::string script;
  const std::string others = llvm::StringRef(command_names()).split(' ').second.str();
  for (const CommandInfo& info : kCommands) {
    script += graphlint::format("complete -c graphlint -n __fish_use_subcommand -a {} -d \"{}\"\n",
                                info.name, info.help);
    const bool is_default = info.command == Command::Check;
    const std::string start =
        graphlint::format("complete -c graphlint -n \"{}__fish_seen_subcommand_from {}\"",
                          is_default ? "not " : "", is_default ? others : info.name);
    for (const OptionInfo& option : options_of(info.command)) {
      script +=
          start + (option.letter.empty() ? "" : " -s " + option.letter) +
          (option.name.empty() ? "" : " -l " + option.name) + (option.value.empty() ? "" : " -r") +
          (option.choices.empty() ? "" : " -f -a \"" + llvm::join(option.choices, " ") + "\"") +
          " -d \"" + option.help + "\"\n";
    }
    const std::string words = operand_words(info.command);
    if (!words.empty()) script += graphlint::format("{} -f -a \"{}\"\n", start, words);
  }
  return script;
}

}  // namespace

std::string help_text(Command command) {
  const auto line = [](std::string_view left, std::string_view right) {
    return graphlint::format("  {:<25}{}\n", left, right);
  };
  const CommandInfo& own = kCommands[static_cast<size_t>(command)];
  const bool is_default = command == Command::Check;
  std::string text = graphlint::format(
      "Usage: graphlint {}[OPTIONS] {}\n{}.\n\n", is_default ? "" : std::string(own.name) + " ",
      own.operands, is_default ? "F" + std::string(kPurpose.substr(1)) : own.help);
  for (const OptionInfo& option : options_of(command)) {
    if (!option.is_rare && option.name != "help") text += line(synopsis(option), option.help);
  }
  if (!is_default) return text;
  text += "\nOther commands, each with its own --help:\n";
  for (const CommandInfo& info : llvm::drop_begin(kCommands)) {
    text += line(graphlint::format("{} {}", info.name, info.operands), info.help);
  }
  return text + "\nExit status: 0 no finding, 1 findings, 2 could not do the job.\n";
}

std::string man_page() {
  std::string page = graphlint::format(
      ".TH GRAPHLINT 1 \"\" \"graphlint {}\"\n.SH NAME\ngraphlint \\- {}\n.SH SYNOPSIS\n", kVersion,
      kPurpose);
  for (const CommandInfo& info : kCommands) {
    page += graphlint::format("\\fBgraphlint {}\\fR [OPTIONS] {}\n.br\n", info.name,
                              roff(info.operands));
  }
  page += kManDescription;
  page += ".SH COMMANDS\n";
  for (const CommandInfo& info : kCommands) {
    page += graphlint::format(".SS {}\n{}.\n", info.name, roff(info.help));
    for (const OptionInfo& option : options_of(info.command)) {
      if (option.name == "help" && info.command != Command::Check) continue;
      page += graphlint::format(".TP\n\\fB{}\\fR\n{}\n", roff(synopsis(option)), roff(option.help));
    }
  }
  page += ".SH RULES\n";
  for (const report::RulePage& rule : driver::rule_pages()) {
    page += graphlint::format(".TP\n.B {}\n\\&{}\n", roff(rule.id),
                              roff(replaced(rule.summary, '`', "")));
  }
  return page + std::string(kManEnd);
}

llvm::Expected<std::string> completion_script(std::string_view shell) {
  if (shell == "bash") return bash_script();
  if (shell == "zsh") return zsh_script();
  if (shell == "fish") return fish_script();
  return llvm::createStringError(driver::unknown_word("shell", shell, kShells));
}

}  // namespace graphlint::cli
