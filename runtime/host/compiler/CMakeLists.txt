target_sources(clsl_host PRIVATE diagnostics.c forms.c interface.c keywords.c locator.c macros.c natives.c
                                 operands.c program.c repair.c slabs.c)
target_link_libraries(clsl_host PRIVATE clsl_compiler)
