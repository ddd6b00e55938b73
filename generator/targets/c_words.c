#include "targets/c_words.h"

#include <ctype.h>

/* Adding a word here renames a member in users' code. */
static const char *const reserved[] = {
    /* C */
    "alignas alignof asm auto bool break case char complex const constexpr continue default do "
    "double else enum extern false float for goto if imaginary inline int long noreturn nullptr "
    "register restrict return short signed sizeof static static_assert struct switch thread_local "
    "true typedef typeof typeof_unqual union unsigned void volatile while",
    /* C++ */
    "and and_eq bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield "
    "compl concept const_cast consteval constinit decltype delete dynamic_cast explicit export "
    "friend mutable namespace new noexcept not not_eq operator or or_eq private protected public "
    "reinterpret_cast requires static_cast template this throw try typeid typename using virtual "
    "wchar_t xor xor_eq",
    /* Predefined by compilers */
    "i386 linux mips sparc sun unix WIN32 WIN64 WINNT NDEBUG",
    /* Standard types */
    "FILE clock_t div_t fpos_t jmp_buf locale_t max_align_t mbstate_t nullptr_t off_t off64_t "
    "ptrdiff_t sig_atomic_t size_t ssize_t time_t va_list wint_t",
    /* Functions with `_` in the headers that generated code includes */
    "explicit_bzero open_memstream obstack_printf obstack_vprintf sigabbrev_np sigdescr_np "
    "strerrordesc_np strerrorname_np",
    /* Standard macros */
    "BIG_ENDIAN BUFSIZ BYTE_ORDER CHAR_BIT CLOCKS_PER_SEC DECIMAL_DIG EOF EXIT_FAILURE "
    "EXIT_SUCCESS "
    "HUGE_VAL HUGE_VALF HUGE_VALL I INFINITY LITTLE_ENDIAN L_ctermid L_cuserid L_tmpnam NAN NULL "
    "P_tmpdir RENAME_EXCHANGE RENAME_NOREPLACE RENAME_WHITEOUT SEEK_CUR SEEK_DATA SEEK_END "
    "SEEK_HOLE SEEK_SET WEOF assert errno math_errhandling offsetof stderr stdin stdout va_arg "
    "va_copy va_end va_start FP_INFINITE FP_NAN FP_NORMAL FP_SUBNORMAL FP_ZERO M_E M_PI LC_ALL "
    "LC_COLLATE LC_CTYPE LC_MONETARY LC_NUMERIC LC_TIME TIME_UTC FLT_RADIX FLT_ROUNDS "
    "FLT_EVAL_METHOD",
    "SIGABRT SIGALRM SIGBUS SIGCHLD SIGCONT SIGFPE SIGHUP SIGILL SIGINT SIGKILL SIGPIPE SIGQUIT "
    "SIGSEGV SIGSTOP SIGTERM SIGTRAP SIGUSR1 SIGUSR2 SIG_DFL SIG_ERR SIG_IGN",
    "E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EADV EAFNOSUPPORT EAGAIN EALREADY EBADE EBADF EBADFD "
    "EBADMSG EBADR EBADRQC EBADSLT EBFONT EBUSY ECANCELED ECHILD ECHRNG ECOMM ECONNABORTED "
    "ECONNREFUSED ECONNRESET EDEADLK EDEADLOCK EDESTADDRREQ EDOM EDOTDOT EDQUOT EEXIST EFAULT "
    "EFBIG EHOSTDOWN EHOSTUNREACH EHWPOISON EIDRM EILSEQ EINPROGRESS EINTR EINVAL EIO EISCONN "
    "EISDIR EISNAM EKEYEXPIRED EKEYREJECTED EKEYREVOKED EL2HLT EL2NSYNC EL3HLT EL3RST ELIBACC "
    "ELIBBAD ELIBEXEC ELIBMAX ELIBSCN ELNRNG ELOOP EMEDIUMTYPE EMFILE EMLINK EMSGSIZE EMULTIHOP "
    "ENAMETOOLONG ENAVAIL ENETDOWN ENETRESET ENETUNREACH ENFILE ENOANO ENOBUFS ENOCSI ENODATA "
    "ENODEV ENOENT ENOEXEC ENOKEY ENOLCK ENOLINK ENOMEDIUM ENOMEM ENOMSG ENONET ENOPKG ENOPROTOOPT "
    "ENOSPC ENOSR ENOSTR ENOSYS ENOTBLK ENOTCONN ENOTDIR ENOTEMPTY ENOTNAM ENOTRECOVERABLE "
    "ENOTSOCK ENOTSUP ENOTTY ENOTUNIQ ENXIO EOPNOTSUPP EOVERFLOW EOWNERDEAD EPERM EPFNOSUPPORT "
    "EPIPE EPROTO EPROTONOSUPPORT EPROTOTYPE ERANGE EREMCHG EREMOTE EREMOTEIO ERESTART ERFKILL "
    "EROFS ESHUTDOWN ESOCKTNOSUPPORT ESPIPE ESRCH ESRMNT ESTALE ESTRPIPE ETIME ETIMEDOUT "
    "ETOOMANYREFS ETXTBSY EUCLEAN EUNATCH EUSERS EWOULDBLOCK EXDEV EXFULL",
};

/* Whole families: every start, followed by every middle, followed by every end. */
static const char *const families[][3] = {
    {"int uint",
     "8 16 32 64 _least8 _least16 _least32 _least64 _fast8 _fast16 _fast32 _fast64 "
     "max ptr",
     "_t"},
    {"INT UINT",
     "8 16 32 64 _LEAST8 _LEAST16 _LEAST32 _LEAST64 _FAST8 _FAST16 _FAST32 _FAST64 "
     "MAX PTR",
     "_MIN _MAX _WIDTH _C"},
    {"CHAR SCHAR UCHAR SHRT USHRT INT UINT LONG ULONG LLONG ULLONG SIZE PTRDIFF SIG_ATOMIC WCHAR "
     "WINT",
     "_", "MIN MAX WIDTH"},
    {"FLT DBL LDBL", "_",
     "MIN MAX DIG EPSILON MANT_DIG MIN_EXP MAX_EXP MIN_10_EXP MAX_10_EXP TRUE_MIN DECIMAL_DIG "
     "HAS_SUBNORM"},
    {"PRI SCN", "d i o u x X",
     "8 16 32 64 LEAST8 LEAST16 LEAST32 LEAST64 FAST8 FAST16 FAST32 FAST64 MAX PTR"},
    /* What POSIX and glibc add to the headers that generated code includes */
    {"strtok strerror tmpnam strcoll strxfrm strcasecmp strncasecmp", "_", "r l"},
    {"getc getchar putc putchar fgetc fputc fgets fputs fread fwrite fflush feof ferror fileno "
     "clearerr",
     "_", "unlocked"},

    {"RAND FOPEN FILENAME TMP MB_LEN MB_CUR", "_", "MAX"},
};

/* Adds `start` followed by each choice of one word from each of `count` lists. */
static void add_words(Arena *arena, CWords *words, const char *start, const char *const *lists,
                      size_t count)
{
    if (!count) {
        word_set_add(arena, words, start);
        return;
    }
    for (const char *word = lists[0]; *word; word += strspn(word, " ")) {
        size_t size = strcspn(word, " ");
        add_words(arena, words, text_join(arena, start, text_copy(arena, word, size)), lists + 1,
                  count - 1);
        word += size;
    }
}

CWords c_words(Arena *arena)
{
    CWords words = {0};
    map_reserve(arena, &words.words, 1024);
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        add_words(arena, &words, "", &reserved[i], 1);
    }
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        add_words(arena, &words, "", families[i], COUNT_OF(families[i]));
    }
    return words;
}

bool c_word_is_reserved(const CWords *words, const char *name)
{
    return word_set_has(words, name, strlen(name)) ||
           (name[0] == '_' && isupper((unsigned char)name[1])) ||
           text_starts_with(name, name[0] == 'l' ? "layoutc_" : "LAYOUTC_");
}

bool c_word_is_taken_globally(const CWords *words, const char *name)
{
    /* Generated code's own variables, and the functions of its headers, are single words. */
    return c_word_is_reserved(words, name) ||
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789")];
}

bool c_prefix_is_safe(const CWords *words, const char *prefix)
{
    for (size_t i = 0; i < words->words.capacity; i++) {
        const char *word = words->words.slots[i].key;
        if (word && text_starts_with(word, prefix)) {
            return false;
        }
    }
    return !c_word_is_taken_globally(words, prefix) && !text_starts_with("LAYOUTC_", prefix) &&
           prefix[0] != '_';
}

const char *c_word_alone(Arena *arena, const CWords *words, const char *name)
{
    return c_word_is_reserved(words, name) ? text_join(arena, name, "_") : name;
}
