graphlint_layer(ir LINK graphlint_core)
