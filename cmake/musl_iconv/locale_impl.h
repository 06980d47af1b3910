// Stands in for musl's private header, so that its iconv.c compiles beside glibc, for scripts/release.
// That file switches to a UTF-8 locale so that wctomb writes UTF-8. Here utf8proc writes it, with no
// locale. Inlay converts only to UTF-8, so mbrtowc is left as it is.

#include <locale.h>
#include <utf8proc.h>

static _Thread_local locale_t unused_locale;

#define CURRENT_LOCALE unused_locale
#define UTF8_LOCALE NULL
#define wctomb(bytes, character) utf8proc_encode_char(character, (utf8proc_uint8_t*)(bytes))
