name: graphlint
description: Finds dtype, shape and name faults in C++ that runs TensorFlow or ONNX graphs.
inputs:
  paths:
    description: The folders, sources and models to check, one on each line.
    default: .
  format:
    description: github, sarif, json, junit, gitlab or text.
    default: github
  output:
    description: A file to write the findings to, in place of the log.
    default: "-"
  args:
    description: More options, split at spaces, such as --baseline known.json
    default: ""
runs:
  using: composite
  steps:
    # The inputs go through the environment, so that the shell never takes them for code.
    - shell: bash
      env:
        GRAPHLINT_PATHS: ${{ inputs.paths }}
        GRAPHLINT_FORMAT: ${{ inputs.format }}
        GRAPHLINT_OUTPUT: ${{ inputs.output }}
        GRAPHLINT_ARGS: ${{ inputs.args }}
      run: |
        mapfile -t paths < <(grep . <<<"$GRAPHLINT_PATHS")
        read -ra args <<<"${GRAPHLINT_ARGS//$'\n'/ }"
        "$GITHUB_ACTION_PATH/scripts/run-installed" "${paths[@]}" \
          --format "$GRAPHLINT_FORMAT" --output "$GRAPHLINT_OUTPUT" "${args[@]}"
