#include "core/model/frame.h"

#include "core/base/unicode.h"

static const char *const runtime_prefixes[] = {
    "__asan",          "__msan",       "__lsan",         "__tsan",       "__ubsan",    "__hwasan", "__sanitizer",
    "__intercept",     "___intercept", "__pthread",      "__assert",     "__GI_",      "__libc_",  "__cxa_",
    "__cxxabiv1",      "__gnu_cxx::",  "__gxx_",         "__clang_",     "__mem",      "__str",    "__run_exit",
    "__fortify",       "__chk_fail",   "__stack_chk",    "__restore_rt", "_IO_",       "_Unwind_", "fuzzer::",
    "std::",           "core::",       "alloc::",        "__rustc::",    "rust_panic", "__rust_",  "rust_begin_",
    "libfuzzer_sys::", "operator new", "operator delete"};
/* Interceptors, and the way out of a program, go by their plain names. */
static const char runtime_names[] =
    "raise gsignal abort exit kill pthread_kill malloc calloc realloc reallocarray free posix_memalign aligned_alloc "
    "memalign memcpy memmove memset memcmp bcmp memchr memrchr memmem strlen strnlen strcpy strncpy strcat strncat "
    "strcmp strncmp strcasecmp strncasecmp strchr strrchr strstr strdup strndup strspn strcspn strpbrk strtok strtol "
    "strtoll atoi atol printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf sscanf puts fputs fgets "
    "fread fwrite printf_common scanf_common MemcmpInterceptorCommon StrstrCheck malloc_printerr";
static const char *const runtime_places[] = {
    "libc.so",   "libc-2",      "/libm.so",  "/libpthread",  "/libstdc++",    "/libc++", "/libgcc_s",       "/libasan",
    "/libubsan", "libclang_rt", "/sysdeps/", "compiler-rt/", "libsanitizer/", "/rustc/", "<unknown module>"};
/* A program may have functions of these names too, which then have a place in its source. */
static const char intercepted_names[] =
    "read write pread pwrite pread64 pwrite64 readv writev recv recvfrom recvmsg send sendto sendmsg getline getdelim "
    "fopen fdopen fclose fflush open_memstream fmemopen realpath getcwd readlink stat lstat fstat opendir readdir "
    "qsort "
    "bsearch bzero index strcasestr strchrnul strxfrm strptime strtoul strtoull strtoimax strtoumax atoll asprintf "
    "vasprintf vsscanf fscanf scanf wcslen wcsnlen wcscat wcsncat wcsdup mbstowcs wcstombs iconv inet_pton inet_ntop "
    "inet_aton getaddrinfo localtime localtime_r gmtime gmtime_r mktime ctime asctime regcomp regexec frexp modf poll "
    "ioctl longjmp";

bool frame_is_runtime(Frame frame, Span module)
{
	EACH (prefix, runtime_prefixes, COUNT_OF(runtime_prefixes))
		if (text_starts(frame.function, *prefix))
			return true;
	EACH (place, runtime_places, COUNT_OF(runtime_places))
		if (span_find(*frame.place ? span_of(frame.place) : module, *place))
			return true;
	return text_among(frame.function, runtime_names) ||
	       (!frame_line(frame) && text_among(frame.function, intercepted_names));
}

long frame_line(Frame frame)
{
	const char *colon = strchr(path_base(frame.place), ':');
	return colon ? strtol(colon + 1, NULL, 10) : 0;
}

/* Of operator(), operator<<, operator new and the like at the start of the text; 0 for anything else. */
static size_t operator_length(Span text)
{
	size_t length = strlen("operator");
	if (!span_starts(text, "operator") || text.length == length || is_letter(text.at[length]) ||
	    is_digit(text.at[length]) || text.at[length] == '_')
		return 0;
	if (span_starts(span_after(text, length), "()"))
		return length + 2;
	bool is_word = text.at[length] == ' ';
	while (length < text.length &&
	       (is_word ? !strchr("(<", text.at[length]) : !!strchr("+-*/%^&|~!=<>,[]", text.at[length])))
		length++;
	return length;
}

static const char *without_signature(Arena *arena, Span signature)
{
	static const char anonymous[] = "(anonymous namespace)::";
	Buffer name = {0};
	int nesting = 0;
	bool past_parameters = false;
	for (Span rest = span_trim(signature); rest.length;) {
		char byte = *rest.at;
		bool starts_word = !name.length || name.bytes[name.length - 1] == ':';
		size_t taken = !nesting && starts_word ? operator_length(rest) : 0;
		if (taken) {
			buffer_append(&name, rest.at, taken);
			past_parameters = true;
		} else if (span_starts(rest, anonymous)) {
			taken = strlen(anonymous);
		} else if (byte == '(' || byte == '<' || byte == '[') {
			past_parameters |= !nesting++ && byte == '(' && !span_is(span_of_buffer(&name), "decltype");
		} else if (nesting) {
			nesting -= byte == ')' || byte == '>' || byte == ']';
		} else if (byte == ' ' && past_parameters) { /* const, or & */
			for (taken = 1; taken < rest.length && (is_letter(rest.at[taken]) || rest.at[taken] == '&');)
				taken++;
		} else if (byte == ' ') { /* that was the return type */
			buffer_cut(&name, 0);
		} else if (span_starts(rest, ".part.") || span_starts(rest, ".isra.") || span_starts(rest, ".constprop.") ||
		           span_starts(rest, ".cold") || span_starts(rest, ".llvm.")) {
			break;
		} else {
			buffer_add_char(&name, byte);
		}
		rest = span_after(rest, MAX(taken, 1));
	}
	const char *plain = text_printable(arena, name.length ? span_of_buffer(&name) : signature);
	buffer_free(&name);
	return plain;
}

/* As a demangler for C++ leaves Rust's older symbols: with escapes, and a hash at the end. */
static Span without_rust_escapes(Buffer *text, Span name)
{
	static const char *const escapes[][2] = {{"_$LT$", "<"}, {"$LT$", "<"}, {"$GT$", ">"}, {"$u20$", " "},
	                                         {"$RF$", "&"},  {"$C$", ","},  {"..", "::"},  {"_$u7b$", "{"},
	                                         {"$u7b$", "{"}, {"$u7d$", "}"}};
	enum { HASH_LENGTH = sizeof "::h0123456789abcdef" - 1 };
	Span hash = span_after(name, name.length - MIN(name.length, HASH_LENGTH));
	bool is_rust = hash.length == HASH_LENGTH && span_starts(hash, "::h");
	for (size_t i = strlen("::h"); is_rust && i < hash.length; i++)
		is_rust = is_digit(hash.at[i]) || (hash.at[i] >= 'a' && hash.at[i] <= 'f');
	if (!is_rust)
		return name;
	for (name.length -= HASH_LENGTH; name.length;) {
		size_t escape = 0;
		while (escape < COUNT_OF(escapes) && !span_starts(name, escapes[escape][0]))
			escape++;
		if (escape < COUNT_OF(escapes))
			buffer_add(text, escapes[escape][1]);
		else
			buffer_add_char(text, *name.at);
		name = span_after(name, escape < COUNT_OF(escapes) ? strlen(escapes[escape][0]) : 1);
	}
	return span_of_buffer(text);
}

/* Rust writes the type of a method in angle brackets, with its trait. */
static Span with_type_unwrapped(Buffer *text, Span name)
{
	size_t end = 0, type_end = 0;
	for (int nesting = 0; end < name.length && *name.at == '<'; end++) {
		nesting += (name.at[end] == '<') - (name.at[end] == '>' && name.at[end - 1] != '-');
		if (!type_end && (!nesting || (nesting == 1 && span_starts(span_after(name, end), " as "))))
			type_end = end;
		if (!nesting)
			break;
	}
	if (!type_end || !span_starts(span_after(name, end), ">::"))
		return name;
	Span type = {name.at + 1, type_end - 1};
	type = span_after(type, span_starts(type, "&"));
	buffer_append(text, type.at, type.length);
	buffer_append(text, name.at + end + 1, name.length - end - 1);
	return span_of_buffer(text);
}

const char *function_plain_name(Arena *arena, Span signature)
{
	Buffer unescaped = {0}, unwrapped = {0};
	const char *name = without_signature(
	    arena, with_type_unwrapped(&unwrapped, without_rust_escapes(&unescaped, span_trim(signature))));
	buffer_free(&unescaped);
	buffer_free(&unwrapped);
	return name;
}
