#include "interp/trial.h"

#include <gtest/gtest.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <fstream>
#include <sstream>

#include "api/standard/values.h"
#include "frontend/capture.h"

namespace graphlint::test {
namespace {

using interp::Call;
using interp::Condition;
using interp::Machine;
using interp::Value;

// A native run that loops for ever is a fault of the test's program.
constexpr unsigned kNativeSeconds = 120;

struct Claim {
  Condition path;
  Value value;
  /// It stands for one visit, not for any number of them.
  bool is_single = true;
};

class NoModels : public api::ModelLocator {
  std::vector<std::string> search_folders(const Location&) const override { return {}; }
  std::optional<std::string> binding(const Location&) const override { return {}; }
};

ir::Program lower(const std::string& path) {
  frontend::Capture capture = llvm::cantFail(
      frontend::capture({.source = path,
                         .directory = suite_path(""),
                         .arguments = {path.ends_with(".c") ? "-std=gnu11" : "-std=gnu++17",
                                       "-isystem", suite_path("support")}}));
  EXPECT_EQ(capture.unit.errors, 0U) << path;
  std::vector<ir::Unit> units;
  units.push_back(std::move(capture.unit));
  return ir::Program(std::move(units));
}

bool is_probe(std::string_view name) { return name.starts_with("probe_"); }

}  // namespace

struct Trial::State {
  explicit State(const std::string& path) : program(lower(path)) {
    library.add({"which"}, [this](Call&) { return Value(Integer(which)); });
    library.add({"input"}, [this](Call& call) { return Value(symbols.at(*call[0].constant())); });
    library.add({"probe_number_at", "probe_text_at"}, [this](Call& call) {
      const Value value = call.machine.merger().map(call[1], [&](const Value& each) {
        return call.method() == "probe_text_at" ? api::string_of(call.machine, each) : each;
      });
      if (call.machine.distrust()) return Value();
      claims[*call[0].constant()].push_back(
          {call.machine.path(), value, !call.machine.is_repeating()});
      return Value();
    });
  }

  /// The logic relates no two sums, so it is told the value of each small one.
  Condition given(const Inputs& inputs) const {
    interp::Logic& logic = machine->logic();
    Condition all = interp::kAlways;
    for (size_t i = 0; i < inputs.size(); ++i) {
      all = logic.both(all, logic.equal(symbols[i], inputs[i]));
      for (size_t j = 0; j < i; ++j) {
        all = logic.both(all, logic.equal(symbols[i] + symbols[j], inputs[i] + inputs[j]));
        all = logic.both(all, logic.equal(symbols[i] - symbols[j], inputs[i] - inputs[j]));
      }
    }
    return all;
  }

  Integer evaluate(const Integer& value, const Inputs& inputs) const {
    if (!value.known()) return value;
    Integer sum = value.offset();
    for (const Integer::Term& term : value.terms()) {
      Integer product = term.coefficient;
      for (const Integer::Symbol& factor : term.factors) {
        Integer each = Integer::symbol(factor.name, factor.serial);
        for (size_t i = 0; i < inputs.size(); ++i) {
          if (same(each, symbols[i])) each = inputs[i];
        }
        product = product * each;
      }
      sum = sum + product;
    }
    return sum;
  }

  /// Adds the alternatives of the claim that the inputs allow.
  void expand(const Claim& claim, const Inputs& inputs, std::vector<Claim>& into) const {
    interp::Logic& logic = machine->logic();
    if (!logic.feasible(claim.path)) return;
    if (const interp::Choice* choice = claim.value.choice()) {
      const Condition test = choice->fork.test;
      expand({logic.both(claim.path, test), choice->yes}, inputs, into);
      expand({logic.both(claim.path, logic.negate(test)), choice->no}, inputs, into);
    } else {
      into.push_back({claim.path, claim.value.string()
                                      ? claim.value
                                      : Value(evaluate(claim.value.integer(), inputs))});
    }
  }

  static std::optional<std::string> text_of(const Value& value) {
    if (value.constant()) return std::to_string(*value.constant());
    return value.string() ? std::optional(*value.string()) : std::nullopt;
  }

  bool allows(const Claim& claim, const std::string& seen) const {
    if (text_of(claim.value)) return text_of(claim.value) == seen;
    int64_t number = 0;
    if (llvm::StringRef(seen).getAsInteger(10, number)) return true;
    interp::Logic& logic = machine->logic();
    return logic.feasible(logic.both(claim.path, logic.equal(claim.value.integer(), number)));
  }

  const ir::Program program;
  const interp::Survey survey{program, is_probe};
  const graph::Engine engine{Rules(), ShapeFunctions()};
  const NoModels locator;
  api::World world{engine, locator};
  interp::Library library = api::all_models(world);
  const Machine::Context context{program, survey, library};

  std::unique_ptr<Machine> machine;
  int which = 0;
  std::vector<Integer> symbols;
  std::map<int, std::vector<Claim>> claims;
};

Trial::Trial(const std::string& path) : state_(std::make_unique<State>(path)) {}

Trial::~Trial() = default;

bool Trial::interpret(int which) {
  State& state = *state_;
  state.which = which;
  state.claims.clear();
  state.symbols.clear();
  state.machine = std::make_unique<Machine>(state.context, state.survey.entries().front());
  Machine& machine = *state.machine;
  for (const char* name : {"a", "b", "c"}) state.symbols.push_back(machine.logic().input(name, {}));
  return !machine.run().gave_up;
}

size_t Trial::visits() const {
  size_t count = 0;
  for (const auto& [line, claims] : state_->claims) count += claims.size();
  return count;
}

Verdict Trial::judge(const Inputs& inputs, const Trace& trace) {
  State& state = *state_;
  interp::Logic& logic = state.machine->logic();
  const Condition given = state.given(inputs);
  Trace lines = trace;
  for (const auto& [line, claims] : state.claims) lines[line];

  Verdict verdict;
  for (const auto& [line, values] : lines) {
    std::vector<Claim> possible;
    for (const Claim& claim : state.claims[line]) {
      const size_t before = possible.size();
      state.expand({logic.both(claim.path, given), claim.value}, inputs, possible);
      const bool is_certain = claim.is_single && possible.size() == before + 1 &&
                              logic.decide(claim.path, given) == true;
      const auto allows = [&](const auto& seen) { return state.allows(possible.back(), seen); };
      if (is_certain && std::none_of(values.begin(), values.end(), allows)) {
        verdict.wrong[line] = "never is " + State::text_of(possible.back().value).value_or("run");
      }
    }
    std::set<std::string> claimed;
    for (const Claim& claim : possible) claimed.insert(State::text_of(claim.value).value_or("?"));
    for (const std::string& seen : values) {
      const auto allows = [&](const Claim& claim) { return state.allows(claim, seen); };
      if (claimed.contains(seen) || std::any_of(possible.begin(), possible.end(), allows)) continue;
      verdict.wrong[line] = "is " + seen + ", but claimed " + testing::PrintToString(claimed);
    }
    if (!values.empty() && claimed == values) verdict.known.insert(line);
  }
  EXPECT_FALSE(logic.exhausted());
  return verdict;
}

std::vector<Trace> run_natively(const std::string& path, const std::vector<Run>& runs) {
  std::ostringstream script;
  for (const auto& [which, in] : runs) {
    script << which << ' ' << in[0] << ' ' << in[1] << ' ' << in[2] << '\n';
  }
  const ScratchFile program("exe");
  const ScratchFile input("txt", script.str());
  const ScratchFile output("txt");
  const std::string support = suite_path("support");
  const bool is_c = path.ends_with(".c");
  // Undefined behaviour would make any claim right, so it stops the run.
  EXPECT_EQ(llvm::sys::ExecuteAndWait(
                NATIVE_COMPILER,
                {NATIVE_COMPILER, "-O0", "-w", is_c ? "-std=gnu11" : "-std=gnu++17",
                 "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift,array-bounds",
                 "-fsanitize-trap=all", "-isystem", support, "-include", "native.h",
                 is_c ? "-xc" : "-xc++", path, "-o", program.path()}),
            0);
  EXPECT_EQ(llvm::sys::ExecuteAndWait(program.path(), {program.path()}, std::nullopt,
                                      {input.path(), output.path(), std::nullopt}, kNativeSeconds),
            0);

  std::vector<Trace> traces(runs.size());
  for (const std::string& text : lines_of(output.path())) {
    const auto [run, rest] = llvm::StringRef(text).split(' ');
    const auto [line, value] = rest.split(' ');
    traces.at(std::stoi(run.str()))[std::stoi(line.str())].insert(value.str());
  }
  return traces;
}

ScratchFile::ScratchFile(const std::string& suffix, const std::string& text) {
  llvm::SmallString<0> path;
  EXPECT_FALSE(llvm::sys::fs::createTemporaryFile("graphlint", suffix, path));
  path_ = path.str();
  std::ofstream(path_) << text;
}

ScratchFile::~ScratchFile() { EXPECT_FALSE(llvm::sys::fs::remove(path_)); }

std::string suite_path(const std::string& name) {
  llvm::SmallString<0> path("tests/interp/" + name);
  EXPECT_FALSE(llvm::sys::fs::make_absolute(path));
  return std::string(path);
}

std::vector<std::string> lines_of(const std::string& path) {
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

}  // namespace graphlint::test
