graphlint_layer(interp LINK graphlint_ir PRECOMPILE <interp/machine.h>)
