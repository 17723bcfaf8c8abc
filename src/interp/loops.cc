// Running loops: iteration by iteration while that is cheap, and then all the rest at once.
#include <algorithm>

#include "interp/machine.h"

namespace graphlint::interp {
namespace {

using ir::Op;

// A loop is always given two iterations, as the first often differs from the rest.
constexpr int64_t kLeastIterations = 2;
// Any loop may spend this many steps: about 250 iterations that fill a buffer.
constexpr uint64_t kFreeSteps = 4000;
constexpr uint64_t kFreeStepsWhileRepeating = 400;
// A short loop over layers or samples, whose iterations differ, may spend more.
constexpr int64_t kShortLoop = 12;
constexpr uint64_t kShortLoopSteps = 60'000;
// And one that keeps adding to a graph: some thousands of layers.
constexpr uint64_t kBuildingSteps = 2'000'000;
// Within the summaries of this many loops, an inner one is summarised at once. Each iteration
// that it ran besides would multiply the cost of the nest.
constexpr int kDeepNesting = 2;
// Each pass forgets something, and a chain of assignments hands that on one link a pass.
constexpr int kMaxPasses = 24;

Integer substitute(const Integer& value, const Integer::Symbol& symbol, const Integer& by) {
  if (value.terms().empty()) return value;
  Integer sum = value.offset();
  for (const Integer::Term& term : value.terms()) {
    Integer product = term.coefficient;
    for (const Integer::Symbol& factor : term.factors) {
      product = product * (factor == symbol ? by : Integer::symbol(factor.name, factor.serial));
    }
    sum = sum + product;
  }
  return sum.with_origin(value.origin());
}

Pointer substitute(const Pointer& pointer, const Integer::Symbol& symbol, const Integer& by) {
  if (!pointer.last) return pointer;
  Pointer parent = substitute(pointer.parent(), symbol, by);
  parent.cast_from = pointer.cast_from;
  return pointer.is_element() ? parent.element(substitute(pointer.last->index, symbol, by))
                              : parent.field(pointer.last->field);
}

Value substitute(const Value& value, const Integer::Symbol& symbol, const Integer& by) {
  if (value.is_integer()) return substitute(value.integer(), symbol, by);
  if (value.pointer()) return {substitute(*value.pointer(), symbol, by), value.origin()};
  Value result = map_parts(value, [&](const Value& part) { return substitute(part, symbol, by); });
  if (value.list()) result.edit_list().size = substitute(value.list()->size, symbol, by);
  return result;
}

/// How many of the loops around this point are in a pass that stands for many iterations.
template <typename Crumb>
int64_t passes_on(const std::vector<Crumb>& trail) {
  return std::ranges::count_if(trail, [](const Crumb& crumb) {
    return crumb.kind == Crumb::Kind::Iteration && crumb.number == 0;
  });
}

}  // namespace

void Machine::run_loop(const ir::Node& node) {
  const auto test_condition = [&] { return test(node.operands[0]); };
  const auto body = [&] {
    const size_t mark = exits_.size();
    evaluate(node.operands[1]);
    land(mark, Op::Continue);
    evaluate(node.operands[2]);
  };
  const size_t mark = exits_.size();
  if (node.number == 1) body();
  iterate({test_condition, body, node.at, node.operands[0].op == Op::Integer}, mark);
  land(mark, Op::Break);
}

void Machine::repeat(const Location& at, llvm::function_ref<void()> action) {
  iterate({[&] { return logic_.unknown(); }, action, at}, exits_.size());
}

// The path on which the condition fails leaves as a Loop exit, and lands in iterate().
void Machine::run_once(const Iteration& loop, Condition goes_on) {
  const std::optional<bool> holds = decide(goes_on);
  if (holds != true) {
    const Condition before = path_;
    assume(logic_.negate(goes_on));
    jump({Op::Loop});
    path_ = before;
    assume(goes_on);
  }
  if (alive()) loop.body();
}

// Once the loop may have ended, the next iteration may be one that no real run gets to: the file
// has just as many lines as the tensor has rows. Only what holds of every later one is a fault.
bool Machine::may_have_ended(const Iteration& loop, size_t mark) const {
  return std::any_of(exits_.begin() + mark, exits_.end(), [&](const Exit& exit) {
    const bool is_error_path = exit.kind == Op::Throw || exit.kind == Op::Return;
    return !is_error_path || loop.has_no_test;
  });
}

void Machine::run_numbered(const Iteration& loop, size_t mark) {
  const Journal::Mark findings = journal_.mark();
  const Condition goes_on = loop.test();
  const bool is_first = trail_.back().number == 1;
  const bool is_guess = may_have_ended(loop, mark) || (!is_first && !decide(goes_on));
  guesses_ += is_guess ? 1 : 0;
  run_once(loop, goes_on);
  guesses_ -= is_guess ? 1 : 0;
  if (is_guess) journal_.roll_back(findings);
}

void Machine::iterate(const Iteration& loop, size_t mark) {
  const uint64_t start = steps_;
  const bool is_deep = passes_on(trail_) >= kDeepNesting || repeats_ > kDeepNesting;
  bool is_building = false;
  for (int64_t done = 0; alive(); ++done) {
    const uint64_t spent = steps_ - start;
    const bool is_cheap = spent < (is_repeating() ? kFreeStepsWhileRepeating : kFreeSteps) ||
                          (!is_repeating() && done < kShortLoop && spent < kShortLoopSteps) ||
                          (is_building && spent < kBuildingSteps);
    const bool is_endless = exits_.size() > mark && exits_.back().kind == Op::Loop;
    const Trail trail(*this, {Crumb::Kind::Iteration, &loop.at, done + 1});
    if (is_deep || (done + 1 >= kLeastIterations && (!is_cheap || is_endless))) {
      summarize(loop, mark);
      break;
    }
    const uint64_t progress_before = progress_;
    const size_t exits_before = exits_.size();
    run_numbered(loop, mark);
    is_building = progress_ > progress_before && !may_have_ended(loop, mark);
    // Keep the exit by the condition last, where the next round looks for it.
    if (exits_.size() > exits_before + 1 && exits_[exits_before].kind == Op::Loop) {
      std::rotate(exits_.begin() + exits_before, exits_.begin() + exits_before + 1, exits_.end());
    }
  }
  // That a loop of unknown length runs not at all, or just once, is no fault to report.
  land(mark, Op::Loop, {}, true);
}

// Runs one more iteration, and guesses from it the state at the head of the `counter`th one after:
// each integer goes on changing as it just did, and whatever else changed is unknown. Passes over
// the body then weaken the guess until an iteration is seen to keep it true.
void Machine::summarize(const Iteration& loop, size_t first_mark) {
  const Heap::Snapshot first = heap_.snapshot();
  const int64_t iteration = trail_.back().number;
  run_numbered(loop, first_mark);
  if (!alive()) return;

  const Origin why = Origin::doubt(loop.at, "it changes in this loop, which is too long to unroll");
  Integer counter = logic_.symbol("", {});
  Heap::Snapshot guess = heap_.combine(
      first, heap_.snapshot(),
      [&](const Value& a, const Value& b) { return merger_.blur(a, b, {why, true, &counter}); });
  const auto at_count = [&](const Heap::Snapshot& heap, const Integer& count) {
    const Integer::Symbol& symbol = counter.terms().front().factors.front();
    return heap_.combine(
        heap, first, [&](const Value& a, const Value&) { return substitute(a, symbol, count); });
  };

  const Condition entry_path = path_;
  const Journal::Mark findings = journal_.mark();
  const size_t mark = exits_.size();
  Condition goes_on = kNever;
  bool is_stable = false;
  trail_.back().number = 0;
  ++repeats_;
  for (int pass = 0; pass < kMaxPasses; ++pass) {
    journal_.roll_back(findings);
    exits_.resize(mark);
    restore({guess, entry_path, arm_});
    assume(logic_.less(0, counter));
    goes_on = loop.test();
    run_once(loop, goes_on);
    is_stable = true;
    if (!alive()) break;
    const Heap::Snapshot next = heap_.combine(at_count(guess, counter + 1), heap_.snapshot(),
                                              [&](const Value& a, const Value& b) {
                                                const Value both = merger_.blur(a, b, {why, true});
                                                is_stable &= identical(both, a);
                                                return both;
                                              });
    if (is_stable) break;
    // A new counter, or `counter % 2` in the guess would pass for the next iteration's.
    const Integer renewed = logic_.symbol("", {});
    guess = at_count(next, renewed - 1);
    counter = renewed;
  }
  --repeats_;
  path_ = kNever;
  if (!is_stable) {
    journal_.roll_back(findings);
    exits_.resize(mark);
    return give_up(Origin::doubt(loop.at, "graphlint could not summarise this loop"));
  }

  const bool ends_by_count = exits_.size() == mark + 1 && exits_.back().kind == Op::Loop;
  const std::optional<Integer> limit = logic_.limit_of(goes_on, counter);
  if (ends_by_count && limit && !below(*limit, 2)) {
    // The last iteration is where an index goes one too far, and it leaves the exact final state.
    exits_.pop_back();
    const bool runs_last = limit->constant() && passes_on(trail_) <= kDeepNesting;
    restore({at_count(guess, runs_last ? *limit - 1 : *limit), entry_path, arm_});
    if (runs_last) {
      trail_.back().number = iteration + limit->offset() - 1;
      ++repeats_;
      run_numbered(loop, first_mark);
      --repeats_;
    }
    loop.test();
    jump({Op::Loop});
  } else if (exits_.size() == first_mark) {
    // It ends by some means that we do not see: a signal, another thread, a call that fails.
    wait();
    restore({guess, entry_path, arm_});
    jump({Op::Loop});
  }
}

}  // namespace graphlint::interp
