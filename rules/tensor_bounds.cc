// An index, a slice, a view or a length of memory that does not fit a tensor.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

bool is_outside(const Integer& index, const Integer& size) {
  return below(index, 0) || below(size, index + 1);
}

/// Nothing checks an index. One that runs over into the next row stays inside the buffer.
void check_element(const sites::ElementAccess& site, Reporter& report) {
  const Shape& shape = site.view.shape;
  if (!shape.ranked() || shape.rank() != std::ssize(site.indices)) return;
  Integer offset = 0;
  for (int64_t axis = 0; axis < shape.rank(); ++axis) {
    offset = offset * shape[axis] + site.indices[axis];
  }
  for (int64_t axis = 0; axis < shape.rank(); ++axis) {
    const Integer& index = site.indices[axis];
    if (!is_outside(index, shape[axis])) continue;
    const bool leaves_buffer = axis == 0 || is_outside(offset, shape.element_count());
    const std::string limit =
        shape.rank() == 1
            ? graphlint::format("the {} of {}", counted(shape[0], "element"), name_of(site.view))
            : graphlint::format("axis {} of {}", axis, with_shape(site.view));
    const Location& at = site.at;
    report
        .add(leaves_buffer ? Severity::Error : Severity::Warning, at,
             graphlint::format("index {} is outside {}", index, limit))
        .trace(index)
        .trace(shape, axis)
        .group(graphlint::format("index {}:{}:{}", at.path(), at.line, at.column));
    return;
  }
}

void check_slice(const sites::RowSlice& site, Reporter& report) {
  const Shape& shape = site.tensor.shape;
  const Integer limit = site.limit.value_or(site.start + 1);
  const bool has_no_rows = shape.ranked() && shape.rank() == 0;
  if (!has_no_rows && !below(site.start, 0) && !below(limit, site.start) &&
      !below(shape[0], limit)) {
    return;
  }
  const std::string call = site.limit ? graphlint::format("Slice({}, {})", site.start, limit)
                                      : graphlint::format("SubSlice({})", site.start);
  report.error(site.at, "{} is outside the rows of {}", call, with_shape(site.tensor))
      .trace(site.limit.value_or(site.start))
      .trace(shape, 0);
}

void check_view(const sites::View& view, Reporter& report) {
  if (view.kind != sites::View::Kind::Shaped || conflict(view.tensor.dtype, view.dtype)) return;
  const Integer wanted = view.shape.element_count();
  const Integer held = view.tensor.shape.element_count();
  if (!conflict(wanted, held)) return;
  report
      .error(view.at, "{} needs {} for {}, but {} has {}", view.call, counted(wanted, "element"),
             view.shape, with_shape(view.tensor), held)
      .trace(view.shape)
      .trace(view.tensor.shape);
}

/// More storage than a tensor needs does no harm, nor does a copy of a part.
void check_buffer(const sites::Buffer& site, Reporter& report) {
  using Use = sites::Buffer::Use;
  const Tensor& tensor = site.tensor;
  const bool in_bytes = site.unit == sites::Buffer::Unit::Bytes;
  const std::optional<int64_t> width = in_bytes ? element_bytes(tensor.dtype.value) : 1;
  if (!width) return;
  const Integer size = tensor.shape.element_count() * *width;
  if (site.use == Use::Holds ? !below(site.length, size) : !below(size, site.length)) return;

  const std::string length = counted(site.length, in_bytes ? "byte" : "element");
  const std::string layout = graphlint::format("{} {}", tensor.dtype, tensor.shape);
  Draft draft =
      site.use == Use::Holds
          ? report.error(site.at, "{} is given {}, but {} needs {}", site.call, length, layout,
                         size)
          : report.error(site.at, "{} {} {} {} {}, which as {} has {}", site.call,
                         site.use == Use::CopyIn ? "writes" : "reads", length,
                         site.use == Use::CopyIn ? "to" : "from", name_of(tensor), layout, size);
  draft.trace(site.length).trace(tensor.shape);
  if (in_bytes) draft.trace(tensor.dtype);
}

void check_sizes(const sites::NewShape& site, Reporter& report) {
  for (const Dim& size : site.shape.dims()) {
    if (!below(size, 0)) continue;
    report.error(site.at, "{} takes no negative size, but is given {}", site.call, size)
        .trace(size);
    return;
  }
}

}  // namespace

void tensor_bounds(Rules& rules) {
  rules.add("tensor-bounds", check_element);
  rules.add("tensor-bounds", check_slice);
  rules.add("tensor-bounds", check_view);
  rules.add("tensor-bounds", check_buffer);
  rules.add("tensor-bounds", check_sizes);
}

}  // namespace graphlint::rules
