#include "ir/print.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include "ir/ops.h"

namespace graphlint::ir {
namespace {

std::string print(const std::vector<const Type*>& types) {
  std::string text;
  for (const Type* type : types) text += (text.empty() ? "" : ", ") + ir::print(*type);
  return text;
}

std::string quoted(const std::string& text) {
  std::string escaped;
  llvm::raw_string_ostream(escaped).write_escaped(text);
  return '"' + escaped + '"';
}

/// The name in a key, which is a USR, or a name and a number that is private to its unit. In a USR,
/// a `>` starts the arguments of a template.
std::string readable(const std::string& key, bool is_class) {
  llvm::StringRef name = llvm::StringRef(key).split("@/").first;
  if (!name.consume_front("c:")) return name.split('#').first.str();
  if (is_class) name = name.split('>').first;
  return name.substr(name.rfind('@') + 1).str();
}

std::string head(const Node& node) {
  const std::string_view name = form_of(node.op).name;
  if (node.callee) {
    const std::vector<const Type*>& arguments = node.callee->template_arguments;
    return fmt::format("{} {}{}", name, node.callee->name,
                       arguments.empty() ? "" : "<" + print(arguments) + ">");
  }
  switch (node.op) {
    case Op::Unknown:
      return fmt::format("{} {}", name, quoted(node.text));
    case Op::Local:
      return fmt::format("{} {}", name, node.number);
    case Op::Global:
    case Op::Downcast:
      return fmt::format("{} {}", name, readable(node.text, node.op == Op::Downcast));
    case Op::Declare:
    case Op::Catch:
      return fmt::format("{} {} {}: {}", name, node.number, node.text, ir::print(*node.type));
    case Op::Convert:
    case Op::Zero:
      return fmt::format("{} {}", name, ir::print(*node.type));
    default:
      return fmt::format("{}{}{}", name, node.text.empty() ? "" : " " + node.text,
                         node.number == 0 ? "" : fmt::format(" #{}", node.number));
  }
}

void append(const Node& node, std::string& text) {
  if (node.op == Op::Integer) {
    text += node.text.empty() ? std::to_string(node.number) : node.text;
  } else if (node.op == Op::Float) {
    text += fmt::format("{:#}", node.real);
  } else if (node.op == Op::String) {
    text += quoted(node.text);
  } else {
    text += '(' + head(node);
    for (const Node& operand : node.operands) append(operand, text += ' ');
    text += ')';
  }
}

bool holds_statements(const Node& node) {
  return node.op >= Op::Block && node.op != Op::Declare && node.op != Op::Case &&
         node.op != Op::Return && node.op < Op::Throw && !node.operands.empty();
}

void append_lines(const Node& node, size_t depth, std::string& text) {
  text += fmt::format("{:5} {:{}}", node.at.line, "", 2 * depth);
  if (!holds_statements(node)) {
    append(node, text);
    text += '\n';
    return;
  }
  text += head(node) + '\n';
  for (const Node& operand : node.operands) append_lines(operand, depth + 1, text);
}

}  // namespace

std::string print(const Type& type) {
  using Kind = Type::Kind;
  const std::string before = type.is_const ? "const " : "";
  switch (type.kind) {
    case Kind::Unknown:
      return "?";
    case Kind::Void:
      return before + "void";
    case Kind::Bool:
      return before + "bool";
    case Kind::Integer:
      if (!type.name.empty()) return before + type.name;
      return fmt::format("{}{}{}", before, type.is_signed ? 'i' : 'u', 8 * type.bytes);
    case Kind::Float:
      return fmt::format("{}f{}", before, 8 * type.bytes);
    case Kind::Pointer:
      return print(*type.arguments[0]) + (type.is_const ? "* const" : "*");
    case Kind::Reference:
      return print(*type.arguments[0]) + "&";
    case Kind::RvalueReference:
      return print(*type.arguments[0]) + "&&";
    case Kind::Array:
      return fmt::format("{}[{}]", print(*type.arguments[0]), type.number);
    case Kind::Record:
      return before + readable(type.name, true);
    case Kind::Library: {
      // The allocators and traits that follow would drown the rest.
      std::vector<const Type*> shown = type.arguments;
      std::erase_if(shown, [](const Type* each) {
        return each->name == "std::allocator" || each->name == "std::char_traits" ||
               each->name == "std::default_delete" || each->name == "char";
      });
      return before + type.name + (shown.empty() ? "" : "<" + print(shown) + ">");
    }
    case Kind::Function:
      return "function";
    case Kind::Constant:
      return std::to_string(type.number);
  }
  return "?";
}

std::string print(const Node& node) {
  std::string text;
  append(node, text);
  return text;
}

std::string print(const Unit& unit) {
  std::string text = fmt::format("unit {}, with {} errors\n", unit.source, unit.errors);
  for (const std::string& header : unit.missing_headers) text += "missing " + header + "\n";
  for (const Record& record : unit.records) {
    text += "\nrecord " + record.name + "\n";
    for (const std::string& base : record.bases) text += "  base " + readable(base, true) + "\n";
    for (const Field& field : record.fields) {
      text += fmt::format("  {}: {}\n", field.name, print(*field.type));
    }
  }
  for (const Global& global : unit.globals) {
    text += fmt::format("\n{} {}: {}\n", global.flag.empty() ? "global" : "flag", global.name,
                        print(*global.type));
    for (const Node& value : global.initializer) append_lines(value, 0, text);
  }
  for (const Function& function : unit.functions) {
    std::vector<std::string> parameters;
    for (const Parameter& parameter : function.parameters) {
      parameters.push_back(parameter.name + ": " + print(*parameter.type));
    }
    text += fmt::format("\nfunction {}({}) -> {}\n", function.name, llvm::join(parameters, ", "),
                        print(*function.result));
    append_lines(function.body, 0, text);
  }
  return text;
}

}  // namespace graphlint::ir
