graphlint_layer(api LINK graphlint_interp graphlint_graph graphlint_formats
                PRECOMPILE <api/sessions.h>)
graphlint_list(graphlint_api models.inc */*_models.cc)
