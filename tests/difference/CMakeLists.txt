# A sample of the comparison with real TensorFlow. One this small may flag less than the whole does.
graphlint_command_test(difference python3 scripts/difference --graphlint $<TARGET_FILE:graphlint>
                       --each 6 --min-flagged 97 --list false wrong --full)
