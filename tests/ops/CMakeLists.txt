graphlint_test(ops LINK graphlint_graph graphlint_rules)
