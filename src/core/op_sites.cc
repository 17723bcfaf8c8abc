#include "graphlint/op_sites.h"

#include <algorithm>

namespace graphlint {
namespace {

template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

std::string text_of(const Mention& mention) {
  return std::visit(Overloaded{
                        [](int64_t number) { return std::to_string(number); },
                        [](std::string_view text) { return std::string(text); },
                        [](DType dtype) { return to_string(dtype); },
                        [](const Text* text) { return "'" + text->value.value_or("?") + "'"; },
                        [](const auto* value) { return to_string(*value); },
                    },
                    mention.value());
}

const Source* source_of(const Mention& mention) {
  if (const auto* size = std::get_if<const Size*>(&mention.value())) return &(*size)->source();
  if (const auto* list = std::get_if<const Sizes*>(&mention.value())) return &(*list)->source();
  return nullptr;
}

void trace_number(Draft& draft, const Size& size) {
  const Source& source = size.source();
  if (source.kind == Source::Kind::Axes) {
    draft.trace(source.tensor->shape, source.index);
  } else if (size.origin()) {
    draft.trace(size.number());
  } else if (source.tensor) {
    draft.trace(to_string(size.number()), source.tensor->shape.origin());
  }
}

/// A shape that is named whole is at fault by its rank; any other list, by any of its items.
void trace_list(Draft& draft, const Sizes& list) {
  Origin origin = list.origin();
  if (list.source().kind != Source::Kind::Axes || !origin) {
    for (const Size& item : list.slice(0, kMaxRank)) origin |= item.origin();
  }
  if (origin) draft.trace(to_string(list.slice(0)), origin);
}

}  // namespace

std::string op_label(const Node& node) {
  return node.from_source || node.name.empty() ? node.op : node.op + " '" + node.name + "'";
}

namespace sites {

ElementType Op::dtype(std::string_view attribute) const {
  if (const auto found = node.attributes.find(attribute); found != node.attributes.end()) {
    const auto* dtype = std::get_if<DType>(&found->second.value);
    if (dtype && *dtype != DType::Unknown) return {*dtype, found->second.origin};
  }
  for (const Argument& argument : arguments) {
    if (argument.spec->type_attr != attribute) continue;
    for (const Tensor& tensor : argument.tensors) {
      if (tensor.dtype.known()) return tensor.dtype;
    }
  }
  return {};
}

Misfit::Kind Misfit::kind() const {
  Kind kind = Kind::Attribute;
  for (const Mention& mention : mentions) {
    if (std::holds_alternative<const ElementType*>(mention.value())) return Kind::DType;
    const Source* source = source_of(mention);
    if (source && source->tensor) kind = Kind::Shape;
    const bool is_computed = source && source->kind == Source::Kind::Computed;
    if (is_computed && !source->word.empty()) kind = Kind::Shape;
  }
  return kind;
}

Draft Misfit::report(Reporter& reporter) const {
  std::string message = op_label(node) + " ";
  std::string_view rest = pattern;
  for (const Mention& mention : mentions) {
    const size_t slot = rest.find("{}");
    if (slot == std::string_view::npos) break;
    message.append(rest.substr(0, slot)).append(text_of(mention));
    rest.remove_prefix(slot + 2);
  }
  Draft draft = reporter.add(severity, node.at, message.append(rest));

  // A tensor that is named only to say whose size or dtype is at fault is no side of its own.
  const auto is_only_named = [&](const Sizes& list) {
    return list.source().tensor && std::any_of(mentions.begin(), mentions.end(), [&](auto& other) {
             const auto* size = std::get_if<const Size*>(&other.value());
             return (size && (*size)->source().tensor == list.source().tensor) ||
                    std::holds_alternative<const ElementType*>(other.value());
           });
  };
  for (const Mention& mention : mentions) {
    std::visit(Overloaded{
                   [&](const Size* size) { trace_number(draft, *size); },
                   [&](const Integer* number) { trace_number(draft, *number); },
                   [&](const Sizes* list) {
                     if (!is_only_named(*list)) trace_list(draft, *list);
                   },
                   [&](const ElementType* dtype) { draft.trace(*dtype); },
                   [&](const Text* text) { draft.trace(*text); },
                   [](auto) {},
               },
               mention.value());
  }
  return draft;
}

}  // namespace sites
}  // namespace graphlint
