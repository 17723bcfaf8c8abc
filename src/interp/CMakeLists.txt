graphlint_layer(interp LINK graphlint_ir)
