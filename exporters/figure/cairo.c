/* PDF and PNG. */
#include "exporters/figure/figure_format.h"

#if HAVE_CAIRO
#include "core/base/unicode.h"
#include "exporters/figure/painter.h"

#include <cairo-pdf.h>
#include <pthread.h>

/* Cairo's pools and font caches are shared by all surfaces, so threads take turns. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

typedef struct CairoPainter {
	Painter painter;
	cairo_t *cairo;
} CairoPainter;

static void draw_path(Painter *painter, const Point *points, size_t count, Pen pen)
{
	cairo_t *cairo = ((CairoPainter *)painter)->cairo;
	uint32_t rgb = pen.style.rgb;
	cairo_new_path(cairo);
	EACH (point, points, count)
		cairo_line_to(cairo, point->x, point->y);
	cairo_set_source_rgba(cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0, pen.opacity);
	cairo_set_line_width(cairo, pen.width);
	cairo_set_dash(cairo, pen.style.dashes, pen.style.dash_count, 0);
	(pen.width > 0 ? cairo_stroke : cairo_fill)(cairo);
}

/* The font has no fallback, so a character that it lacks is spelt as its code point, not drawn as a box. */
static void spell_missing(cairo_t *cairo, const char *text, Buffer *shown)
{
	while (*text) {
		const char *start = text;
		uint32_t character = utf8_next(&text);
		cairo_glyph_t *glyphs = NULL;
		int count = 0;
		if (character >= 0x80)
			cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(cairo), 0, 0, start, (int)(text - start), &glyphs,
			                                 &count, NULL, NULL, NULL);
		if (count && !glyphs[0].index)
			buffer_printf(shown, "<U+%04X>", character);
		else
			buffer_append(shown, start, (size_t)(text - start));
		cairo_glyph_free(glyphs);
	}
}

static void draw_text(Painter *painter, Point baseline, const char *text, Lettering lettering)
{
	cairo_t *cairo = ((CairoPainter *)painter)->cairo;
	cairo_text_extents_t extents;
	Buffer shown = {0};
	cairo_save(cairo);
	cairo_set_source_rgb(cairo, 0, 0, 0);
	cairo_set_font_size(cairo, lettering.size);
	cairo_translate(cairo, baseline.x, baseline.y);
	cairo_rotate(cairo, lettering.upright ? -M_PI / 2 : 0);
	spell_missing(cairo, text, &shown);
	cairo_text_extents(cairo, buffer_text(&shown), &extents);
	/* It keeps within the room that the layout gave the text as it was. */
	if (shown.length > strlen(text) && lettering.anchor != 0.5)
		cairo_scale(cairo, fmin(1, 0.75 * lettering.size * text_width(text) / extents.x_advance), 1);
	cairo_move_to(cairo, -lettering.anchor * extents.x_advance, 0);
	cairo_show_text(cairo, buffer_text(&shown));
	cairo_restore(cairo);
	buffer_free(&shown);
}

static cairo_status_t append(void *out, const unsigned char *bytes, unsigned length)
{
	buffer_append(out, bytes, length);
	return CAIRO_STATUS_SUCCESS;
}

static cairo_status_t paint_on(cairo_surface_t *surface, const Figure *figure, const PanelGrid *grid,
                               const FigurePage *page, double scale)
{
	CairoPainter painter = {{draw_path, draw_text}, cairo_create(surface)};
	cairo_scale(painter.cairo, scale, scale);
	cairo_set_line_join(painter.cairo, CAIRO_LINE_JOIN_ROUND);
	/* The one font that the layout knows, and not whichever a machine prefers. */
	cairo_select_font_face(painter.cairo, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
	paint_page(&painter.painter, figure, grid, page);
	cairo_status_t status = cairo_status(painter.cairo);
	cairo_destroy(painter.cairo);
	return status;
}

/* It ends the thread's turn too. */
static bool finish(cairo_surface_t *surface, cairo_status_t status, Error *error)
{
	cairo_surface_finish(surface);
	if (status == CAIRO_STATUS_NO_MEMORY || cairo_surface_status(surface) == CAIRO_STATUS_NO_MEMORY)
		memory_exhausted();
	if (status != CAIRO_STATUS_SUCCESS)
		memory_check_cause();

	cairo_surface_destroy(surface);
	pthread_mutex_unlock(&turn);
	return status == CAIRO_STATUS_SUCCESS ||
	       error_set(error, "Cairo cannot draw the figure: %s; try --target, or the format svg",
	                 cairo_status_to_string(status));
}

bool write_pdf_figure(Buffer *out, const Figure *figure, FigureStyle style, Error *error)
{
	Arena arena = {0};
	PanelGrid grid = figure_grid(&arena, figure, style.paged);
	pthread_mutex_lock(&turn);
	cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(append, out, 1, 1);
	/* pdflatex warns of a later version. */
	cairo_pdf_surface_restrict_to_version(surface, CAIRO_PDF_VERSION_1_5);
	/* Else it is stamped with the time, and no two runs give the same bytes. */
	cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
	cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_SUBJECT, figure->caption);
	cairo_status_t status = CAIRO_STATUS_SUCCESS;
	VEC_EACH (page, grid.pages) {
		cairo_pdf_surface_set_size(surface, page->size.x * BIG_POINTS_PER_POINT, page->size.y * BIG_POINTS_PER_POINT);
		status = status ? status : paint_on(surface, figure, &grid, page, BIG_POINTS_PER_POINT);
		cairo_surface_show_page(surface);
	}
	if (grid.pages.count > 1)
		error_set(style.warning,
		          "the %zu panels do not fit one page of the paper, so the PDF has %zu; --float writes the LaTeX for "
		          "all of them",
		          figure->panels.count, grid.pages.count);
	arena_free(&arena);
	return finish(surface, status, error);
}

bool write_png_figure(Buffer *out, const Figure *figure, FigureStyle style, Error *error)
{
	enum { DOTS_PER_INCH = 300, MOST_PIXELS_HIGH = 32000 };
	Arena arena = {0};
	PanelGrid grid = figure_grid(&arena, figure, false);
	Point size = grid.pages.at->size;
	double scale = fmin(DOTS_PER_INCH / 72.27, MOST_PIXELS_HIGH / size.y);
	if (scale < DOTS_PER_INCH / 72.27)
		error_set(style.warning,
		          "a PNG can be only %d pixels high, so these %zu panels get %.0f dots an inch in place of %d; choose "
		          "--targets, or the format svg or pdf",
		          MOST_PIXELS_HIGH, figure->panels.count, 72.27 * scale, DOTS_PER_INCH);
	pthread_mutex_lock(&turn);
	cairo_surface_t *surface =
	    cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)(size.x * scale), (int)(size.y * scale));
	cairo_status_t status = paint_on(surface, figure, &grid, grid.pages.at, scale);
	arena_free(&arena);
	return finish(surface, status ? status : cairo_surface_write_to_png_stream(surface, append, out), error);
}

#else
bool write_pdf_figure(Buffer *out, const Figure *figure, FigureStyle style, Error *error)
{
	(void)out;
	(void)figure;
	(void)style;
	return error_set(error,
	                 "this fuzzstat was built without Cairo, so it writes no PDF or PNG; use the format svg or pgf");
}

bool write_png_figure(Buffer *out, const Figure *figure, FigureStyle style, Error *error)
{
	return write_pdf_figure(out, figure, style, error);
}
#endif
