#include "exporters/figure/grid.h"
#include "tests/support/test.h"

#include <gsl/gsl_rng.h>

typedef struct LabelBox {
	Point from, to;
	const char *text;
} LabelBox;

static Axis random_axis(gsl_rng *random, size_t most_names)
{
	double size = pow(10, 10 * gsl_rng_uniform(random) - 2), low = size * (2 * gsl_rng_uniform(random) - 0.5);
	Axis names = {"", SCALE_NAMES, -0.5, -0.5};
	switch (gsl_rng_uniform_int(random, 4)) {
	case 0:
		return time_axis(size, &(double){0});
	case 1:
		return log_time_axis(1, size);
	case 2:
		for (size_t count = 1 + gsl_rng_uniform_int(random, most_names); names.names.count < count; names.high++)
			VEC_PUSH(&scratch, names.names, TEXT("fuzzer-%zu", names.names.count));
		return names;
	default:
		return (Axis){"edges", SCALE_NUMBER, low, low + size * pow(10, -3 * gsl_rng_uniform(random))};
	}
}

/* A line of type is an em high, a quarter of it under the baseline. */
static void check_page(const FigurePage *page, double size, int round)
{
	VEC(LabelBox) boxes = {0};
	VEC_EACH (frame, page->frames) {
		VEC_EACH (tick, frame->x_ticks) {
			double x = tick_label_x(frame, tick, size), half = label_width(tick->label, size) / 2,
			       top = frame->origin.y + frame->size.y + 1.5 + size / 4;
			VEC_PUSH(&scratch, boxes, (LabelBox){{x - half, top}, {x + half, top + size}, tick->label});
		}
		VEC_EACH (tick, frame->y_ticks) {
			double x = frame->origin.x - 3, top = frame_place(frame, (Point){0, tick->value}).y - 0.4 * size;
			VEC_PUSH(&scratch, boxes,
			         (LabelBox){{x - label_width(tick->label, size), top}, {x, top + size}, tick->label});
		}
	}
	VEC_EACH (a, boxes)
		for (const LabelBox *b = boxes.at; b < a; b++)
			REQUIRE(!*a->text || !*b->text || a->from.x > b->to.x || b->from.x > a->to.x || a->from.y > b->to.y ||
			            b->from.y > a->to.y,
			        "round %d: %s touches %s", round, a->text, b->text);
}

TEST(the_labels_of_ticks_never_touch)
{
	gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
	for (int round = 0; round < 300; round++) {
		Figure figure = {.arena = &scratch, .caption = "", .short_caption = ""};
		figure.print = (Print){.paper = (PaperId)(round % PAPER_COUNT), .panels = round % 3 ? 0 : 1 + round % 5};
		Axis y = random_axis(random, round % 10 ? 8 : 120);
		for (size_t count = 1 + gsl_rng_uniform_int(random, round % 4 ? 6 : 40); count-- > 0;)
			VEC_PUSH(&scratch, figure.panels, (Panel){"target", random_axis(random, 12), y});
		PanelGrid grid = figure_grid(&scratch, &figure, round % 2);
		VEC_EACH (page, grid.pages)
			check_page(page, grid.type_size, round);
	}
	gsl_rng_free(random);
}
