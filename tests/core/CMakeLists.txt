graphlint_test(core LINK graphlint_core)
