// A proved fault, with the notes that lead to its cause.
#pragma once

#include <string>
#include <vector>

#include "graphlint/location.h"

namespace graphlint {

enum class Severity : uint8_t {
  Warning,  ///< The program contradicts itself, and the runtime lets it pass.
  Error,    ///< This fails, or corrupts memory, whenever it is reached.
};

/// When the runtime meets a node's fault, which decides whether the program meets it at all.
enum class Stage : uint8_t {
  Build,    ///< As the node is built.
  Session,  ///< As a session takes the graph, whether or not a fetch needs the node.
  Kernel,   ///< Only when the node runs.
};

struct Note {
  Location at;
  std::string message;
};

/// The one right edit. It applies only if the source at `at` reads exactly `before`.
struct Fix {
  Location at;
  std::string before;
  std::string after;
};

/// One of the values that disagree, and the places that it was computed from.
struct Side {
  std::string value;
  std::vector<Location> roots;
};

struct Finding {
  std::string rule;
  Severity severity = Severity::Error;
  Stage stage = Stage::Build;
  Location at;
  std::string message;
  std::vector<Note> notes;
  std::vector<Fix> fixes;
  std::vector<Side> sides;
  /// The function or model node that it stands in. Baselines key on this, not on the line.
  std::string owner;
  /// Findings of one group that is not empty, such as one restore, are merged.
  std::string group;
};

/// Keeps one finding for each root cause, the first; the later ones become its notes.
std::vector<Finding> merge_by_cause(std::vector<Finding> findings);

}  // namespace graphlint
