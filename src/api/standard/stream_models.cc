// Streams and files. What is read is input. We follow only which file a whole buffer came from, so
// that a graph parsed from it can be looked up.
#include "api/standard/values.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

Value make_file(Call& call, size_t path) {
  return Record::of(kFile, {{"path", string_of(call.machine, call[path])}});
}

Value insert(Call& call) {
  const Value text = call[0];
  if (text.string() || text.choice()) {
    call.by_cases([](Call& each) {
      const bool is_quoted = each.type(1).name == "std::filesystem::path";
      each.machine.store(each.self(),
                         is_quoted ? Value::unknown() : concatenate(each[0], printed(each, 1)));
      return Value();
    });
  }
  return call.self();
}

/// What is left to read is no longer the whole file.
void consume(Call& call, const Value& stream) {
  if (stream.pointer() && call.machine.load(stream).record(kFile)) {
    call.machine.store(stream, Value::unknown());
  }
}

Value extract(Call& call) {
  if (call.size() < 2) return call.unseen();
  Machine& machine = call.machine;
  const ir::Type& type = call.type(1);
  if (call.arguments[1].type->is_reference() && type.kind != Kind::Array) {
    const bool is_typed_in = type.kind == Kind::Integer && !call[0].string();
    machine.store(call.passed(1), is_typed_in ? machine.input(type, "") : Value::unknown());
  } else if (!call[1].function()) {
    machine.heap().spoil(call.passed(1), {});
  }
  consume(call, call.self());
  return call.self();
}

Value read_bytes(Call& call, const Value& stream, const Value& buffer) {
  Machine& machine = call.machine;
  const Value file = machine.load(stream);
  const Pointer* pointer = buffer.pointer();
  const bool is_bytes = pointer && pointer->is_element() && pointer->last->index.is(0) &&
                        (!pointer->cast_from || pointer->cast_from->bytes == 1);
  machine.heap().spoil(buffer, {});
  if (is_bytes && file.record(kFile)) machine.store(pointer->parent(), file);
  consume(call, stream);
  return Value::unknown();
}

Value seek(Call& call, const Value& stream, const Value& offset) {
  if (offset.constant() != 0) consume(call, stream);
  return Value::unknown();
}

void add_streams(Library& library) {
  const Library::Names output = {"std::ostream",  "std::ostringstream", "std::stringstream",
                                 "std::ofstream", "std::fstream",       "std::iostream"};
  const Library::Names input = {"std::istream",      "std::ifstream", "std::istringstream",
                                "std::stringstream", "std::fstream",  "std::iostream"};
  library.add(output, {"operator<<"}, insert);
  library.add({"std::ostringstream", "std::stringstream"}, {""}, [](Call& call) {
    const bool is_empty = call.size() == 0 || call.type(0).kind == Kind::Integer;
    return is_empty ? Value::string("", call.written()) : Value::unknown();
  });
  library.add({"std::ostringstream", "std::stringstream"}, {"str"}, [](Call& call) {
    if (call.size() == 1) return call[0];
    // A stream that we lost track of may have been given a base or a width, which stay.
    const bool is_emptied = call[0].string() && call[1].string() && call[1].string()->empty();
    call.machine.store(call.self(), is_emptied ? call[1] : Value::unknown());
    return Value();
  });
  library.add(
      {"std::ofstream::*", "std::istringstream::istringstream", "std::setw", "std::setprecision",
       "std::setfill", "std::ostringstream::clear", "std::stringstream::clear"},
      no_effect);
  library.add(output, {"flush"}, [](Call& call) { return call.self(); });
  library.add(output, {"write", "put"}, [](Call& call) {
    call.machine.heap().forget(call.self(), {});
    return call.self();
  });

  library.add({"std::ifstream", "std::fstream"}, {""},
              [](Call& call) { return call.size() > 0 ? make_file(call, 0) : Value::unknown(); });
  library.add({"std::ifstream", "std::fstream"}, {"open"}, [](Call& call) {
    call.machine.store(call.self(), make_file(call, 1));
    return Value();
  });
  library.add(input, {"operator>>"}, extract);
  library.add({"std::getline"}, extract);
  library.add(input, {"read"}, [](Call& call) {
    read_bytes(call, call.self(), call[1]);
    return call.self();
  });
  library.add(input, {"seekg"}, [](Call& call) {
    seek(call, call.self(), call[1]);
    return call.self();
  });
  library.add({"std::fpos::fpos", "std::fpos::operator cast"}, [](Call& call) { return call[0]; });
  library.add(input, {"rdbuf"},
              [](Call& call) { return call[0].record(kFile) ? call[0] : call.unseen(); });
  library.add(input,
              {"is_open", "good", "fail", "bad", "eof", "close", "tellg", "gcount", "operator cast",
               "operator!"},
              no_effect);
  library.add({"std::istreambuf_iterator::istreambuf_iterator"},
              [](Call& call) { return call[0].record(kFile) ? call[0] : Value::unknown(); });
}

void add_c_files(Library& library) {
  library.add({"fopen"},
              [](Call& call) { return Value(call.machine.heap().allocate(make_file(call, 0))); });
  library.add({"fread"}, [](Call& call) { return read_bytes(call, call[3], call[0]); });
  library.add({"fseek"}, [](Call& call) { return seek(call, call[0], call[1]); });
  library.add({"scanf", "fscanf", "sscanf", "fgets"}, [](Call& call) {
    for (size_t i = 0; i < call.size(); ++i) {
      const ir::Type& type = call.type(i);
      // Past the declared parameters, `&x` has the type of x.
      const bool is_target = i >= call.callee.parameters.size() ||
                             (type.kind == Kind::Pointer && !type.arguments.front()->is_const);
      if (is_target) call.machine.heap().spoil(call.passed(i), {});
    }
    return Value::unknown();
  });
  library.add({"printf", "fprintf", "puts", "fputs", "putchar", "perror", "fflush", "fwrite",
               "fclose", "ftell", "rewind", "feof", "getchar"},
              no_effect);
}

}  // namespace

void stream_models(Library& library, World&) {
  add_streams(library);
  add_c_files(library);
  library.add({"tensorflow::ReadFileToString"}, [](Call& call) {
    call.machine.store(call[2], make_file(call, 1));
    return ok_status();
  });
}

}  // namespace graphlint::api
