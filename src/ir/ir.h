// A small typed form of C and C++, in which nothing is implicit.
//
// Every expression yields a value. A glvalue yields its address, so a reference is a pointer,
// `&x` and `*p` lower to `x` and `p`, and reading is always an explicit Load.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "graphlint/location.h"

namespace graphlint::ir {

struct Type {
  enum class Kind : uint8_t {
    Unknown,  ///< Invalid, or of a header that is missing.
    Void,
    Bool,
    Integer,  ///< Characters and enums too. `name` is "char" for plain char, or the enum's.
    Float,
    Pointer,  ///< To `arguments[0]`, like the next three.
    Reference,
    RvalueReference,
    Array,    ///< Of `number` elements; -1 where the size is not constant.
    Record,   ///< A class or lambda of the project. `name` is its Record's key.
    Library,  ///< A library class: `name` is "std::vector", `arguments` its template arguments.
    Function,
    Constant,  ///< An integer template argument: `number`.
  };
  Kind kind = Kind::Unknown;
  bool is_const = false;
  bool is_signed = false;
  /// sizeof, or 0 where it is not known.
  uint64_t bytes = 0;
  int64_t number = 0;
  std::string name;
  std::vector<const Type*> arguments;

  bool is_reference() const { return kind == Kind::Reference || kind == Kind::RvalueReference; }
  bool is_indirect() const { return is_reference() || kind == Kind::Pointer; }
};

/// A function as its callers see it.
struct Callee {
  /// Qualified, with no template arguments. A library's names have one spelling, whatever its
  /// version: "std::vector::push_back", "tensorflow::Tensor::Tensor", "absl::Status::ok". A library
  /// method is named for the class of the object that it is called on, not for a base that declares
  /// it; a free operator is named as a member of its first operand of class type.
  std::string name;
  /// Links to Function::key. Empty for a library function.
  std::string key;
  /// A method's first parameter is its object, as a reference. A constructor has no such one here.
  std::vector<const Type*> parameters;
  /// With packs flattened.
  std::vector<const Type*> template_arguments;
  const Type* result = nullptr;
  bool is_method = false;
  /// The call operators of the project's objects that this library call is given, and may run, as
  /// for_each, std::thread and std::function do.
  std::vector<const Callee*> forwards;
};

/// Operands are given in brackets, and are evaluated in that order.
enum class Op : uint8_t {
  /// Code that could not be lowered; `text` says why. It may change whatever its operands reach:
  /// places, `This`, a Function that it may call. A String operand is a name that it calls.
  Unknown,

  Integer,  ///< `number`. A library's constants are folded; `text` is then the constant's name.
  Float,    ///< `real`.
  String,   ///< `text`: a literal, as the pointer that it decays to or the array that it fills.
  Null,
  Zero,      ///< Value-initialisation of a scalar, an array or a trivial class.
  Function,  ///< The address of `callee`, a method too.
  Alias,     ///< [value], which the project's type alias `text`, declared at `at`, decided.

  Local,      ///< The address of slot `number`. A reference variable is Load(Local).
  Global,     ///< The address of the Global keyed `text`. A library's has its qualified name.
  This,       ///< In a lambda, the closure. The `this` that it captured is a Field.
  Field,      ///< [address] `text`. Bases are flattened, but a library base is the field "<base>".
  Decay,      ///< [address of an array] Its first element.
  Temporary,  ///< [value] The address of a new object that holds it.
  New,        ///< [value] The same, on the heap.
  NewArray,   ///< [count] The first of that many objects, whose values are not known.

  Load,        ///< [address] Also a class's copy, unless the project wrote a constructor for it.
  Take,        ///< [address] The same for a move: what stays behind is unknown.
  Store,       ///< [value, address] Yields the address. Also a class's copy or move assignment.
  Initialize,  ///< [address, value] Builds the value in place. It is a member initialiser too.
  Update,      ///< [value, address] `text` is the "+" of `+=` and `++x`. Yields the address.
  PostUpdate,  ///< [value, address] The same for `x++`. Yields the old value.

  Unary,        ///< [value] `text` is "-", "~" or "!".
  Binary,       ///< [left, right] `text` is "+", "<", "<<" and so on. `a[i]` is Decay(a) + i.
  And,          ///< [left, right]
  Or,           ///< [left, right]
  Conditional,  ///< [condition, then, else]
  Convert,      ///< [value] To `type`: between numbers, to bool, or between unrelated pointers.
  Downcast,     ///< [address] dynamic_cast to the Record keyed `text`.

  List,       ///< [element...] An array or initializer_list. An array's other elements are Zero.
  Aggregate,  ///< [Member...] A struct's braces, or a lambda with its captures.
  Member,     ///< [value] The field `text` of an Aggregate. It stands at the initialiser.

  Call,          ///< [argument...] of `callee`. Calls a base's constructor too, with This first.
  CallVirtual,   ///< [object, argument...] of the final overrider of `callee`.
  CallIndirect,  ///< [function, argument...]
  Construct,     ///< [argument...] of the constructor `callee`. Yields the object.

  Sequence,  ///< [part...] Yields the last. Opens no scope.
  Block,     ///< [statement...] Its Declares end with it.
  Declare,   ///< [] or [value] Slot `number`, named `text`, of `type`. It stands at the name.
  Finally,   ///< [body, cleanup] However the body is left, a project's destructor runs.
  If,        ///< [condition, then, else]
  Loop,      ///< [condition, body, step] `number` is 1 where the body comes first.
  Switch,    ///< [value, Block] Its Cases are statements of that Block.
  Case,      ///< A mark: [value], or [] for `default`.
  Label,     ///< A mark named `text`, as a statement of a Block.
  Goto,      ///< Forward to the Label `text`, in this Block or one around it.
  Break,
  Continue,
  Return,  ///< [] or [value]
  Try,     ///< [body, Catch...]
  Catch,  ///< [body] For the class `type`, or Void for all. Slot `number`, unless -1, refers to it.
  Throw,  ///< [value], or [] to throw again.
  Check,  ///< [condition] CHECK, assert, LOG(FATAL), ASSERT_*. `number` is 1 for EXPECT_*.
};

struct Node {
  Op op = Op::Unknown;
  /// Never null. Of the object itself for a glvalue, with its `const`.
  const Type* type = nullptr;
  /// Inside a macro: where its argument was written, else where it was used.
  Location at;
  int64_t number = 0;
  double real = 0;
  std::string text;
  const Callee* callee = nullptr;
  std::vector<Node> operands;
};

struct Parameter {
  std::string name;
  const Type* type = nullptr;
  /// Calls spell their defaults out. This is for the calls that a library makes: none, or one.
  std::vector<Node> default_value;
};

struct Function {
  enum class Kind : uint8_t { Free, Method, Constructor, Destructor, Lambda };
  Kind kind = Kind::Free;
  /// The same in every unit that can name it, and unlike any other's.
  std::string key;
  std::string name;
  Location at;
  /// The key of the class whose object is `This`.
  std::string record;
  /// They take the first slots. `This` is not among them.
  std::vector<Parameter> parameters;
  const Type* result = nullptr;
  uint32_t slots = 0;
  /// A constructor's starts with its bases and all its members, defaulted ones too.
  Node body;
};

struct Field {
  /// Unique among the class's fields and its bases': one that hides another is "Class::name".
  std::string name;
  const Type* type = nullptr;
};

struct Record {
  std::string key;
  std::string name;
  /// All of them, direct or not: keys of the project's, names of a library's.
  std::vector<std::string> bases;
  /// With those of its bases, in order.
  std::vector<Field> fields;
  /// From the key (for a library, the name) of each virtual method that it has or overrides to the
  /// key of the final overrider.
  std::map<std::string, std::string> overriders;
  /// The keys of its `operator()`: one for each instance, in a generic lambda.
  std::vector<std::string> call_operators;
};

/// A variable of static storage. A local one has no initialiser: its function sets it, under an
/// `If` on a second Global.
struct Global {
  std::string key;
  std::string name;
  Location at;
  const Type* type = nullptr;
  /// None (then it is zero), or one.
  std::vector<Node> initializer;
  /// The slots that the initialiser uses.
  uint32_t slots = 0;
  /// Set for ABSL_FLAG and gflags' DEFINE_*. It then holds the flag's value, from its default.
  std::string flag;
};

/// One source file, with the project's headers that it includes. It owns what its nodes point to.
struct Unit {
  Unit() = default;
  Unit(Unit&&) = default;
  Unit& operator=(Unit&&) = default;

  bool has_main() const;

  std::string source;
  /// The folder it is compiled in, and its build target where the compilation database shows one.
  std::string directory;
  std::string target;
  std::deque<Type> types;
  std::deque<Callee> callees;
  std::vector<Function> functions;
  std::vector<Record> records;
  std::vector<Global> globals;
  /// What kept it from compiling whole.
  std::vector<std::string> missing_headers;
  uint32_t errors = 0;
};

}  // namespace graphlint::ir
