# Fails unless LIBRARY exports exactly the functions that HEADER declares.
file(READ ${HEADER} declarations)
string(REGEX MATCHALL "inlay_[a-z_]+\\(" declared "${declarations}")
list(TRANSFORM declared REPLACE "\\(" "")
list(SORT declared)

execute_process(COMMAND ${NM} --dynamic --defined-only --format=just-symbols ${LIBRARY}
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" exported "${symbols}")
list(SORT exported)
if(NOT exported STREQUAL declared)
  message(FATAL_ERROR "Exported: ${exported}\nDeclared: ${declared}")
endif()
