# Takes the program INLAY through its commands, with names that no single code page holds. It and
# DRAW, which draws the sprites, may start with an emulator.

include(${CMAKE_CURRENT_LIST_DIR}/../package/run.cmake)

function(expect pattern)
  if(NOT out MATCHES "${pattern}")
    message(FATAL_ERROR "Expected \"${pattern}\" in:\n${out}")
  endif()
endfunction()

set(ENV{XDG_CACHE_HOME} ${SCRATCH}/cache)
run(${DRAW} art)
set(art "${SCRATCH}/Größe été")
file(RENAME ${SCRATCH}/art ${art})
file(RENAME ${art}/ui ${art}/меню)
file(RENAME ${art}/saucer.png ${art}/円盤🛸.png)
file(COPY_FILE ${art}/shield.png ${art}/égaré.png)

set(pack pack "Größe été" -o "sortie é/mâp" --exclude "éga*" --report "sortie é/résumé.html")
run(${INLAY} ${pack})
expect("Packed 43 sprites.*sortie é/mâp.png")
file(READ "${SCRATCH}/sortie é/mâp.json" out)
expect("\"меню/.*\"円盤🛸.png\".*\"mâp.png\"")
run(${INLAY} ${pack})
expect("Up to date")

file(COPY_FILE ${art}/shield.png ${art}/円盤🛸.png)
execute_process(COMMAND ${INLAY} verify "sortie é/mâp.json" --against "Größe été"
                WORKING_DIRECTORY ${SCRATCH} ERROR_VARIABLE out RESULT_VARIABLE status)
string(APPEND out "status ${status}")
expect("Größe été/égaré.png: is missing.*円盤🛸.png: differs.*status 1")
run(${INLAY} ${pack})
expect("Packed 43 sprites")

run(${INLAY} unpack "sortie é/mâp.json" -o "défait")
run(${INLAY} verify "sortie é/mâp.json" --against "défait")
file(GLOB out ${SCRATCH}/défait/*)
expect("/меню;.*/円盤🛸.png")

run(${INLAY} pack "Größe été/меню" "Größe été/égaré.png" --prefix-folder -o préfixé)
file(READ ${SCRATCH}/préfixé.json out)
expect("\"Größe été/égaré.png\".*\"меню/panel.png\"")

run(${INLAY} init début)
expect("Wrote début/inlay.toml")
file(WRITE ${SCRATCH}/projé.toml
  "[[atlas]]\r\ninputs = [\"Größe été\\меню\"]\r\noutput = \"sortie é\\界面\"\r\nformat = \"godot\"\r\n")
run(${INLAY} build projé.toml)
run(${INLAY} verify projé.toml)
expect("界面.tres: [0-9]+ sprites verified")

# 0x1A ends a text stream on Windows.
string(ASCII 26 end_of_text)
file(WRITE ${SCRATCH}/table.csv "name,w,h\r\n# ${end_of_text}\r\nßé,3,2\r\n")
execute_process(COMMAND ${INLAY} rects - --svg "dessiné.svg" WORKING_DIRECTORY ${SCRATCH}
                INPUT_FILE ${SCRATCH}/table.csv OUTPUT_FILE ${SCRATCH}/layout.json)
file(READ ${SCRATCH}/layout.json out HEX)
expect("^7b0a")
file(READ ${SCRATCH}/dessiné.svg out)
expect("ßé")
