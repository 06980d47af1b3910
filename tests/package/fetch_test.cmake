# Builds a project that fetches the sources in SOURCE from a git repository, with no package to be
# found, and checks that Inlay is a quiet part of it.

include(${CMAKE_CURRENT_LIST_DIR}/run.cmake)

foreach(part CMakeLists.txt cmake examples include src)
  file(COPY ${SOURCE}/${part} DESTINATION ${SCRATCH}/repository)
endforeach()
run(git -C repository init --quiet --initial-branch main)
run(git -C repository add --all)
run(git -C repository -c user.name=test -c user.email=test -c commit.gpgsign=false commit --quiet -m test)

run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/fetching -B build -G ${GENERATOR}
    -DCMAKE_CXX_COMPILER=${COMPILER} -DREPOSITORY=file://${SCRATCH}/repository
    -DCMAKE_FIND_ROOT_PATH=${SCRATCH}/nothing -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
    -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY)
run(${CMAKE_COMMAND} --build build)
string(REGEX MATCHALL "Linking" linked "${out}")
if(NOT linked STREQUAL "Linking;Linking")
  message(FATAL_ERROR "More was built than the library and the program.")
endif()
run(build/pack_sizes)
run(${CMAKE_COMMAND} --install build --prefix prefix)
if(EXISTS ${SCRATCH}/prefix)
  message(FATAL_ERROR "Inlay installed itself with the project.")
endif()
