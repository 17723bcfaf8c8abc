// A few ops on one line, in the notation of tests/ops/cases. So what fails is a case, ready made.
#include <llvm/ADT/StringExtras.h>

#include "fuzz/target.h"
#include "ops/notation.h"

namespace graphlint::fuzz {
namespace {

using llvm::StringRef;
using Words = std::vector<std::string>;

constexpr size_t kMaxSteps = 4;
constexpr int64_t kOldestOpset = 7;
constexpr int64_t kNewestOpset = 27;

bool run(std::string_view input) {
  const graph::NodeResult result = test::infer_steps(input);
  require(result.findings.size() <= 1, "one node has several findings");
  for (const Tensor& output : result.outputs) {
    if (output.state != Tensor::State::Live) continue;
    const auto is_negative = [](const Dim& size) { return below(size, 0); };
    require(llvm::none_of(output.shape.dims(), is_negative), "a size is negative");
    require(output.shape.rank() <= kMaxRank, "a rank is past the limit");
    if (!output.integers()) continue;
    require(!conflict(output.shape.element_count(), std::ssize(*output.integers())),
            "the elements do not fill the shape");
  }
  return true;
}

Words words_of(StringRef text, StringRef separators) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(text, words, separators);
  return {words.begin(), words.end()};
}

/// A line taken apart, and the edits that keep it within the notation.
class Line {
 public:
  Line(StringRef text, Dice& dice) : dice_(dice) {
    running_ = text.consume_front("run ");
    is_called_ = text.consume_front("called ");
    on_cpu_ = text.consume_front("cpu ");
    if (text.consume_front("onnx=") && !text.consumeInteger(10, graph_.version)) {
      graph_.dialect = Dialect::Onnx;
    }
    for (const std::string& step : words_of(text.trim(), ";"))
      steps_.push_back(words_of(step, " "));
  }

  std::string text() const {
    std::string text = format("{}{}{}", running_ ? "run " : "", is_called_ ? "called " : "",
                              on_cpu_ ? "cpu " : "");
    if (is_onnx()) text += format("onnx={} ", graph_.version);
    llvm::ListSeparator separator(" ; ");
    for (const Words& step : steps_) text += StringRef(separator).str() + llvm::join(step, " ");
    return text;
  }

  void mutate() {
    if (steps_.empty() || dice_.one_in(24)) return start_anew();
    if (dice_.one_in(24) && steps_.size() < kMaxSteps) return add_step();
    if (dice_.one_in(32)) running_ = !running_;
    if (dice_.one_in(32) && is_onnx()) graph_.version = any_opset();
    Words& step = dice_.one_in(2) ? steps_.back() : dice_.among(steps_);
    const OpSpec* spec = test::operations().spec(graph_, step[0]);
    if (step.size() == 1 || dice_.one_in(6)) {
      if (spec && !spec->attributes.empty()) set(step, dice_.among(spec->attributes));
      return;
    }
    const auto word = step.begin() + 1 + dice_.below(step.size() - 1);
    const bool is_attribute = spec && spec->attribute(StringRef(*word).split('=').first);
    if (dice_.one_in(24)) {
      step.erase(word);
    } else if (dice_.one_in(24)) {
      step.insert(word, std::string(*word));
    } else if (word->starts_with("outputs=")) {
      *word = format("outputs={}", dice_.below(5));
    } else if (!is_attribute && word->front() != '$' && dice_.one_in(4)) {
      *word = tensor(dice_.one_in(8) ? any_dtype({}) : dtype_in(*word));
    } else if (word->front() != '$') {
      edit_number(*word);
    }
  }

 private:
  bool is_onnx() const { return graph_.dialect == Dialect::Onnx; }
  int64_t any_opset() { return kOldestOpset + dice_.below(kNewestOpset - kOldestOpset + 1); }

  static DType dtype_in(StringRef word) {
    const DType dtype = dtype_from_name(word.take_while(llvm::isAlnum));
    return dtype == DType::Unknown ? DType::Float32 : dtype;
  }

  DType any_dtype(const std::vector<DType>& allowed) {
    constexpr DType kUsual[] = {DType::Float32, DType::Int32, DType::Int64};
    const DType usual = dice_.among(kUsual);
    if (!dice_.one_in(8) && (allowed.empty() || llvm::is_contained(allowed, usual))) return usual;
    return allowed.empty() ? dtype_from_number(1 + dice_.below(23)) : dice_.among(allowed);
  }

  std::string value() {
    constexpr const char* kOpen[] = {"?", "n", "m"};
    return dice_.one_in(10) ? dice_.among(kOpen) : std::to_string(dice_.number());
  }

  /// No reader lets a negative size through.
  std::string size() {
    const std::string text = value();
    return text.starts_with('-') ? size() : text;
  }

  std::string list(size_t count, llvm::function_ref<std::string()> item, StringRef joint = ",") {
    Words items(count);
    for (std::string& each : items) each = item();
    return llvm::join(items, joint);
  }

  std::string shape() {
    if (dice_.one_in(12)) return "*";
    const size_t rank = dice_.one_in(50) ? kMaxRank - 1 + dice_.below(2) : dice_.below(6);
    return "[" + list(rank, [&] { return rank > 6 ? "1" : dice_.one_in(8) ? size() : "2"; }) + "]";
  }

  std::string tensor(DType dtype) {
    const auto item = [&] { return dice_.one_in(3) ? value() : "1"; };
    const std::string name = to_string(dtype);
    if (is_onnx() && dice_.one_in(16)) return "-";
    if (dice_.one_in(is_integer(dtype) ? 4 : 2)) return name + shape();
    if (dice_.one_in(3)) return name + "=" + item();
    const size_t rows = dice_.below(6);
    if (dice_.one_in(4)) return format("{}[{},2]={{{}}}", name, rows, list(rows * 2, item));
    return format("{}={{{}}}", name, list(rows, item));
  }

  std::string attribute_item(const AttrSpec& spec) {
    constexpr const char* kWords[] = {"NCHW",
                                      "SAME_UPPER",
                                      "SAME_LOWER",
                                      "VALID",
                                      "linear",
                                      "cubic",
                                      "reflect",
                                      "edge",
                                      "CRD",
                                      "not_larger",
                                      "bidirectional",
                                      "none",
                                      "mean",
                                      "ab,bc->ac",
                                      "aa->a,",
                                      "...,->",
                                      "a...b,b",
                                      "ab,b...->a...",
                                      "tf_crop_and_resize"};
    switch (spec.kind) {
      case AttrSpec::Kind::Bool:
        return std::to_string(dice_.below(2));
      case AttrSpec::Kind::String:
        return spec.allowed_strings.empty() ? dice_.among(kWords)
                                            : dice_.among(spec.allowed_strings);
      case AttrSpec::Kind::Type:
        return to_string(any_dtype(spec.allowed_dtypes));
      case AttrSpec::Kind::Shape:
        return shape();
      case AttrSpec::Kind::Tensor:
        return tensor(any_dtype({}));
      default:
        return dice_.one_in(2) ? "1" : std::to_string(dice_.number());
    }
  }

  void set(Words& step, const AttrSpec& spec) {
    if (spec.kind == AttrSpec::Kind::Function) return;
    const std::string start = spec.name + "=";
    std::erase_if(step, [&](const std::string& word) { return word.starts_with(start); });
    step.push_back(start + list(
                               spec.is_list ? dice_.below(7) : 1,
                               [&] { return attribute_item(spec); },
                               spec.kind == AttrSpec::Kind::Shape ? "/" : ","));
  }

  /// Changes one item of a shape or a list, or a lone number; or repeats or drops the item.
  void edit_number(std::string& word) {
    std::vector<size_t> starts;
    for (size_t at = 1; at < word.size(); ++at) {
      const bool follows_mark = StringRef("[{,=").contains(word[at - 1]);
      if (follows_mark && StringRef("-0123456789?").contains(word[at])) starts.push_back(at);
    }
    if (starts.empty()) return;
    const size_t start = dice_.among(starts);
    const size_t end = std::min(word.find_first_of(",]}", start), word.size());
    const bool is_size = end < word.size() && word.find(']', end) < word.find('[', end);
    const bool is_listed = end < word.size() || word[start - 1] == ',';
    if (is_listed && dice_.one_in(8)) {
      word.insert(start, word.substr(start, end - start) + ",");
    } else if (word[end] == ',' && dice_.one_in(8)) {
      word.erase(start, end + 1 - start);
    } else {
      word.replace(start, end - start, is_size ? size() : value());
    }
  }

  /// Any op that has a shape function, with the inputs and attributes that it must have.
  void add_step() {
    const ShapeFunctions::Table& table = test::operations().shape_functions().of(graph_.dialect);
    const std::string op(std::next(table.begin(), dice_.below(table.size()))->first);
    const OpSpec* spec = test::operations().spec(graph_, op);
    Words step = {op};
    if (!spec) return steps_.push_back(step);

    std::map<std::string, DType> chosen;
    std::set<std::string> decided;
    for (const AttrSpec& attribute : spec->attributes) {
      chosen[attribute.name] = any_dtype(attribute.allowed_dtypes);
    }
    for (const ArgSpec& input : spec->inputs) {
      if (input.arity == ArgSpec::Arity::Optional && dice_.one_in(3)) break;
      const std::string& typed_by =
          input.type_attr.empty() ? input.type_list_attr : input.type_attr;
      for (int count = input.is_list() ? 2 : 1; count > 0; --count) {
        step.push_back(tensor(typed_by.empty() ? input.dtype : chosen[typed_by]));
      }
      for (const std::string& name : {typed_by, input.number_attr}) decided.insert(name);
    }
    if (!steps_.empty() && step.size() > 1) step[1] = format("${}", steps_.size() - 1);
    for (const AttrSpec& attribute : spec->attributes) {
      const bool is_needed = !attribute.default_value && !attribute.is_optional;
      if (is_needed && !decided.contains(attribute.name)) set(step, attribute);
    }
    if (is_onnx()) step.push_back(format("outputs={}", spec->outputs.size()));
    steps_.push_back(std::move(step));
  }

  void start_anew() {
    graph_ = dice_.one_in(3) ? Graph{Dialect::Onnx, any_opset()} : Graph();
    steps_.clear();
    add_step();
  }

  Dice& dice_;
  bool running_ = false;
  bool is_called_ = false;
  bool on_cpu_ = false;
  Graph graph_;
  std::vector<Words> steps_;
};

std::string mutate(std::string_view input, std::string_view /*donor*/, Dice& dice) {
  Line line(input, dice);
  line.mutate();
  return line.text();
}

}  // namespace

const Target shapes_target = {run, mutate};

}  // namespace graphlint::fuzz
