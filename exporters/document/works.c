#include "config.h"

#include "exporters/document/works.h"

typedef struct Work {
	const char *key, *authors, *short_authors, *title, *venue;
	const char *volume, *number; /* NULL for a conference */
	int year, first_page, last_page;
} Work;

static const Work works[WORK_COUNT] = {
    [WORK_KLEES] = {.key = "klees2018evaluating",
                    .authors = "Klees, George and Ruef, Andrew and Cooper, Benji and Wei, Shiyi and Hicks, Michael",
                    .short_authors = "Klees et al.",
                    .title = "Evaluating Fuzz Testing",
                    .venue = "ACM Conference on Computer and Communications Security (CCS)",
                    .year = 2018,
                    .first_page = 2123,
                    .last_page = 2138},
    [WORK_MANN_WHITNEY] =
        {.key = "mann1947test",
         .authors = "Mann, H. B. and Whitney, D. R.",
         .short_authors = "Mann and Whitney",
         .title = "On a Test of Whether One of Two Random Variables Is Stochastically Larger than the Other",
         .venue = "The Annals of Mathematical Statistics",
         .volume = "18",
         .number = "1",
         .year = 1947,
         .first_page = 50,
         .last_page = 60},
    [WORK_VARGHA_DELANEY] =
        {.key = "vargha2000critique",
         .authors = "Vargha, A. and Delaney, H. D.",
         .short_authors = "Vargha and Delaney",
         .title = "A Critique and Improvement of the CL Common Language Effect Size Statistics of McGraw and Wong",
         .venue = "Journal of Educational and Behavioral Statistics",
         .volume = "25",
         .number = "2",
         .year = 2000,
         .first_page = 101,
         .last_page = 132},
    [WORK_HOLM] = {.key = "holm1979simple",
                   .authors = "Holm, S.",
                   .short_authors = "Holm",
                   .title = "A Simple Sequentially Rejective Multiple Test Procedure",
                   .venue = "Scandinavian Journal of Statistics",
                   .volume = "6",
                   .number = "2",
                   .year = 1979,
                   .first_page = 65,
                   .last_page = 70},
    [WORK_BENJAMINI_HOCHBERG] =
        {.key = "benjamini1995controlling",
         .authors = "Benjamini, Y. and Hochberg, Y.",
         .short_authors = "Benjamini and Hochberg",
         .title = "Controlling the False Discovery Rate: A Practical and Powerful Approach to Multiple Testing",
         .venue = "Journal of the Royal Statistical Society, Series B",
         .volume = "57",
         .number = "1",
         .year = 1995,
         .first_page = 289,
         .last_page = 300},
    [WORK_BENJAMINI_YEKUTIELI] = {.key = "benjamini2001control",
                                  .authors = "Benjamini, Y. and Yekutieli, D.",
                                  .short_authors = "Benjamini and Yekutieli",
                                  .title =
                                      "The Control of the False Discovery Rate in Multiple Testing under Dependency",
                                  .venue = "The Annals of Statistics",
                                  .volume = "29",
                                  .number = "4",
                                  .year = 2001,
                                  .first_page = 1165,
                                  .last_page = 1188},
    [WORK_POCOCK] = {.key = "pocock1977group",
                     .authors = "Pocock, S. J.",
                     .short_authors = "Pocock",
                     .title = "Group Sequential Methods in the Design and Analysis of Clinical Trials",
                     .venue = "Biometrika",
                     .volume = "64",
                     .number = "2",
                     .year = 1977,
                     .first_page = 191,
                     .last_page = 199},
    [WORK_KAPLAN_MEIER] = {.key = "kaplan1958nonparametric",
                           .authors = "Kaplan, E. L. and Meier, P.",
                           .short_authors = "Kaplan and Meier",
                           .title = "Nonparametric Estimation from Incomplete Observations",
                           .venue = "Journal of the American Statistical Association",
                           .volume = "53",
                           .number = "282",
                           .year = 1958,
                           .first_page = 457,
                           .last_page = 481},
    [WORK_GEHAN] = {.key = "gehan1965generalized",
                    .authors = "Gehan, E. A.",
                    .short_authors = "Gehan",
                    .title = "A Generalized Wilcoxon Test for Comparing Arbitrarily Singly-Censored Samples",
                    .venue = "Biometrika",
                    .volume = "52",
                    .number = "1--2",
                    .year = 1965,
                    .first_page = 203,
                    .last_page = 224},
    [WORK_BRUNNER_MUNZEL] =
        {.key = "brunner2000nonparametric",
         .authors = "Brunner, E. and Munzel, U.",
         .short_authors = "Brunner and Munzel",
         .title = "The Nonparametric Behrens-Fisher Problem: Asymptotic Theory and a Small-Sample Approximation",
         .venue = "Biometrical Journal",
         .volume = "42",
         .number = "1",
         .year = 2000,
         .first_page = 17,
         .last_page = 25},
    [WORK_FINKELSTEIN_SCHOENFELD] = {.key = "finkelstein1999combining",
                                     .authors = "Finkelstein, D. M. and Schoenfeld, D. A.",
                                     .short_authors = "Finkelstein and Schoenfeld",
                                     .title = "Combining Mortality and Longitudinal Measures in Clinical Trials",
                                     .venue = "Statistics in Medicine",
                                     .volume = "18",
                                     .number = "11",
                                     .year = 1999,
                                     .first_page = 1341,
                                     .last_page = 1354},
};

const char *work_key(WorkId id)
{
	return works[id].key;
}

const char *work_in_brief(Arena *arena, WorkId id)
{
	return arena_printf(arena, "%s, %d", works[id].short_authors, works[id].year);
}

const char *work_in_full(Arena *arena, WorkId id)
{
	const Work *work = &works[id];
	return arena_printf(arena, "%s (%d). %s. %s%s%s, %d–%d.", work->short_authors, work->year, work->title, work->venue,
	                    work->volume ? " " : "", work->volume ? work->volume : "", work->first_page, work->last_page);
}

void write_bibliography(Buffer *out)
{
	EACH (work, works + 1, WORK_COUNT - 1) {
		buffer_printf(out, "@%s{%s,\n  author = {%s},\n  title = {{%s}},\n  %s = {%s},\n",
		              work->volume ? "article" : "inproceedings", work->key, work->authors, work->title,
		              work->volume ? "journal" : "booktitle", work->venue);
		if (work->volume)
			buffer_printf(out, "  volume = {%s},\n  number = {%s},\n", work->volume, work->number);
		buffer_printf(out, "  pages = {%d--%d},\n  year = {%d}\n}\n\n", work->first_page, work->last_page, work->year);
	}
}
