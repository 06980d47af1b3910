# Finds what inlay::atlas links with, both for this build and for the installed package.
# Appends the Debian name of each library that is absent to inlay_missing.

macro(inlay_find_package name debian_name)
  find_package(${name} QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND inlay_missing ${debian_name})
  endif()
endmacro()

# Defines PkgConfig::inlay_${name}.
macro(inlay_find_module name debian_name)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(inlay_${name} QUIET IMPORTED_TARGET ${ARGN})
  endif()
  if(NOT inlay_${name}_FOUND)
    list(APPEND inlay_missing ${debian_name})
  endif()
endmacro()

inlay_find_package(PkgConfig pkg-config)
inlay_find_package(PNG libpng-dev)
inlay_find_package(JPEG libjpeg-dev)
inlay_find_package(fmt libfmt-dev)
inlay_find_package(pugixml libpugixml-dev)
if(NOT WIN32 AND NOT EMSCRIPTEN)
  inlay_find_package(Iconv libc6-dev)
endif()
inlay_find_module(deflate libdeflate-dev libdeflate)
inlay_find_module(pcre2 libpcre2-dev libpcre2-8)
inlay_find_module(utf8proc libutf8proc-dev libutf8proc)
inlay_find_module(webp libwebp-dev libwebpdemux libwebp)
inlay_find_module(xxhash libxxhash-dev libxxhash)
inlay_find_module(zstd libzstd-dev libzstd)
