- id: graphlint
  name: graphlint
  description: Finds dtype, shape and name faults in C++ that runs TensorFlow or ONNX graphs.
  language: script
  entry: scripts/run-installed --force-exclude
  files: \.(c|cc|cpp|cxx|h|hh|hpp|hxx)$
  # graphlint reads the files together, and uses every core itself.
  require_serial: true
