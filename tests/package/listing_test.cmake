# Fails unless the page DOC shows the file EXAMPLE exactly as it is.
file(READ ${DOC} page)
file(READ ${EXAMPLE} code)
string(FIND "${page}" "${code}" found)
if(found EQUAL -1)
  message(FATAL_ERROR "${DOC} does not show ${EXAMPLE} as it now stands.")
endif()
