// Strings, paths, and everything that builds or parses one.
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "api/standard/ranges.h"
#include "api/workshop.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

// Padding, and a letter repeated, longer than this is no part of a name.
constexpr int64_t kMaxFieldWidth = 64;

Value unknown_from(Call& call) {
  Origin origin;
  for (size_t i = 0; i < call.size(); ++i) origin |= call[i].origin();
  return Value::unknown(origin);
}

/// The string that the arguments from `first` on give: (), (text), (pointer, length),
/// (string, start, length) or (count, letter).
Value text_from(Call& call, size_t first) {
  size_t count = call.size() - first;
  if (count > 0 && call.type(call.size() - 1).name == "std::allocator") --count;
  if (count == 0) return Value::string("", call.written());
  const ir::Type& type = call.type(first);
  const bool is_path_format = count == 2 && call.type(first + 1).name.ends_with("format");
  const bool is_wide_letter =
      type.kind == Kind::Integer && type.bytes > 1 && call.callee.name.starts_with("std::");
  if (count == 1 || is_path_format)
    return is_wide_letter ? unknown_from(call) : printed(call, first);
  const int64_t number = call[first + 1].constant().value_or(-1);
  if (type.kind == Kind::Integer) {
    const int64_t times = call[first].constant().value_or(-1);
    if (times < 0 || times > kMaxFieldWidth || number <= 0 || number > INT8_MAX)
      return unknown_from(call);
    return Value::string(std::string(times, static_cast<char>(number)), call.written());
  }
  const Value text = string_of(call.machine, call[first]);
  if (text.record(kFile)) return text;
  const std::optional<int64_t> length = count > 2 ? call[first + 2].constant() : -1;
  if (!text.string() || number < 0 || number > std::ssize(*text.string()) || !length) {
    return unknown_from(call);
  }
  return Value::string(type.kind == Kind::Pointer ? text.string()->substr(0, number)
                                                  : text.string()->substr(number, *length),
                       text.origin());
}

Value join_paths(const Value& a, const Value& b, bool absolute_replaces) {
  if (!a.string() || !b.string() || a.string()->empty()) return concatenate(a, b);
  if (b.string()->starts_with('/') && absolute_replaces) return b;
  if (a.string()->ends_with('/') && b.string()->starts_with('/')) {
    return concatenate(a, Value::string(b.string()->substr(1), b.origin()));
  }
  const bool has_slash = a.string()->ends_with('/') || b.string()->starts_with('/');
  const bool needs_slash = !has_slash && (absolute_replaces || !b.string()->empty());
  return concatenate(needs_slash ? concatenate(a, Value::string("/")) : a, b);
}

Value concatenate_from(Call& call, Value text, size_t first) {
  for (size_t i = first; i < call.size(); ++i) text = concatenate(text, printed(call, i));
  return text;
}

Value set_self(Call& call, Value value) {
  call.machine.store(call.self(), std::move(value));
  return call.self();
}

/// printf's text, for the conversions that names and paths are made with: %s, %d, %03zu.
Value formatted(Call& call, size_t pattern_index) {
  const Value pattern = string_of(call.machine, call[pattern_index]);
  if (!pattern.string()) return unknown_from(call);
  Value text = Value::string("");
  size_t next = pattern_index + 1;
  llvm::StringRef rest = *pattern.string();
  while (!rest.empty()) {
    const auto [literal, conversion] = rest.split('%');
    text = concatenate(text, Value::string(literal.str(), pattern.origin()));
    if (literal.size() == rest.size()) break;
    rest = conversion;
    const bool pads_with_zeros = rest.consume_front("0");
    int64_t width = 0;
    if (rest.consumeInteger(10, width)) width = 0;
    rest = rest.ltrim("lz");
    if (rest.empty() || !llvm::StringRef("sdiu%").contains(rest.front()) || width < 0 ||
        width > kMaxFieldWidth) {
      return unknown_from(call);
    }
    Value piece = rest.front() == '%' ? Value::string("%") : printed(call, next++);
    const bool is_negative = piece.string() && piece.string()->starts_with('-');
    if (is_negative && (width > 0 || rest.front() == 'u')) return unknown_from(call);
    if (piece.string() && std::ssize(*piece.string()) < width) {
      const std::string padding(width - piece.string()->size(), pads_with_zeros ? '0' : ' ');
      piece = concatenate(Value::string(padding), piece);
    }
    text = concatenate(text, piece);
    rest = rest.drop_front();
  }
  return text;
}

/// Puts a string in the array of char that argument 0 points to.
Value fill_array(Call& call, const Value& text, std::optional<int64_t> capacity = INT64_MAX) {
  const Value target = call[0];
  const Pointer* pointer = target.pointer();
  const bool fits = text.string() && std::ssize(*text.string()) < capacity.value_or(0);
  if (fits && pointer && pointer->is_element() && pointer->last->index.is(0) &&
      !pointer->cast_from) {
    // The array may be a vector's, whose size stays as it is.
    List array = list_of(call.machine, call.machine.load(pointer->parent()));
    const std::string letters = *text.string() + '\0';
    array.items.resize(std::max(array.items.size(), letters.size()));
    std::ranges::transform(letters, array.items.begin(),
                           [](char letter) { return Integer(letter); });
    call.machine.store(pointer->parent(), {std::move(array), text.origin()});
  } else {
    call.machine.heap().spoil(target, text.origin());
  }
  return call.result_type().kind == Kind::Pointer ? target : Value::unknown();
}

/// A function of an unknown string gives the same number each time.
Value derive(Call& call, std::string_view function, bool keeps_freedom) {
  const Value text = string_of(call.machine, call[0]);
  if (!text.is_integer()) return Value::unknown(text.origin());
  return call.machine.logic().derived(function, text.integer(), 0, "", keeps_freedom);
}

Value parse_integer(Call& call) {
  if (call.size() > 1 && !call[1].is_null()) call.machine.heap().spoil(call[1], {});
  const Value text = string_of(call.machine, call[0]);
  int32_t number = 0;
  if (call.size() > 2 && call[2].constant() != 10) return Value::unknown(text.origin());
  if (text.string() && !llvm::StringRef(*text.string()).getAsInteger(10, number)) {
    return Integer(number, text.origin());
  }
  if (text.string() && call.method().starts_with("sto") &&
      text.string()->find_first_of("0123456789") == std::string::npos) {
    static const ir::Type kInvalid{.kind = Kind::Library, .name = "std::invalid_argument"};
    return raise(call, kInvalid);
  }
  return derive(call, "number", true).with_origin(text.origin() | call.written());
}

Value length(Call& call) {
  const Value text = printed(call, 0);
  if (!text.string()) return derive(call, "length", false);
  return Integer(std::ssize(*text.string()), text.origin());
}

/// The model of a function of two known strings, and of a position where it takes one.
interp::Model of_two(Value (*function)(const std::string&, const std::string&, size_t)) {
  return exact([function](Call& call) {
    const Value a = printed(call, 0);
    const Value b = printed(call, 1);
    const std::optional<int64_t> from = call.size() > 2 ? call[2].constant() : 0;
    if (!a.string() || !b.string() || !from || call.size() > 3) return unknown_from(call);
    return function(*a.string(), *b.string(), *from).with_origin(a.origin() | b.origin());
  });
}

/// insert, replace, erase and the like: each puts some text in place of a part.
Value splice(Call& call) {
  const Value old = call[0];
  const std::string_view name = call.method();
  const auto number = [&](size_t index) {
    return call.type(index).kind == Kind::Integer ? call[index].constant() : std::nullopt;
  };
  const int64_t size = old.string() ? std::ssize(*old.string()) : -1;
  std::optional<int64_t> start = number(1);
  std::optional<int64_t> length = -1;
  Value text = Value::string("");
  if (name == "insert" || name == "replace") {
    length = name == "insert" ? 0 : number(2);
    text = text_from(call, name == "insert" ? 2 : 3);
  } else if (name == "erase") {
    length = number(2);
  } else if (name == "remove_prefix") {
    length = std::exchange(start, 0);
  } else if (name != "resize") {
    start = size - (name == "pop_back" ? 1 : start.value_or(size + 1));
  }
  if (!start || *start < 0 || *start > size || !length || !text.string()) return call.unseen();
  const Value before = Value::string(old.string()->substr(0, *start), old.origin());
  const Value after = Value::string(std::string(*old.string()).erase(0, *start).erase(0, *length));
  return set_self(
      call,
      concatenate(concatenate(before, text), after).with_origin(old.origin() | text.origin()));
}

Value position(size_t found) { return Integer(static_cast<int64_t>(found)); }

Value three_way(Call& call) {
  if (call.size() != 2) return unknown_from(call);
  Machine& machine = call.machine;
  interp::Logic& logic = machine.logic();
  const Value a = printed(call, 0);
  const Value b = printed(call, 1);
  // Only the sign is promised.
  const Integer size = logic.symbol("", {});
  const Condition is_positive = logic.less(0, size);
  const Value order = machine.merger().choose(
      {machine.operators().less(a, b)}, machine.merger().choose({is_positive}, -size, Integer(-1)),
      machine.merger().choose({is_positive}, size, Integer(1)));
  return machine.merger().choose({machine.operators().equal(a, b)}, Integer(0), order);
}

Value substring(Call& call) {
  const Value text = call[0];
  const int64_t start = call[1].constant().value_or(-1);
  if (!text.string() || start < 0 || start > std::ssize(*text.string()) || !call[2].constant()) {
    return unknown_from(call);
  }
  return Value::string(text.string()->substr(start, *call[2].constant()), text.origin());
}

Value letters(Call& call) {
  const bool is_read_only = call.type(0).is_const || call.type(0).name == "std::string_view";
  if (is_read_only && call.method() == "data") return call[0];
  Value index = call.size() > 1 ? call[1] : Integer(0);
  if (call.method().ends_with("end")) index = length(call);
  if (call.method() == "back") index = length(call).integer() - 1;
  return element_of(call.machine, call.self(), index);
}

/// The model of a function that gives a part of a path.
interp::Model path_part(llvm::StringRef (*part)(llvm::StringRef, llvm::sys::path::Style)) {
  return exact([part](Call& call) {
    const Text path = text_of(call.machine, call[0]);
    // LLVM reads "folder/" and ".hidden" in a way of its own.
    const bool is_plain = path.value && !path.value->ends_with('/') &&
                          !llvm::sys::path::filename(*path.value).starts_with(".");
    if (!is_plain) return Value::unknown(path.origin);
    return Value::string(part(*path.value, llvm::sys::path::Style::posix).str(), path.origin);
  });
}

void add_strings(Library& library) {
  const Library::Names strings = {"std::string",         "std::string_view",
                                  "tensorflow::tstring", "std::filesystem::path",
                                  "absl::AlphaNum",      "tensorflow::strings::AlphaNum"};
  library.add(strings, {""}, exact([](Call& call) { return text_from(call, 0); }));
  library.add(strings, {"operator=", "assign"}, exact([](Call& call) {
                // An element of a tensor has no name for a note to give.
                const Value text = text_from(call, 1);
                if (call.type(0).name != "tensorflow::tstring") return set_self(call, text);
                return set_self(call,
                                text.with_origin({Origin::Kind::Described, call.at(),
                                                  "it is put in the tensor here", text.origin()}));
              }));
  library.add(strings, {"operator+=", "append", "push_back", "concat"}, exact([](Call& call) {
                const bool is_path =
                    call.type(0).name.ends_with("path") && call.method() == "append";
                const Value more = text_from(call, 1);
                return set_self(
                    call, is_path ? join_paths(call[0], more, true) : concatenate(call[0], more));
              }));
  library.add(strings, {"clear"}, [](Call& call) { return set_self(call, Value::string("")); });
  library.add(strings, {"operator+"},
              exact([](Call& call) { return concatenate_from(call, Value::string(""), 0); }));
  const auto itself = [](Call& call) { return call.result(call[0]); };
  library.add(strings, {"c_str", "operator cast", "ToString"}, itself);
  library.add({"std::filesystem::path"}, {"string", "native", "generic_string", "u8string"},
              itself);
  const Library::Names plain = {"std::string", "std::string_view"};
  library.add(strings, {"data", "operator[]", "at"}, letters);
  library.add(plain, {"front", "back", "begin", "cbegin", "end", "cend"}, letters);
  library.add(
      plain, {"insert", "replace", "erase", "resize", "pop_back", "remove_prefix", "remove_suffix"},
      exact(splice));
  library.add(strings, {"size", "length"}, exact(length));
  library.add(strings, {"empty"}, [](Call& call) {
    return Value(call.machine.operators().equal(call[0], Value::string("")));
  });
  library.add(strings, {"reserve"}, no_effect);
  library.add(strings, {"substr"}, exact(substring));
  library.add(strings, kComparisons, compare);
  library.add(strings, {"compare"}, three_way);
  library.add(strings, {"find"},
              of_two([](auto& a, auto& b, size_t from) { return position(a.find(b, from)); }));
  library.add(strings, {"rfind"},
              of_two([](auto& a, auto& b, size_t from) { return position(a.rfind(b, from)); }));
  library.add(strings, {"find_last_of"}, of_two([](auto& a, auto& b, size_t from) {
                return position(a.find_last_of(b, from));
              }));
  library.add({"std::string", "std::string_view", "absl", "tensorflow::str_util"},
              {"ends_with", "EndsWith"},
              of_two([](auto& a, auto& b, size_t) { return Value::boolean(a.ends_with(b)); }));
  library.add({"std::string", "std::string_view", "absl", "tensorflow::str_util"},
              {"starts_with", "StartsWith"},
              of_two([](auto& a, auto& b, size_t) { return Value::boolean(a.starts_with(b)); }));
  library.add({"std::literals::string_literals::operator\"\"s", "std::operator\"\"s",
               "std::operator\"\"sv"},
              [](Call& call) { return call[0]; });
}

void add_builders(Library& library) {
  library.add({"std::to_string"}, exact([](Call& call) { return printed(call, 0); }));
  library.add({"absl::StrCat", "tensorflow::strings::StrCat"},
              exact([](Call& call) { return concatenate_from(call, Value::string(""), 0); }));
  library.add({"absl::StrAppend", "tensorflow::strings::StrAppend"}, exact([](Call& call) {
                call.machine.store(call[0], concatenate_from(call, call.machine.load(call[0]), 1));
                return Value();
              }));
  library.add({"absl::StrFormat", "tensorflow::strings::Printf"},
              exact([](Call& call) { return formatted(call, 0); }));
  library.add({"tensorflow::io::JoinPath"}, exact([](Call& call) {
                Value path = Value::string("");
                for (size_t i = 0; i < call.size(); ++i)
                  path = join_paths(path, printed(call, i), false);
                return path;
              }));
  library.add({"std::filesystem::path::operator/"},
              exact([](Call& call) { return join_paths(call[0], printed(call, 1), true); }));
  library.add({"std::filesystem::path::operator/="}, exact([](Call& call) {
                return set_self(call, join_paths(call[0], printed(call, 1), true));
              }));
  library.add({"std::filesystem::path::parent_path", "tensorflow::io::Dirname"},
              path_part(llvm::sys::path::parent_path));
  library.add({"std::filesystem::path::filename", "tensorflow::io::Basename"},
              path_part(llvm::sys::path::filename));
  library.add({"std::filesystem::path::stem"}, path_part(llvm::sys::path::stem));
  library.add({"std::filesystem::path::extension"}, path_part(llvm::sys::path::extension));
}

void add_c_strings(Library& library) {
  library.add({"sprintf"}, exact([](Call& call) { return fill_array(call, formatted(call, 1)); }));
  library.add({"snprintf"}, exact([](Call& call) {
                return fill_array(call, formatted(call, 2), call[1].constant());
              }));
  library.add({"strcpy"}, exact([](Call& call) { return fill_array(call, printed(call, 1)); }));
  library.add({"strncpy"}, exact([](Call& call) {
                return fill_array(call, printed(call, 1), call[2].constant());
              }));
  library.add({"strcat"}, exact([](Call& call) {
                return fill_array(call, concatenate(printed(call, 0), printed(call, 1)));
              }));
  library.add({"strlen"}, exact(length));
  library.add({"strcmp"}, three_way);
  library.add({"atoi", "atol", "atoll", "strtol", "strtoll", "strtoul", "std::stoi", "std::stol",
               "std::stoll", "std::stoul", "std::stoull"},
              exact(parse_integer));
  library.add({"atof", "std::stof", "std::stod", "strncmp", "strstr", "strchr"}, unknown_from);
}

}  // namespace

void string_models(Library& library, World&) {
  add_strings(library);
  add_builders(library);
  add_c_strings(library);
}

}  // namespace graphlint::api
