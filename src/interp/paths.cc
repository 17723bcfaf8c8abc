// Splitting and joining paths, and reporting from them.
#include <algorithm>

#include "graphlint/reporter.h"
#include "interp/machine.h"

namespace graphlint::interp {
namespace {

// One library call is run at most 2^this times. Further choices in its arguments are blurred.
constexpr int kMaxSplits = 4;
// The nearest calls and branches explain a finding; `main` calling `Run` does not.
constexpr int kMaxTrailNotes = 4;

const Choice* find_choice(const Value& value) {
  const Choice* found = value.choice();
  for_each_part(value, [&](const Value& part) { found = found ? found : find_choice(part); });
  return found;
}

}  // namespace

void Machine::assume(Condition condition) {
  path_ = logic_.both(path_, condition);
  if (!logic_.feasible(path_)) path_ = kNever;
}

void Machine::restore(State state) {
  heap_.restore(std::move(state.heap));
  path_ = state.path;
  arm_ = state.arm;
}

Fork Machine::join(const State& other, bool is_speculative) {
  if (other.path == kNever) return {kNever};
  if (!alive()) {
    restore(other);
    return {kAlways};
  }
  const Condition either = logic_.either(other.path, path_);
  const Fork fork{logic_.simplify(other.path, either), other.arm, arm_, is_speculative};
  heap_.restore(heap_.combine(other.heap, heap_.snapshot(), [&](const Value& a, const Value& b) {
    return merger_.choose(fork, a, b);
  }));
  path_ = either;
  return fork;
}

Value Machine::branch(const Fork& fork, Action yes, Action no) {
  if (const std::optional<bool> holds = decide(fork.test)) return *holds ? yes() : no();
  const State before = state();
  const auto run_arm = [&](Condition condition, const Arm& arm, Action action) {
    assume(condition);
    if (arm.condition) arm_ = arm;
    const Trail trail(*this, {Crumb::Kind::Branch, arm.condition, arm.holds});
    return action();
  };
  const Value on_yes = run_arm(fork.test, fork.yes, yes);
  State after_yes = state();
  after_yes.arm = fork.yes;
  restore(before);
  const Value on_no = run_arm(logic_.negate(fork.test), fork.no, no);
  arm_ = fork.no;
  const Fork joined = join(after_yes, fork.is_speculative);
  if (joined.test.id > kAlways.id) arm_ = before.arm;
  return joined.test == kNever ? on_no : merger_.choose(joined, on_yes, on_no);
}

Value Machine::branch(Condition condition, const Location& at, Action yes, Action no) {
  return branch(Fork{condition, {&at, true}, {&at, false}}, yes, no);
}

Value Machine::cases(std::vector<Value> values, const Location& at,
                     llvm::function_ref<Value(const std::vector<Value>&)> action) {
  return cases(std::move(values), at, 0, action);
}

Value Machine::cases(std::vector<Value> values, const Location& at, int splits,
                     llvm::function_ref<Value(const std::vector<Value>&)> action) {
  const std::function<Value(const Value&)> settle = [&](const Value& value) {
    const Value resolved = resolve(value);
    return resolved.choice() || !find_choice(resolved) ? resolved : map_parts(resolved, settle);
  };
  std::optional<Fork> fork;
  for (Value& value : values) {
    value = settle(value);
    const Choice* choice = find_choice(value);
    if (choice && splits == kMaxSplits) {
      value =
          merger_.flatten(value, Origin::doubt(at, "its arguments depend on too many branches"));
    } else if (choice && !fork) {
      fork = choice->fork;
    }
  }
  if (!fork || logic_.exhausted()) return action(values);

  const bool both_occur = !fork->is_speculative && logic_.is_free(fork->test, path_);
  const Journal::Mark first = journal_.mark();
  Journal::Mark second = first;
  const auto run_case = [&] {
    second = journal_.mark();
    return cases(values, at, splits + 1, action);
  };
  guesses_ += both_occur ? 0 : 1;
  const Value result = branch(*fork, run_case, run_case);
  guesses_ -= both_occur ? 0 : 1;
  if (!both_occur) journal_.keep_common(first, second);
  return result;
}

void Machine::jump(Exit exit) {
  if (!alive()) return;
  exit.state = state();
  exits_.push_back(std::move(exit));
  path_ = kNever;
}

void Machine::land(size_t mark, ir::Op kind, std::string_view label, bool is_speculative) {
  for (size_t i = exits_.size(); i-- > mark;) {
    if (exits_[i].kind != kind || exits_[i].label != label) continue;
    join(exits_[i].state, is_speculative);
    exits_.erase(exits_.begin() + i);
  }
}

std::vector<Note> Machine::trail() const {
  std::vector<Note> notes;
  int calls = 0;
  int others = 0;
  for (auto crumb = trail_.rbegin(); crumb != trail_.rend(); ++crumb) {
    const bool is_call = crumb->kind == Crumb::Kind::Call;
    const bool is_first_iteration = crumb->kind == Crumb::Kind::Iteration && crumb->number == 1;
    if (!crumb->at || is_first_iteration || ++(is_call ? calls : others) > kMaxTrailNotes) continue;
    std::string& text = notes.emplace_back(Note{*crumb->at}).message;
    if (is_call) {
      text = crumb->callee->kind == ir::Function::Kind::Lambda
                 ? "in the lambda that is called here"
                 : graphlint::format("in the call of '{}' here", crumb->callee->name);
    } else if (crumb->kind == Crumb::Kind::Branch) {
      text = graphlint::format("when this condition is {}", crumb->number != 0 ? "true" : "false");
    } else {
      text = crumb->number == 0 ? "in a later iteration of this loop"
                                : graphlint::format("in iteration {} of this loop", crumb->number);
    }
  }
  return notes;
}

void Machine::add_trail(Finding& finding) const {
  for (Note& note : trail()) Draft(finding).add_note(std::move(note));
  if (finding.owner.empty() || finding.at.line != 0) finding.owner = frames_.back().function->name;
}

void Machine::report(std::vector<Finding> findings) {
  if (distrust_ || logic_.exhausted()) return;
  for (Finding& finding : findings) {
    add_trail(finding);
    journal_.add(std::move(finding), {});
  }
}

Condition Machine::attempt(std::string_view job, const Location& at,
                           std::vector<Finding> findings) {
  const auto warnings =
      std::stable_partition(findings.begin(), findings.end(),
                            [](const auto& each) { return each.severity == Severity::Error; });
  const bool fails = warnings != findings.begin();
  journal_.note_attempt(job, at, fails, path_);
  report({warnings, findings.end()});
  // Success is assumed where failure is not proved: that is a real run, and the one that matters.
  if (!fails) return kAlways;
  const Journal::Attempt attempt{job, logic_.unknown()};
  for (auto finding = findings.begin(); finding != warnings && !distrust_; ++finding) {
    add_trail(*finding);
    journal_.add(std::move(*finding), attempt);
  }
  return attempt.succeeded;
}

bool Machine::run_thread(llvm::function_ref<void()> action) {
  const State before = state();
  const Origin distrust_before = distrust_;
  const size_t mark = exits_.size();
  ++threads_;
  action();
  --threads_;
  exits_.resize(mark);
  const bool finished = alive() && distrust_.get() == distrust_before.get();
  distrust_ = distrust_before;
  if (!finished) restore(before);
  return finished;
}

void Machine::wait() {
  if (threads_ == 0 || distrust_) return;
  const Location at = trail_.empty() || !trail_.back().at ? entry_->at : *trail_.back().at;
  distrust_ = Origin::doubt(at, "this thread waits for another, which may change anything");
}

void Machine::exit(bool succeeded) {
  if (succeeded) exited_well_ = logic_.either(exited_well_, path_);
  path_ = kNever;
}

}  // namespace graphlint::interp
