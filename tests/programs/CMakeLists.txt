graphlint_command_test(programs python3 ${CMAKE_CURRENT_SOURCE_DIR}/check_programs.py)
