# Writes to OUTPUT, as a C++ string, whether the array's move_to() calls memmove in the object file
# that is measured: "memmove", "loop", or "unknown" if OBJDUMP cannot show that function.
execute_process(COMMAND "${OBJDUMP}" -dr "${OBJECT}" OUTPUT_VARIABLE code ERROR_QUIET)
string(REGEX MATCH "ArraySnake7move_to[^\n]*>:\n([^\n]+\n)+" function "${code}")
set(answer unknown)
if(function MATCHES "memmove")
  set(answer memmove)
elseif(function)
  set(answer loop)
endif()
file(WRITE "${OUTPUT}" "\"${answer}\"\n")
