// std::function, bind, threads, and the exceptions of the standard library.
#include <algorithm>

#include "api/standard/ranges.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

/// Arguments that are kept for a later call, as by bind or a thread: copies, but for std::ref.
class StoredArguments : public interp::Handle {
 public:
  explicit StoredArguments(std::vector<const ir::Type*> types) : types(std::move(types)) {}
  const std::vector<const ir::Type*> types;
};

Value store_call(Call& call, size_t first) {
  std::vector<Value> values;
  std::vector<const ir::Type*> types;
  for (size_t i = first + 1; i < call.size(); ++i) {
    values.push_back(call[i]);
    types.push_back(&call.type(i));
  }
  const Value callable = call.type(first).kind == Kind::Function ? call.passed(first) : call[first];
  return Record::of("bound", {{"callable", callable},
                              {"values", List::of(std::move(values))},
                              {"types", Value::make<StoredArguments>(std::move(types))}});
}

Value invoke(Call& call, const Value& callable, const std::vector<Argument>& given) {
  Machine& machine = call.machine;
  const Value held = callable.pointer() ? machine.load(callable) : callable;
  const Value types = held["types"];
  if (!held.record("bound") || !types.handle<StoredArguments>()) {
    return machine.invoke(callable, given, call);
  }
  std::vector<Argument> arguments;
  std::deque<ir::Type> references;
  // A call may change the copies, and the next one sees that.
  const Value place = callable.pointer() ? callable : Value(machine.heap().allocate(held));
  for (const ir::Type* type : types.handle<StoredArguments>()->types) {
    const Value address =
        element_of(machine, field_of(machine, place, "values"), Integer(std::ssize(arguments)));
    const int64_t number = type->arguments.empty() ? 0 : type->arguments.front()->number;
    if (type->name == "std::_Placeholder" && number >= 1 && number <= std::ssize(given)) {
      arguments.push_back(given[number - 1]);
    } else if (type->name == "std::reference_wrapper") {
      references.push_back({.kind = Kind::Reference, .arguments = {&argument_of(*type)}});
      arguments.push_back({machine.load(address), &references.back()});
    } else {
      references.push_back({.kind = Kind::Reference, .arguments = {type}});
      arguments.push_back({address, &references.back()});
    }
  }
  return invoke(call, field_of(machine, place, "callable"), arguments);
}

/// A std::function converts what its target returns, which may be a reference.
Value call_object(Call& call) {
  Machine& machine = call.machine;
  const Value result = invoke(call, call.self(), call.rest(1));
  if (call.callee.result->is_reference()) return result;
  const ir::Type& type = call.result_type();
  const bool is_held_as_pointer =
      type.kind == Kind::Pointer || type.name.ends_with("_ptr") || type.name == "std::iterator" ||
      type.name == "std::reference_wrapper" || type.name == "std::function" ||
      type.name.starts_with("std::string");
  return machine.merger().map(result, [&](const Value& each) {
    return coerced(machine, each.pointer() && !is_held_as_pointer ? machine.load(each) : each,
                   type);
  });
}

/// Runs the job at once: that is one of the orders in which it may really run.
Value start_thread(Call& call, size_t first) {
  if (first >= call.size()) return Value::unknown();
  const Value job = store_call(call, first);
  Value result;
  if (call.machine.run_thread([&] { result = invoke(call, job, {}); })) {
    return Record::of("future", {{"value", result.is_nothing() ? Value::unknown() : result}});
  }
  const Origin why = Origin::doubt(call.at(), "this thread may change it at any time");
  call.machine.abandon(job["callable"], why);
  call.machine.abandon(job["values"], why);
  return Value::unknown(why);
}

Value wait(Call& call) {
  call.machine.wait();
  for (size_t i = 1; i < call.size(); ++i) {
    if (call.type(i).kind == Kind::Record) call.machine.invoke(call[i], {}, call);
  }
  return Value::unknown();
}

}  // namespace

void callable_models(Library& library, World&) {
  const auto target = [](Call& call, size_t index) {
    if (index >= call.size()) return Value(Pointer());
    return call.type(index).kind == Kind::Function ? call.passed(index) : call[index];
  };
  library.add({"std::function::function", "absl::FunctionRef::FunctionRef"},
              [=](Call& call) { return target(call, 0); });
  library.add({"std::function::operator="}, [=](Call& call) {
    call.machine.store(call.self(), target(call, 1));
    return call.self();
  });
  library.add({"std::function", "std::_Bind", "absl::FunctionRef"}, {"operator()"}, call_object);
  library.add({"std::invoke"}, call_object);
  library.add({"std::function::operator cast"},
              [](Call& call) { return Value(call.machine.operators().truth(call[0])); });
  library.add({"std::function::operator==", "std::function::operator!="}, compare);
  library.add({"std::bind"}, [](Call& call) { return store_call(call, 0); });

  library.add({"std::thread::thread", "std::jthread::jthread"},
              [](Call& call) { return start_thread(call, 0); });
  library.add({"std::async"}, [](Call& call) {
    constexpr int kDeferred = 2;
    if (call.type(0).kind != Kind::Integer) return start_thread(call, 0);
    return call[0].constant() == kDeferred ? call.unseen() : start_thread(call, 1);
  });
  library.add({"tensorflow::thread::ThreadPool::Schedule"},
              [](Call& call) { return start_thread(call, 1); });
  library.add({"std::future::get"}, [](Call& call) {
    if (!call[0].record("future")) call.machine.wait();
    return call[0]["value"];
  });
  library.add({"std::call_once"}, [](Call& call) {
    Machine& machine = call.machine;
    const Value once = call[0];
    machine.store(call.self(), Value::boolean(true));
    return machine.branch(
        machine.operators().truth(once), call.at(), [] { return Value(); },
        [&] { return invoke(call, store_call(call, 1), {}); });
  });
  library.add({"std::once_flag::once_flag"}, [](Call&) { return Value::boolean(false); });
  library.add({"std::condition_variable::wait*", "std::this_thread::*", "std::future::wait*",
               "sleep", "usleep", "tensorflow::Notification::Wait*", "absl::Notification::Wait*",
               "std::atomic::load", "std::atomic::operator cast"},
              wait);
  library.add(
      {"std::thread::*", "std::mutex::*", "std::lock_guard::*", "std::unique_lock::*",
       "std::scoped_lock::*", "std::condition_variable::*", "std::atomic::*", "tensorflow::mutex*",
       "tensorflow::thread::ThreadPool::ThreadPool", "std::chrono::*"},
      no_effect);
  library.add({"std::atomic::compare_exchange*"}, [](Call& call) { return call.unseen(); });

  for (const char* name : {"invalid_argument", "domain_error", "length_error", "out_of_range"}) {
    library.add_base(std::string("std::") + name, "std::logic_error");
  }
  for (const char* name : {"range_error", "overflow_error", "underflow_error", "system_error"}) {
    library.add_base(std::string("std::") + name, "std::runtime_error");
  }
  for (const char* name : {"logic_error", "runtime_error", "bad_alloc", "bad_cast",
                           "bad_optional_access", "bad_function_call"}) {
    library.add_base(std::string("std::") + name, "std::exception");
  }
}

}  // namespace graphlint::api
