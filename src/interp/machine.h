// Runs one entry point of a program on values that may be unknown. Where a condition is unknown it
// runs both arms and joins them, so there is only ever one current path.
//
// Its parts: expressions.cc, statements.cc, loops.cc, calls.cc, paths.cc, entry.cc and objects.cc.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/StringSaver.h>

#include <deque>
#include <set>
#include <unordered_map>
#include <vector>

#include "interp/heap.h"
#include "interp/journal.h"
#include "interp/library.h"
#include "interp/operators.h"
#include "interp/survey.h"
#include "ir/program.h"

namespace graphlint::interp {

class Machine {
 public:
  struct Context {
    const ir::Program& program;
    const Survey& survey;
    const Library& library;
    /// Command-line flags are inputs, instead of having their defaults.
    bool flags_are_inputs = false;
    /// One of an earlier outcome's `rivals`, to link the program with.
    const ir::Unit* rival = nullptr;
  };

  struct Outcome {
    std::vector<Finding> findings;
    /// The functions that were entered.
    std::set<const ir::Function*> visited;
    bool reads_flags = false;
    /// The units that define the first function which was called and has no one definition.
    std::vector<const ir::Unit*> rivals;
    /// Set if the step budget ran out.
    Origin gave_up;
  };

  Machine(const Context& context, ir::Linked<ir::Function> entry);
  /// Call once. An entry other than `main` gets unknown arguments.
  Outcome run();

  // The rest is for library models.

  Logic& logic() { return logic_; }
  Merger& merger() { return merger_; }
  Heap& heap() { return heap_; }
  Operators& operators() { return operators_; }
  /// A copy that lives as long as the machine, for the name of a field.
  std::string_view keep(std::string_view name) { return names_.save(llvm::StringRef(name)); }

  /// What holds whenever execution is here.
  Condition path() const { return path_; }
  std::optional<bool> decide(Condition condition) { return logic_.decide(condition, path_); }
  Value resolve(Value value) { return merger_.resolve(std::move(value), path_); }
  Value load(const Value& address) { return resolve(heap_.load(resolve(address))); }
  void store(const Value& address, Value value) { heap_.store(resolve(address), std::move(value)); }
  /// The argument's value, through a reference if it is one.
  Value read(const Argument& argument);
  /// What an object of this type holds when it is value-initialised.
  Value zero(const ir::Type& type, const ir::Node& site);
  /// A value that the user of the program chooses freely.
  Value input(const ir::Type& type, std::string name);
  /// What a command-line flag holds.
  Value flag(std::string name, const Location& at, const Value& default_value,
             const ir::Type& type);

  using Action = llvm::function_ref<Value()>;
  /// Runs whichever of the two the condition allows, and joins what they do and yield.
  Value branch(Condition condition, const Location& at, Action yes, Action no);
  /// Runs `action` once for each way that the choices within `values` can fall.
  Value cases(std::vector<Value> values, const Location& at,
              llvm::function_ref<Value(const std::vector<Value>&)> action);
  /// Runs `action` any number of times, of which we know nothing.
  void repeat(const Location& at, llvm::function_ref<void()> action);
  /// Runs `action` as another thread would, were it to finish before this one goes on. False if it
  /// would not, since it waits for something: then what it did is undone.
  bool run_thread(llvm::function_ref<void()> action);
  /// The running thread waits for another.
  void wait();
  void raise(const ir::Type& type, Value exception);
  void exit(bool succeeded);
  /// Follows this entry point no further.
  void give_up(Origin why);

  /// Calls a function, a lambda or any other object with an `operator()`.
  Value invoke(const Value& callable, std::vector<Argument> arguments, const Call& by);
  /// The object that `type(arguments...)` makes; at `place`, if that is given.
  Value construct(const ir::Type& type, std::vector<Argument> arguments, const Call& by,
                  const Value* place = nullptr);
  /// Forgets all that a call with these arguments may change.
  Value call_unseen(const ir::Callee& callee, const std::vector<Argument>& arguments,
                    const Origin& why);
  /// Forgets what `callable` may change, whenever it is called.
  void abandon(const Value& callable, const Origin& why);

  /// Reports faults that the program cannot see coming.
  void report(std::vector<Finding> findings);
  /// Reports the faults of a call that tells the program whether it failed, and yields that.
  Condition attempt(std::string_view job, const Location& at, std::vector<Finding> findings);

  /// Tells that the program looks at how a call has failed. Within an assertion, that is to expect
  /// it to.
  void inspect_failure(Condition succeeded);

  /// The calls, branches and iterations that led here, nearest first.
  std::vector<Note> trail() const;

  /// False if what has happened so far may not be all that happens before this point.
  bool knows_order() const { return entry_is_main() && repeats_ == 0 && threads_ == 0; }
  bool entry_is_main() const { return entry_->name == "main"; }
  /// True while one pass stands for many iterations of a loop.
  bool is_repeating() const { return repeats_ > 0; }
  /// True while values are combined in a way that no real run may combine them.
  bool is_guessing() const { return guesses_ > 0 || is_repeating() || distrust_; }
  /// Set while values may be out of date, so that nothing is reported.
  const Origin& distrust() const { return distrust_; }
  /// A loop is unrolled far further while each iteration raises this.
  void set_progress(uint64_t progress) { progress_ = progress; }
  const ir::Unit& unit() const { return *frames_.back().unit; }

 private:
  struct State {
    Heap::Snapshot heap;
    Condition path;
    Arm arm;
  };
  /// A path that has left by a jump, and has yet to arrive.
  struct Exit {
    ir::Op kind;
    State state;
    std::string_view label;
    const ir::Type* type = nullptr;
    Value exception;
  };
  struct Frame {
    const ir::Function* function = nullptr;
    const ir::Unit* unit = nullptr;
    std::vector<Value> slots;
    Value self;
    Value result;
    Condition path_on_entry;
  };
  /// Part of how execution got here, for a finding's notes.
  struct Crumb {
    enum class Kind : uint8_t { Call, Iteration, Branch } kind;
    const Location* at;
    /// The iteration, or whether the condition holds.
    int64_t number = 0;
    const ir::Function* callee = nullptr;
  };
  class Trail;
  /// One iteration of a loop. `test` yields whether it goes on; `body` runs the rest.
  struct Iteration {
    llvm::function_ref<Condition()> test;
    llvm::function_ref<void()> body;
    const Location& at;
    bool has_no_test = false;
  };

  // expressions.cc
  Value evaluate(const ir::Node& node);
  Value evaluate_step(const ir::Node& node);
  void evaluate_into(const ir::Node& node, const Value& place, std::string_view name = {},
                     const Location* named_at = nullptr);
  Condition test(const ir::Node& node);
  Value load(const ir::Node& node);
  Value assign(const ir::Node& node);
  Value aggregate(const ir::Node& node);
  Value list(const ir::Node& node);
  Value convert(const ir::Node& node);
  Value downcast(const ir::Node& node);
  Value lost(const ir::Node& node);
  Value& local(const ir::Node& node);
  Value blank(const ir::Type& type, const Origin& why);
  const ir::Record* record_of(const ir::Type& type) const;

  // statements.cc
  Value run_sequence(const ir::Node& node);
  void declare(const ir::Node& node);
  void run_finally(const ir::Node& node);
  void run_switch(const ir::Node& node);
  void run_try(const ir::Node& node);
  void run_throw(const ir::Node& node);
  void run_check(const ir::Node& node);
  bool catches(const ir::Type& handler, const ir::Type& thrown) const;

  // loops.cc
  void run_loop(const ir::Node& node);
  /// The loop's own exits are those from `mark` on.
  void iterate(const Iteration& loop, size_t mark);
  bool may_have_ended(const Iteration& loop, size_t mark) const;
  void run_numbered(const Iteration& loop, size_t mark);
  void run_once(const Iteration& loop, Condition goes_on);
  void summarize(const Iteration& loop, size_t first_mark);

  // calls.cc
  Value call(const ir::Node& node, const Value* place);
  Value call(const ir::Callee& callee, std::vector<Argument> arguments, const ir::Node& site,
             const Value* place);
  Value call_virtual(const ir::Node& node, std::vector<Argument> arguments, const Value* place);
  Value call_library(const ir::Callee& callee, std::vector<Argument> arguments,
                     const ir::Node& site);
  Value call_adapted(ir::Linked<ir::Function> function, Value self, std::vector<Argument> arguments,
                     const Call& by, const Value* place);
  Value adapt(const Argument& argument, const ir::Type& parameter, const Call& by);
  Value call_function(ir::Linked<ir::Function> function, Value self, std::vector<Value> arguments,
                      const Location& at, const Value* place);
  Value enter(ir::Linked<ir::Function> function, Value self, std::vector<Value> arguments,
              const Location& at, const Value* place);
  Value skip(const ir::Function& function, const Value& self, const std::vector<Value>& arguments,
             const Origin& why);
  void spoil(const Argument& argument, const Origin& why);
  void spoil_globals(const Survey::Keys* writers, const Origin& why);
  ir::Linked<ir::Function> find_function(std::string_view key) const;
  ir::Viewpoint viewpoint() const { return {unit(), *entry_.unit, context_.rival}; }

  // paths.cc
  bool alive() const { return path_ != kNever; }
  void assume(Condition condition);
  State state() const { return {heap_.snapshot(), path_, arm_}; }
  void restore(State state);
  /// Joins `other` into the current state, and yields the fork whose "yes" side it is.
  Fork join(const State& other, bool is_speculative = false);
  Value branch(const Fork& fork, Action yes, Action no);
  Value cases(std::vector<Value> values, const Location& at, int splits,
              llvm::function_ref<Value(const std::vector<Value>&)> action);
  void jump(Exit exit);
  /// Joins in the paths that left by `kind` since there were `mark` exits.
  void land(size_t mark, ir::Op kind, std::string_view label = {}, bool is_speculative = false);
  void add_trail(Finding& finding) const;

  // entry.cc
  Value global(std::string_view key, const Location& at);
  void initialize_globals();
  Value arguments_of_main(const ir::Parameter& parameter);
  std::vector<Value> unknown_arguments(const ir::Function& function);
  bool is_plain_data(const ir::Type& type, std::set<std::string_view>& seen) const;

  // objects.cc
  Value object_for_entry();
  void construct_any_way(const Value& self, const ir::Record& record);
  void set_up(const Value& self, const ir::Record& record, const Origin& why);

  const Context& context_;
  const ir::Linked<ir::Function> entry_;
  Logic logic_;
  Merger merger_{logic_};
  Heap heap_{merger_};
  Operators operators_{logic_, merger_};
  Journal journal_{logic_};
  llvm::BumpPtrAllocator allocator_;
  llvm::UniqueStringSaver names_{allocator_};

  Condition path_ = kAlways;
  /// The last branch taken that could have gone the other way.
  Arm arm_;
  std::deque<Frame> frames_;
  std::vector<Exit> exits_;
  std::vector<Exit> handling_;
  std::vector<Crumb> trail_;
  std::unordered_map<std::string_view, Value> globals_;
  std::unordered_map<const ir::Callee*, const Model*> models_;
  std::set<const ir::Function*> too_costly_;
  /// The paths on which the program has called exit(0).
  Condition exited_well_ = kNever;
  Origin distrust_;
  Outcome outcome_;
  uint64_t steps_ = 0;
  uint64_t deadline_;
  uint64_t progress_ = 0;
  int repeats_ = 0;
  int threads_ = 0;
  int guesses_ = 0;
  int assertions_ = 0;
};

/// Keeps a crumb on the trail for as long as it lives.
class Machine::Trail {
 public:
  Trail(Machine& machine, Crumb crumb) : trail_(machine.trail_) { trail_.push_back(crumb); }
  Trail(const Trail&) = delete;
  ~Trail() { trail_.pop_back(); }

 private:
  std::vector<Crumb>& trail_;
};

/// The value, with a step that tells of the variable or parameter which it is given to.
Value named(const Value& value, Origin::Kind kind, const Location& at, std::string_view name);

}  // namespace graphlint::interp
