# Run at every build. Writes the commit of SOURCE into OUTPUT, which is touched only if it changed.
if(EXISTS "${SOURCE}/.git")
  execute_process(COMMAND git --no-optional-locks rev-parse --short HEAD WORKING_DIRECTORY "${SOURCE}"
                  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND git --no-optional-locks status --porcelain --untracked-files=no -- . ":!*.md" ":!docs"
                  WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE changes ERROR_QUIET)
endif()
if(NOT commit)
  set(commit unknown)
elseif(changes)
  string(APPEND commit " with changes")
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "\"${commit}\"\n")
