/* Text in any encoding that people's programs save, as UTF-8. ICU tells the encoding and converts it. */
#include "importers/source/stream.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/ustring.h>

enum {
	SAMPLE_BYTES = 8000,
	JUDGED_BYTES = 1024,
	CONVERTED_BYTES = 64 << 10,
	PIVOT_UNITS = 1024,
	LONGEST_CHARACTER = 4
};

typedef struct DecodeStream {
	Stream stream;
	UConverter *from, *to; /* NULL while the bytes are UTF-8 */
	Span input;
	UChar pivot[PIVOT_UNITS], *pivot_from, *pivot_to;
	char bytes[CONVERTED_BYTES];
} DecodeStream;

/* Without an early exit, so that the compiler vectorises it. A NUL wraps around to 0xff. */
static bool is_ascii_text(Span bytes)
{
	uint8_t highest = 0;
#pragma GCC unroll 4
	for (size_t i = 0; i < bytes.length; i++) {
		uint8_t below = (uint8_t)(bytes.at[i] - 1);
		highest = below > highest ? below : highest;
	}
	return highest < 0x7f;
}

bool is_utf8_text(Span bytes)
{
	if (is_ascii_text(bytes))
		return true;
	/* A character may be cut at either end. */
	for (int i = 1; i < LONGEST_CHARACTER && bytes.length && U8_IS_TRAIL(bytes.at[0]); i++)
		bytes = span_after(bytes, 1);
	for (int i = 1; i < LONGEST_CHARACTER && bytes.length && !U8_IS_SINGLE(bytes.at[bytes.length - 1]); i++)
		bytes.length--;
	UErrorCode status = U_ZERO_ERROR;
	u_strFromUTF8(NULL, 0, NULL, bytes.at, (int32_t)MIN(bytes.length, INT32_MAX), &status);
	return status != U_INVALID_CHAR_FOUND && !memchr(bytes.at, 0, bytes.length);
}

/* NULL for bytes that are no text. A table has too few letters to tell one country's code page from another's. */
static UConverter *converter_for(Span sample)
{
	UErrorCode status = U_ZERO_ERROR;
	UCharsetDetector *detector = ucsdet_open(&status);
	UEnumeration *names = ucsdet_getAllDetectableCharsets(detector, &status);
	const char *offered =
	    memchr(sample.at, 0, sample.length) ? "UTF-8 UTF-16BE UTF-16LE UTF-32BE UTF-32LE" : "UTF-8 ISO-8859-1";
	for (const char *name; (name = uenum_next(names, NULL, &status));)
		ucsdet_setDetectableCharset(detector, name, (UBool)text_among(name, offered), &status);
	uenum_close(names);
	/* ICU's time grows with the sample, in which ASCII tells nothing. */
	while (sample.length > JUDGED_BYTES && is_ascii_text((Span){sample.at, JUDGED_BYTES / 2}))
		sample = span_after(sample, JUDGED_BYTES / 2);
	ucsdet_setText(detector, sample.at, (int32_t)MIN(sample.length, JUDGED_BYTES), &status);
	const UCharsetMatch *match = ucsdet_detect(detector, &status);
	const char *name = match ? ucsdet_getName(match, &status) : NULL;
	/* Windows-1252 holds all of Latin-1, and its dashes may come later in the file. */
	UConverter *converter = name ? ucnv_open(text_equal(name, "ISO-8859-1") ? "windows-1252" : name, &status) : NULL;
	ucsdet_close(detector);
	if (!converter)
		memory_check_cause();

	return converter;
}

static Span convert(DecodeStream *self)
{
	UErrorCode status = U_ZERO_ERROR;
	char *end = self->bytes;
	const char *at = self->input.at;
	ucnv_convertEx(self->to, self->from, &end, self->bytes + CONVERTED_BYTES, &at, at + self->input.length, self->pivot,
	               &self->pivot_from, &self->pivot_to, self->pivot + PIVOT_UNITS, false, false, &status);
	self->input = span_after(self->input, (size_t)(at - self->input.at));
	return (Span){self->bytes, (size_t)(end - self->bytes)};
}

static Span pull(Stream *stream)
{
	DecodeStream *self = (DecodeStream *)stream;
	for (;;) {
		Span text = self->from ? convert(self) : (Span){"", 0};
		if (text.length)
			return text;
		stream_peek(stream->below, SAMPLE_BYTES);
		self->input = stream_read(stream->below);
		if (!self->input.length)
			return stream_end(stream);
		if (!self->from && (is_utf8_text(self->input) || !(self->from = converter_for(self->input))))
			return self->input;
	}
}

static void release(Stream *stream)
{
	ucnv_close(((DecodeStream *)stream)->from);
	ucnv_close(((DecodeStream *)stream)->to);
}

Stream *stream_as_utf8(Stream *below)
{
	UErrorCode status = U_ZERO_ERROR;
	DecodeStream *self = memory_resize(NULL, 1, sizeof *self);
	memset(self, 0, offsetof(DecodeStream, bytes));
	self->stream = (Stream){.pull = pull, .release = release, .below = below};
	self->pivot_from = self->pivot_to = self->pivot;
	self->to = memory_granted(ucnv_open("UTF-8", &status));
	return &self->stream;
}
