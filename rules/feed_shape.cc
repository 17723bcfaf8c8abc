// A feed whose shape contradicts its placeholder's.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

// Grey, grey with alpha, colour, colour with alpha.
constexpr int64_t kMaxImageChannels = 4;

bool fits(std::vector<Dim> dims, const Shape& declared) {
  return !conflict(Shape(std::move(dims)), declared);
}

bool is_channel_count(const Dim& size) { return below(size, kMaxImageChannels + 1); }

/// The usual slip that explains the difference, if one does.
std::string_view diagnosis(const Shape& fed, const Shape& declared) {
  if (fed.rank() == 4 && declared.rank() == 4) {
    if (is_channel_count(declared[3]) && fits({fed[0], fed[2], fed[3], fed[1]}, declared)) {
      return ": it takes channels last (NHWC), and this is channels first (NCHW)";
    }
    if (is_channel_count(declared[1]) && fits({fed[0], fed[3], fed[1], fed[2]}, declared)) {
      return ": it takes channels first (NCHW), and this is channels last (NHWC)";
    }
  }
  std::vector<Dim> batched = fed.dims();
  batched.insert(batched.begin(), 1);
  if (fed.rank() > 0 && fits(batched, declared)) return ": the batch dimension is missing";
  return "";
}

void check_feed(const sites::Feed& feed, Reporter& report) {
  const Shape& fed = feed.value.shape;
  const Shape& declared = feed.target.shape;
  if (!conflict(fed, declared)) return;
  // ONNX Runtime takes a declared scalar for no declaration at all.
  const bool is_enforced = feed.dialect == Dialect::Onnx && declared.rank() > 0;
  report
      .add(is_enforced ? Severity::Error : Severity::Warning, feed.at,
           graphlint::format("{} takes {} but is fed {}{}", name_of(feed.target), declared, fed,
                             diagnosis(fed, declared)))
      .trace(declared, fed);
}

/// ONNX Runtime does not compare the two itself.
void check_named_size(const sites::NamedSize& site, Reporter& report) {
  if (!conflict(site.first.size, site.second.size)) return;
  report
      .warning(site.at, "the model's size '{}' is fed as {} in '{}' but as {} in '{}'", site.name,
               site.first.size, site.first.input, site.second.size, site.second.input)
      .trace(site.first.size)
      .trace(site.second.size);
}

}  // namespace

void feed_shape(Rules& rules) {
  rules.add("feed-shape", check_feed);
  rules.add("feed-shape", check_named_size);
}

}  // namespace graphlint::rules
