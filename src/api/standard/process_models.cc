// How a program starts and ends: its command-line flags, and exit.
#include "api/standard/values.h"

namespace graphlint::api {
namespace {

/// tensorflow::Flag(name, &variable, usage).
Value declare_flag(Call& call) {
  const ir::Type& target = call.type(1);
  if (target.kind != ir::Type::Kind::Pointer) return call.unseen();
  Machine& machine = call.machine;
  const std::string name = text_of(machine, call[0]).value.value_or("?");
  machine.store(call[1],
                machine.flag(name, call.at(), machine.load(call[1]), *target.arguments.front()));
  return Value::unknown();
}

/// A parser takes the flags out of argc and argv, and changes nothing else that we hold.
Value parse_flags(Call& call) {
  for (size_t i = 0; i < call.size(); ++i) {
    const ir::Type& type = call.type(i);
    if (type.kind == ir::Type::Kind::Pointer && !type.arguments.front()->is_const &&
        type.arguments.front()->kind == ir::Type::Kind::Integer) {
      call.machine.store(call[i], call.machine.logic().symbol("argc", {}));
    }
  }
  return call.result_type().kind == ir::Type::Kind::Bool ? Value::boolean(true) : Value::unknown();
}

}  // namespace

void process_models(Library& library, World&) {
  library.add({"tensorflow::Flag::Flag"}, declare_flag);
  library.add({"tensorflow::Flags::Parse", "tensorflow::port::InitMain", "absl::ParseCommandLine",
               "gflags::ParseCommandLineFlags", "google::ParseCommandLineFlags"},
              parse_flags);
  library.add({"tensorflow::Flags::Usage"}, no_effect);
  library.add({"exit"}, [](Call& call) {
    call.machine.exit(call[0].constant() == 0);
    return Value();
  });
}

}  // namespace graphlint::api
