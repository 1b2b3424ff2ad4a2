# A script. Copies the headers that HEADERS has links to into FOLDER, each with its licence if that
# is installed.
file(GLOB links "${HEADERS}/*")
foreach(link IN LISTS links)
  get_filename_component(name "${link}" NAME)
  file(REAL_PATH "${link}" headers)
  file(COPY "${headers}/" DESTINATION "${FOLDER}/${name}" NO_SOURCE_PERMISSIONS)

  set(package_fmt libfmt-dev)
  set(package_CLI libcli11-dev)
  set(package_nlohmann nlohmann-json3-dev)
  set(package_utf8 libutfcpp-dev)
  set(package_utf8proc_tables libutf8proc-dev)
  foreach(licence "${headers}/../../LICENSE" "${headers}/../../LICENSE.MIT"
                  "/usr/share/doc/${package_${name}}/copyright")
    if(EXISTS "${licence}")
      file(COPY_FILE "${licence}" "${FOLDER}/${name}/LICENSE" ONLY_IF_DIFFERENT)
      break()
    endif()
  endforeach()
endforeach()
