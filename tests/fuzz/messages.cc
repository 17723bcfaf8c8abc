#include "fuzz/messages.h"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/text_format.h>

#include "fuzz/target.h"

namespace graphlint::fuzz {
namespace {

using namespace google::protobuf;

/// As protoc describes them, since the IR's generated messages have no reflection.
class Schemas {
 public:
  Schemas() {
    FileDescriptorSet files;
    require(files.ParseFromString(read_file(GRAPHLINT_SCHEMAS)), GRAPHLINT_SCHEMAS);
    for (const FileDescriptorProto& file : files.file()) pool_.BuildFile(file);
  }

  /// Null if the bytes are no such message.
  std::unique_ptr<Message> parse(const std::string& type, std::string_view bytes) {
    const Descriptor* descriptor = pool_.FindMessageTypeByName("graphlint." + type);
    require(descriptor, type);
    std::unique_ptr<Message> message(factory_.GetPrototype(descriptor)->New());
    return message->ParseFromString(std::string(bytes)) ? std::move(message) : nullptr;
  }

 private:
  DescriptorPool pool_;
  DynamicMessageFactory factory_;
};

/// One value of a field. The index is -1 unless the field is repeated.
struct Slot {
  Message* message;
  const FieldDescriptor* field;
  int index = -1;

  const Reflection& access() const { return *message->GetReflection(); }
  bool holds(FieldDescriptor::CppType type) const { return field->cpp_type() == type; }
  Message* child() const {
    return index < 0 ? access().MutableMessage(message, field)
                     : access().MutableRepeatedMessage(message, field, index);
  }
  /// A string as it is, and a number as it is written.
  std::string text() const {
    if (holds(FieldDescriptor::CPPTYPE_STRING)) {
      return index < 0 ? access().GetString(*message, field)
                       : access().GetRepeatedString(*message, field, index);
    }
    std::string text;
    TextFormat::PrintFieldValueToString(*message, field, index, &text);
    return text;
  }
};

void gather(Message& message, std::vector<Slot>& slots) {
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const int count = field->is_repeated() ? message.GetReflection()->FieldSize(message, field) : 1;
    for (int index = 0; index < count; ++index) {
      const Slot slot{&message, field, field->is_repeated() ? index : -1};
      slots.push_back(slot);
      if (field->message_type()) gather(*slot.child(), slots);
    }
  }
}

class Mutation {
 public:
  Mutation(Message& message, Message& donor, Dice& dice) : root_(message), dice_(dice) {
    gather(message, slots_);
    gather(donor, donations_);
  }

  void apply() {
    Slot slot = slots_.empty() ? any_field_of(root_) : dice_.among(slots_);
    // A field that is 0 or empty is not among the slots.
    if (dice_.one_in(4)) {
      slot = any_field_of(slot.field->message_type() && !slots_.empty() ? *slot.child()
                                                                        : *slot.message);
    }
    if (!slot.field) return;
    if (dice_.one_in(8)) return remove(slot);
    if (!put(slot) || slot.index < 0) return;
    // The new value is the last. It takes the old one's place, which stays as the last, or goes.
    const int last = slot.access().FieldSize(*slot.message, slot.field) - 1;
    slot.access().SwapElements(slot.message, slot.field, slot.index, last);
    if (!dice_.one_in(4)) slot.access().RemoveLast(slot.message, slot.field);
  }

 private:
  Slot any_field_of(Message& message) {
    const Descriptor& type = *message.GetDescriptor();
    if (type.field_count() == 0) return {&message, nullptr};
    return {&message, type.field(static_cast<int>(dice_.below(type.field_count())))};
  }

  static void remove(const Slot& slot) {
    if (slot.index < 0) return slot.access().ClearField(slot.message, slot.field);
    const int count = slot.access().FieldSize(*slot.message, slot.field);
    for (int index = slot.index + 1; index < count; ++index) {
      slot.access().SwapElements(slot.message, slot.field, index - 1, index);
    }
    slot.access().RemoveLast(slot.message, slot.field);
  }

  /// A value of the same field, or at times of the same type: a node's name makes a good input.
  std::optional<Slot> donation(const Slot& slot) {
    const bool is_loose = slot.field->message_type() || dice_.one_in(3);
    std::vector<Slot> fitting;
    for (const Slot& other : donations_) {
      const bool is_alike = other.field->type() == slot.field->type() &&
                            other.field->message_type() == slot.field->message_type();
      if (other.field == slot.field || (is_loose && is_alike)) fitting.push_back(other);
    }
    return fitting.empty() ? std::nullopt : std::optional(dice_.among(fitting));
  }

  std::string any_number(const Slot& slot) {
    constexpr const char* kReals[] = {"nan", "inf", "-inf", "1e38", "1e-38", "0.5"};
    if (slot.holds(FieldDescriptor::CPPTYPE_BOOL)) return std::to_string(dice_.below(2));
    const bool is_real =
        slot.holds(FieldDescriptor::CPPTYPE_FLOAT) || slot.holds(FieldDescriptor::CPPTYPE_DOUBLE);
    if (is_real && dice_.one_in(2)) return dice_.among(kReals);
    // Kinds, dtypes and indices into tables run this far.
    return dice_.one_in(4) ? std::to_string(dice_.below(64)) : std::to_string(dice_.number());
  }

  /// Sets the field, or appends to it. False if the value did not fit.
  bool put(const Slot& slot) {
    Message* message = slot.message;
    const FieldDescriptor* field = slot.field;
    const std::optional<Slot> given = donation(slot);
    if (field->message_type()) {
      Message* child = field->is_repeated() ? slot.access().AddMessage(message, field)
                                            : slot.access().MutableMessage(message, field);
      if (given) child->CopyFrom(*given->child());
      return true;
    }
    const bool is_new = !given || dice_.one_in(2);
    if (!slot.holds(FieldDescriptor::CPPTYPE_STRING)) {
      const LogSilencer silence;
      return TextFormat::ParseFieldValueFromString(is_new ? any_number(slot) : given->text(), field,
                                                   message);
    }
    const bool has_value = slot.index >= 0 || !field->is_repeated();
    const std::string text = is_new ? dice_.damage(has_value ? slot.text() : "") : given->text();
    if (field->is_repeated()) {
      slot.access().AddString(message, field, text);
    } else {
      slot.access().SetString(message, field, text);
    }
    return true;
  }

  Message& root_;
  Dice& dice_;
  std::vector<Slot> slots_;
  std::vector<Slot> donations_;
};

}  // namespace

std::string mutate_message(const std::string& type, std::string_view input, std::string_view donor,
                           Dice& dice) {
  static Schemas schemas;
  const std::unique_ptr<Message> message = schemas.parse(type, input);
  if (!message || dice.one_in(16)) return dice.damage(input);
  std::unique_ptr<Message> other = schemas.parse(type, donor);
  if (!other) other = schemas.parse(type, input);
  Mutation(*message, *other, dice).apply();
  return message->SerializeAsString();
}

}  // namespace graphlint::fuzz
