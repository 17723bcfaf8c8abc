// tensorflow::Scope: the graph that ops are added to, and the names that they get there.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "api/standard/values.h"
#include "api/workshop.h"

namespace graphlint::api {

/// A name, or where `is_exact` is false, only how it starts.
struct Name {
  std::string text;
  bool is_exact = true;
};

/// The names that are used up at one level of scopes. Like the graph it only grows: each name is
/// taken on some paths.
class NameTable {
 public:
  /// `wanted`, or with the first suffix that is free. `is_default` if it is an op class's name.
  Name take(Machine& machine, const Name& wanted, bool is_default);
  /// Code that we do not follow has taken default names here.
  void disturb() { is_disturbed_ = true; }

 private:
  /// All of a name's suffixes below `next` are taken wherever `all_taken` holds.
  struct Run {
    int64_t next = 0;
    Condition all_taken = kAlways;
  };

  std::map<std::string, Condition> taken_;
  std::map<std::string, Run> runs_;
  std::set<std::string> uncertain_;
  bool is_disturbed_ = false;
};

class Scope : public interp::Handle {
 public:
  explicit Scope(std::shared_ptr<Workshop> workshop) : workshop(std::move(workshop)) {}
  /// The scope that the value is; else one that we know nothing of, in a graph that is open.
  static Scope of(Call& call, World& world, const Value& value);

  Scope sub_scope(Machine& machine, const Name& name, bool is_default = false) const;
  Name name_for(Machine& machine, std::string_view default_name) const;
  /// A node with its name, device and control inputs.
  Node start_node(Call& call, std::string_view op, std::string_view default_name) const;

  bool same(const Handle& other) const override;
  std::shared_ptr<const Handle> blur(const Handle& other, const Origin& why,
                                     bool in_loop) const override;
  void escape(const Origin& why) const override { workshop->open(why); }

  std::shared_ptr<Workshop> workshop;
  std::shared_ptr<NameTable> names = std::make_shared<NameTable>();
  /// Empty, or ending in '/'.
  Name prefix;
  std::optional<Name> op_name;
  std::string device;
  std::vector<NodeId> control_inputs;
};

}  // namespace graphlint::api
