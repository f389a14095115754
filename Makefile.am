WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Wcast-qual \
	-Wwrite-strings -Wundef -Wfloat-conversion -Wno-missing-field-initializers
AM_CPPFLAGS = -include config.h -I$(srcdir) -DSOURCE_DIR='"$(srcdir)"' $(CURSES_CFLAGS) $(GSL_CFLAGS) $(PCRE2_CFLAGS) \
	$(ARCHIVE_CFLAGS) $(JANSSON_CFLAGS) $(INIH_CFLAGS) $(NETTLE_CFLAGS) $(CAIRO_CFLAGS) $(ISAL_CFLAGS) $(ZLIB_CFLAGS) \
	$(UTF8PROC_CFLAGS) $(ICU_CFLAGS) $(EXPAT_CFLAGS) $(ZSTD_CFLAGS) $(TESTING_CFLAGS)
# Without contraction, sums come out the same on every processor.
AM_CFLAGS = -std=gnu11 -pthread -ffp-contract=off -ftree-vectorize $(WARNINGS) $(WERROR) $(SANITIZERS)
ARFLAGS = cr

OWN_LIBS = librunner.a libworkspace.a libimporters.a libexporters.a libthemes.a libcore.a
OTHER_LIBS = $(GSL_LIBS) $(PCRE2_LIBS) $(ARCHIVE_LIBS) $(CSV_LIBS) $(JANSSON_LIBS) $(INIH_LIBS) $(NETTLE_LIBS) \
	$(CAIRO_LIBS) $(ISAL_LIBS) $(ZLIB_LIBS) $(UTF8PROC_LIBS) $(ICU_LIBS) $(EXPAT_LIBS) $(ZSTD_LIBS) $(RUNTIME_LIBS) -lm

bin_PROGRAMS = fuzzstat
noinst_LIBRARIES = libtui.a $(OWN_LIBS)
fuzzstat_LDADD = libtui.a $(OWN_LIBS) $(CURSES_LIBS) $(OTHER_LIBS)
fuzzstat_LDFLAGS = $(PROGRAM_LDFLAGS)

# These are built into the program, and installed too, as examples.
themesdir = $(pkgdatadir)/themes
dist_themes_DATA = themes/dark.theme themes/light.theme themes/mono.theme themes/colorblind.theme
dist_pkgdata_DATA = data/demo.tar.xz
themes/theme.$(OBJEXT): $(dist_themes_DATA)
importers/source/demo.$(OBJEXT): $(dist_pkgdata_DATA)

dist_man_MANS = man/fuzzstat.1 man/fuzzstat-formats.5 man/fuzzstat-plan.5 man/fuzzstat-study.5
dist_doc_DATA = NEWS README.md docs/ablations.md docs/architecture.md docs/comparing.md docs/curve.svg docs/guard.md \
	docs/install.md docs/measuring.md docs/method.md docs/performance.md docs/publishing.md docs/running.md \
	docs/stopping-early.md docs/workbench.md docs/workbench.svg
bashdir = $(datadir)/bash-completion/completions
dist_bash_DATA = packaging/completion/fuzzstat
zshdir = $(datadir)/zsh/vendor-completions
dist_zsh_DATA = packaging/completion/_fuzzstat

page_files = exporters/markup/page.css exporters/markup/page.js
exporters/markup/html_page.$(OBJEXT): $(page_files)

EXTRA_DIST = $(page_files) tests/browser/browser.py tests/browser/test_report.py \
	bootstrap .clang-format .clang-tidy data/fallback.terminfo packaging/build-deb.sh packaging/debian \
	tests/fixtures tests/fuzz/fuzz_reader.c tests/fuzz/run.sh tests/latex/compile.sh tests/bench/run.sh tests/bench/replay.sh tests/lint.sh \
	tests/bench/stopping.sh tests/screen/record.sh tests/bench/shapes.awk tests/leaks.supp tests/neon/main.c tests/neon/run.sh tests/no-program.sh tests/smoke.sh tests/tap.sh tests/tools

# Tests

if HAVE_TEST_LIBRARIES
check_LIBRARIES = libsupport.a
check_PROGRAMS = tests/unit-test tests/cli-test tests/screen-test
TESTS = $(check_PROGRAMS)
else
check-local:
	@echo "The tests need cmocka and libvterm: install libcmocka-dev and libvterm-dev, and configure again." >&2; exit 1
endif
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
LOG_COMPILER = $(srcdir)/tests/tap.sh
AM_TESTS_ENVIRONMENT = export FUZZSTAT='$(abs_builddir)/fuzzstat' SOURCE='$(abs_srcdir)' VERBOSE=1 \
	LSAN_OPTIONS='suppressions=$(abs_srcdir)/tests/leaks.supp:print_suppressions=0';
TEST_LIBS = libsupport.a $(OWN_LIBS) $(OTHER_LIBS) $(TESTING_LIBS) -lutil
tests_unit_test_LDADD = $(TEST_LIBS)
tests_cli_test_LDADD = $(TEST_LIBS)
tests_screen_test_LDADD = $(TEST_LIBS)

EXTRA_PROGRAMS = tests/synth-campaign tests/bench-tool tests/bench-stopping tests/draw-screen
tests_draw_screen_SOURCES = tests/picture/picture.c
tests_draw_screen_LDADD = $(TESTING_LIBS) -lutil
tests_synth_campaign_SOURCES = tests/bench/synth_campaign.c
tests_synth_campaign_LDADD = -lm
tests_bench_stopping_SOURCES = tests/bench/stopping.c
tests_bench_stopping_LDADD = $(TEST_LIBS)
tests_bench_tool_SOURCES = tests/bench/bench_tool.c
tests_bench_tool_LDADD = $(CSV_LIBS) -lutil
CLEANFILES = $(EXTRA_PROGRAMS) fuzzstat_*.deb

# The folder of the published campaigns, which are not in the repository.
PUBLISHED = none
.PHONY: bench check-browser check-latex deb fuzz lint manual picture
bench: fuzzstat $(EXTRA_PROGRAMS)
	$(srcdir)/tests/bench/run.sh $(abs_builddir)
	$(srcdir)/tests/bench/replay.sh $(abs_builddir)
	$(srcdir)/tests/bench/stopping.sh $(abs_builddir) $(PUBLISHED)

picture: fuzzstat tests/draw-screen
	rm -rf work/picture
	XDG_STATE_HOME='$(abs_builddir)/work/picture' tests/draw-screen 100 36 dark -- ./fuzzstat demo >$(srcdir)/docs/workbench.svg


check-browser: fuzzstat
	FUZZSTAT=$(abs_builddir)/fuzzstat python3 -B $(srcdir)/tests/browser/test_report.py

manual: fuzzstat
	./fuzzstat help manual >lists.man
	sed -i -e '/^\.\\" make manual/,/^\.\\" end/{//!d}' -e '/^\.\\" make manual/r lists.man' $(srcdir)/man/fuzzstat.1

check-latex: fuzzstat tests/synth-campaign
	$(srcdir)/tests/latex/compile.sh ./fuzzstat tests/synth-campaign $(srcdir)/tests/fixtures work/latex

FUZZ_SECONDS = 120
fuzz:
	$(MKDIR_P) work/fuzz
	cd work/fuzz && { test -f Makefile || $(abs_srcdir)/configure --quiet CC=clang CFLAGS='-O1 -g' --without-cairo \
		--enable-sanitizers=fuzzer-no-link,address,undefined; } && $(MAKE) fuzz-reader
	$(srcdir)/tests/fuzz/run.sh work/fuzz $(srcdir)/tests/fixtures/formats $(FUZZ_SECONDS)

fuzz-reader: tests/fuzz/fuzz_reader.c tests/support/exercise.$(OBJEXT) $(OWN_LIBS)
	$(AM_V_CCLD)$(COMPILE) -fsanitize=fuzzer -o $@ $(srcdir)/tests/fuzz/fuzz_reader.c tests/support/exercise.$(OBJEXT) \
		$(OWN_LIBS) $(OTHER_LIBS)

lint:
	$(srcdir)/tests/lint.sh $(abs_srcdir) -I$(abs_builddir) $(DEFS) $(AM_CPPFLAGS) -std=gnu11

deb: dist
	$(srcdir)/packaging/build-deb.sh $(VERSION)

installcheck-local:
	$(srcdir)/tests/smoke.sh $(DESTDIR)$(bindir)/fuzzstat $(srcdir)/tests/fixtures

clean-local:
	rm -rf work

# Sources

libsupport_a_SOURCES = \
	tests/support/exercise.c tests/support/exercise.h \
	tests/support/pty.c tests/support/pty.h \
	tests/support/run.c tests/support/run.h \
	tests/support/staged_run.c tests/support/staged_run.h \
	tests/support/test.c tests/support/test.h

tests_unit_test_SOURCES = \
	tests/unit/change_points.c \
	tests/unit/claims.c \
	tests/unit/effects.c \
	tests/unit/enumeration.c \
	tests/unit/error_rates.c \
	tests/unit/interrupted_write.c \
	tests/unit/intervals.c \
	tests/unit/replay.c \
	tests/unit/robustness.c \
	tests/unit/rows.c \
	tests/unit/scanners.c tests/unit/scanners.h \
	tests/unit/shortcuts.c \
	tests/unit/solver.c \
	tests/unit/statistics.c \
	tests/unit/stopping.c \
	tests/unit/study.c \
	tests/unit/ticks.c \
	tests/unit/tones.c \
	tests/unit/wording.c

tests_cli_test_SOURCES = \
	tests/cli/ablations.c \
	tests/cli/answers.c \
	tests/cli/bad_input.c \
	tests/cli/crashes.c \
	tests/cli/expected.c \
	tests/cli/exports.c \
	tests/cli/fast_paths.c \
	tests/cli/faults.c \
	tests/cli/filter.c \
	tests/cli/first_sight.c \
	tests/cli/formats.c \
	tests/cli/gate.c \
	tests/cli/layouts.c \
	tests/cli/limits.c \
	tests/cli/measure.c \
	tests/cli/metrics.c \
	tests/cli/odd_tables.c \
	tests/cli/output_files.c \
	tests/cli/paper.c \
	tests/cli/places.c \
	tests/cli/planned_replays.c \
	tests/cli/plans.c \
	tests/cli/plot_data.c \
	tests/cli/promises.c \
	tests/cli/provenance.c \
	tests/cli/public_data.c \
	tests/cli/questions.c \
	tests/cli/reading.c \
	tests/cli/renaming.c \
	tests/cli/runs.c \
	tests/cli/settings.c \
	tests/cli/shapes.c \
	tests/cli/sharing.c \
	tests/cli/source_coverage.c \
	tests/cli/statistics.c \
	tests/cli/sweep.c \
	tests/cli/trend.c \
	tests/cli/verdicts.c \
	tests/cli/workbooks.c

tests_screen_test_SOURCES = \
	tests/screen/code.c \
	tests/screen/decisions.c \
	tests/screen/first_sight.c \
	tests/screen/keys.c \
	tests/screen/live.c \
	tests/screen/mouse.c \
	tests/screen/session.h \
	tests/screen/terminals.c \
	tests/screen/trend.c \
	tests/screen/views.c

libcore_a_SOURCES = \
	core/analysis/analysis.c core/analysis/analysis.h \
	core/analysis/analysis_new.c \
	core/analysis/budget.c core/analysis/budget.h \
	core/analysis/bugs.c core/analysis/bugs.h \
	core/analysis/builds.c core/analysis/builds.h \
	core/analysis/caveats.c core/analysis/caveats.h \
	core/analysis/checks.c core/analysis/checks.h \
	core/analysis/circumstances.c core/analysis/circumstances.h \
	core/analysis/claim.c core/analysis/claim.h \
	core/analysis/code.c core/analysis/code.h \
	core/analysis/code_map.c core/analysis/code_map.h \
	core/analysis/comparison.c core/analysis/comparison.h \
	core/analysis/curves.c core/analysis/curves.h \
	core/analysis/deaths.c core/analysis/deaths.h \
	core/analysis/family.c core/analysis/family.h \
	core/analysis/flags.c core/analysis/flags.h \
	core/analysis/groups.c core/analysis/groups.h \
	core/analysis/horizon.c core/analysis/horizon.h \
	core/analysis/landmarks.c core/analysis/landmarks.h \
	core/analysis/likeness.c core/analysis/likeness.h \
	core/analysis/live.c core/analysis/live.h \
	core/analysis/looks.c core/analysis/looks.h \
	core/analysis/measurements.c core/analysis/measurements.h \
	core/analysis/metrics.c core/analysis/metrics.h \
	core/analysis/paired.c core/analysis/paired.h \
	core/analysis/phases.c core/analysis/phases.h \
	core/analysis/pool.c core/analysis/pool.h \
	core/analysis/random_seeds.c core/analysis/random_seeds.h \
	core/analysis/ranking.c core/analysis/ranking.h \
	core/analysis/ratio.c core/analysis/ratio.h \
	core/analysis/relcov.c core/analysis/relcov.h \
	core/analysis/roster.c core/analysis/roster.h \
	core/analysis/sample.c core/analysis/sample.h \
	core/analysis/scales.c core/analysis/scales.h \
	core/analysis/sensitivity.c core/analysis/sensitivity.h \
	core/analysis/stalls.c core/analysis/stalls.h \
	core/analysis/summary.c \
	core/analysis/unions.c core/analysis/unions.h \
	core/analysis/verdict.c core/analysis/verdict.h \
	core/analysis/version_order.c core/analysis/version_order.h \
	core/assemble/assemble.c core/assemble/assemble.h \
	core/assemble/identity.c core/assemble/identity.h \
	core/assemble/instance.c core/assemble/instance.h \
	core/assemble/instance_data.h \
	core/assemble/placement.h \
	core/assemble/reconcile.c core/assemble/reconcile.h \
	core/assemble/reported_bugs.c core/assemble/reported_bugs.h \
	core/assemble/spellings.c core/assemble/spellings.h \
	core/assemble/timeline.c core/assemble/timeline.h \
	core/assemble/trial.c core/assemble/trial.h \
	core/assemble/variants.c core/assemble/variants.h \
	core/base/buffer.c core/base/buffer.h \
	core/base/embed.h \
	core/base/map.c core/base/map.h \
	core/base/memory.c core/base/memory.h \
	core/base/number.c core/base/number.h \
	core/base/partition.c core/base/partition.h \
	core/base/problem.c core/base/problem.h \
	core/base/shell.c core/base/shell.h \
	core/base/suggest.c core/base/suggest.h \
	core/base/text.c core/base/text.h \
	core/base/unicode.c core/base/unicode.h \
	core/base/workers.c core/base/workers.h \
	core/claims/best.c core/claims/best.h \
	core/claims/effects.c core/claims/effects.h \
	core/claims/foresight.c core/claims/foresight.h \
	core/claims/gate.c core/claims/gate.h \
	core/claims/gate_terms.c core/claims/gate_terms.h \
	core/claims/overall.c core/claims/overall.h \
	core/claims/stopping.c core/claims/stopping.h \
	core/claims/trend.c core/claims/trend.h \
	core/figures/box.c \
	core/figures/curve.c \
	core/figures/factors.c \
	core/figures/figures.c core/figures/figures.h \
	core/figures/forest.c core/figures/forest.h \
	core/figures/overall.c \
	core/figures/overall_curve.c \
	core/figures/ranking.c \
	core/figures/survival.c \
	core/figures/sweep.c \
	core/figures/throughput.c \
	core/figures/trend.c \
	core/figures/trial.c \
	core/figures/union.c \
	core/model/account.c core/model/account.h \
	core/model/campaign.c core/model/campaign.h \
	core/model/cost.h \
	core/model/crash.c core/model/crash.h \
	core/model/fact.h \
	core/model/factor.c core/model/factor.h \
	core/model/frame.c core/model/frame.h \
	core/model/manifest.c core/model/manifest.h \
	core/model/margin_list.c core/model/margin_list.h \
	core/model/metric_rows.h \
	core/model/pace.c core/model/pace.h \
	core/model/plan.c core/model/plan.h \
	core/model/preset.c core/model/preset.h \
	core/model/provenance.c core/model/provenance.h \
	core/model/reach.h \
	core/model/record.c core/model/record.h \
	core/model/role.c core/model/role.h \
	core/model/setting_specs.c \
	core/model/settings.c core/model/settings.h \
	core/model/stairs.c core/model/stairs.h \
	core/model/stop_rule.h \
	core/model/study.c core/model/study.h \
	core/model/whole_row.h \
	core/present/arrange.c core/present/arrange.h \
	core/present/caveat_words.c core/present/caveat_words.h \
	core/present/center_interval.c core/present/center_interval.h \
	core/present/changes.c core/present/changes.h \
	core/present/code_sentences.c core/present/code_sentences.h \
	core/present/design_words.c core/present/design_words.h \
	core/present/figure.c core/present/figure.h \
	core/present/gate_findings.c core/present/gate_findings.h \
	core/present/gate_words.c core/present/gate_words.h \
	core/present/headline.c core/present/headline.h \
	core/present/left_out.c core/present/left_out.h \
	core/present/left_out_groups.c core/present/left_out_groups.h \
	core/present/likeness_words.c core/present/likeness_words.h \
	core/present/method.c core/present/method.h \
	core/present/name_order.c core/present/name_order.h \
	core/present/print.c core/present/print.h \
	core/present/reading_words.c core/present/reading_words.h \
	core/present/run_words.c core/present/run_words.h \
	core/present/sentences.c core/present/sentences.h \
	core/present/sparks.c core/present/sparks.h \
	core/present/table.c core/present/table.h \
	core/present/trend_words.c core/present/trend_words.h \
	core/run/command.c core/run/command.h \
	core/run/recipe.c core/run/recipe.h \
	core/run/run_provenance.c core/run/run_provenance.h \
	core/run/schedule.c core/run/schedule.h \
	core/stats/bootstrap.c core/stats/bootstrap.h \
	core/stats/change_points.c core/stats/change_points.h \
	core/stats/contest.c core/stats/contest.h \
	core/stats/correction.c core/stats/correction.h \
	core/stats/describe.c core/stats/describe.h \
	core/stats/fisher.c core/stats/fisher.h \
	core/stats/friedman.c core/stats/friedman.h \
	core/stats/friedman_exact.c core/stats/friedman_exact.h \
	core/stats/gehan.c core/stats/gehan.h \
	core/stats/mann_whitney.c core/stats/mann_whitney.h \
	core/stats/margin.c core/stats/margin.h \
	core/stats/power.c core/stats/power.h \
	core/stats/random.h \
	core/stats/rank_cache.c core/stats/rank_cache.h \
	core/stats/sequential.c core/stats/sequential.h \
	core/stats/series.c core/stats/series.h \
	core/stats/sign_test.c core/stats/sign_test.h \
	core/stats/signed_rank.c core/stats/signed_rank.h \
	core/stats/split_test.c core/stats/split_test.h \
	core/stats/stratified.c core/stats/stratified.h \
	core/stats/survival.c core/stats/survival.h \
	core/tables/ablation.c core/tables/ablation.h \
	core/tables/best.c \
	core/tables/bug_counts.c \
	core/tables/bugs.c \
	core/tables/bugs_matrix.c \
	core/tables/check_list.c core/tables/check_list.h \
	core/tables/checks.c \
	core/tables/code.c \
	core/tables/code_notes.c core/tables/code_notes.h \
	core/tables/comparison_rows.c core/tables/comparison_rows.h \
	core/tables/coverage.c \
	core/tables/coverage_matrix.c \
	core/tables/curves.c \
	core/tables/experiments.c \
	core/tables/factors.c \
	core/tables/flagged.c \
	core/tables/gate.c \
	core/tables/groups.c \
	core/tables/horizons.c \
	core/tables/left_out.c \
	core/tables/live.c \
	core/tables/main.c \
	core/tables/main_matrix.c \
	core/tables/measurements.c \
	core/tables/missing_times.c \
	core/tables/overall.c \
	core/tables/overlap.c \
	core/tables/overview.c \
	core/tables/overview_order.c core/tables/overview_order.h \
	core/tables/paired.c \
	core/tables/pairs.c \
	core/tables/phases.c \
	core/tables/pivot.c core/tables/pivot.h \
	core/tables/power.c \
	core/tables/ranking.c \
	core/tables/ratio.c \
	core/tables/readings.c \
	core/tables/relcov.c \
	core/tables/report_tables.h \
	core/tables/sequential.c \
	core/tables/smite.c \
	core/tables/sources.c \
	core/tables/summary.c \
	core/tables/summary_glance.c \
	core/tables/tables.c core/tables/tables.h \
	core/tables/trend.c \
	core/tables/trend_list.c core/tables/trend_list.h \
	core/tables/trials.c \
	core/tables/union.c

libimporters_a_SOURCES = \
	importers/format/afl_bitmap.c \
	importers/format/afl_command.c importers/format/afl_command.h \
	importers/format/afl_crashes.c \
	importers/format/afl_plot.c \
	importers/format/afl_setup.c \
	importers/format/afl_stats.c \
	importers/format/angora.c \
	importers/format/bug_limit.h \
	importers/format/bug_naming.c importers/format/bug_naming.h \
	importers/format/byte_mask.h \
	importers/format/crash_table.c importers/format/crash_table.h \
	importers/format/digits.h \
	importers/format/draft.c importers/format/draft.h \
	importers/format/file_dates.c importers/format/file_dates.h \
	importers/format/format.c importers/format/format.h \
	importers/format/fuzzbench.c \
	importers/format/fuzzbench_scan.c importers/format/fuzzbench_scan.h \
	importers/format/fuzzilli.c \
	importers/format/gathered.h \
	importers/format/gcovr.c \
	importers/format/honggfuzz.c \
	importers/format/input_file.c importers/format/input_file.h \
	importers/format/lcov.c \
	importers/format/libafl_json.c \
	importers/format/libfuzzer.c \
	importers/format/libfuzzer_lines.c importers/format/libfuzzer_lines.h \
	importers/format/llvm_cov.c \
	importers/format/magma_json.c \
	importers/format/magma_monitor.c \
	importers/format/magma_settings.c \
	importers/format/manifest.c importers/format/manifest.h \
	importers/format/one_number.c \
	importers/format/producers.c importers/format/producers.h \
	importers/format/profuzzbench.c \
	importers/format/report.c importers/format/report.h \
	importers/format/row_log.c importers/format/row_log.h \
	importers/format/row_log_scan.c \
	importers/format/row_scan.c importers/format/row_scan.h \
	importers/format/row_shape.h \
	importers/format/row_stencil.c importers/format/row_stencil.h \
	importers/format/sanitizer_report.c importers/format/sanitizer_report.h \
	importers/format/secrets.c importers/format/secrets.h \
	importers/format/series_set.c importers/format/series_set.h \
	importers/format/showmap.c \
	importers/format/small_file.c importers/format/small_file.h \
	importers/format/source_coverage.c importers/format/source_coverage.h \
	importers/format/table_reader.c importers/format/table_reader.h \
	importers/grid/clock.c importers/grid/clock.h \
	importers/grid/fields.c importers/grid/fields.h \
	importers/grid/grid.c importers/grid/grid.h \
	importers/grid/json_parse.c importers/grid/json_parse.h \
	importers/grid/json_walk.c importers/grid/json_walk.h \
	importers/grid/labelled_lines.c importers/grid/labelled_lines.h \
	importers/grid/lexicon.h \
	importers/grid/line_scan.h \
	importers/grid/parse.c importers/grid/parse.h \
	importers/grid/region.c importers/grid/region.h \
	importers/grid/sheet.c importers/grid/sheet.h \
	importers/grid/where.c importers/grid/where.h \
	importers/grid/xlsx.c importers/grid/xlsx.h \
	importers/guess/align.c importers/guess/align.h \
	importers/guess/bug_times.c importers/guess/bug_times.h \
	importers/guess/columns.c importers/guess/columns.h \
	importers/guess/compound.c importers/guess/compound.h \
	importers/guess/conventions.c \
	importers/guess/copies.c importers/guess/copies.h \
	importers/guess/curve_files.c importers/guess/curve_files.h \
	importers/guess/dimensions.c importers/guess/dimensions.h \
	importers/guess/entries.c importers/guess/entries.h \
	importers/guess/entry.h \
	importers/guess/evidence.c importers/guess/evidence.h \
	importers/guess/experiments.c importers/guess/experiments.h \
	importers/guess/fellows.c importers/guess/fellows.h \
	importers/guess/file_levels.c importers/guess/file_levels.h \
	importers/guess/groups.c importers/guess/groups.h \
	importers/guess/header.c importers/guess/header.h \
	importers/guess/homes.c importers/guess/homes.h \
	importers/guess/keys.c importers/guess/keys.h \
	importers/guess/labels.c importers/guess/labels.h \
	importers/guess/mapping.c importers/guess/mapping.h \
	importers/guess/meaning.c importers/guess/meaning.h \
	importers/guess/name_column.h \
	importers/guess/name_traits.c importers/guess/name_traits.h \
	importers/guess/names.c importers/guess/names.h \
	importers/guess/outputs.c importers/guess/outputs.h \
	importers/guess/proposal.c importers/guess/proposal.h \
	importers/guess/propose.c importers/guess/propose.h \
	importers/guess/results.c importers/guess/results.h \
	importers/guess/score.c importers/guess/score.h \
	importers/guess/selector.c importers/guess/selector.h \
	importers/guess/sift.c importers/guess/sift.h \
	importers/guess/solver.c importers/guess/solver.h \
	importers/guess/statements.c importers/guess/statements.h \
	importers/guess/summaries.c importers/guess/summaries.h \
	importers/guess/weights.c importers/guess/weights.h \
	importers/guess/wide.c importers/guess/wide.h \
	importers/guess/words.c importers/guess/words.h \
	importers/guess/wrappers.c \
	importers/history.c importers/history.h \
	importers/import.c importers/import.h \
	importers/intake/archive_walk.c importers/intake/archive_walk.h \
	importers/intake/batch.c importers/intake/batch.h \
	importers/intake/bids.c importers/intake/bids.h \
	importers/intake/crawl.c importers/intake/crawl.h \
	importers/intake/delimited.c \
	importers/intake/feed_place.h \
	importers/intake/file_reader.c importers/intake/file_reader.h \
	importers/intake/inventory.c importers/intake/inventory.h \
	importers/intake/json.c \
	importers/intake/labelled_log.c \
	importers/intake/pack_options.c importers/intake/pack_options.h \
	importers/intake/parallel_scan.c importers/intake/parallel_scan.h \
	importers/intake/pattern_log.c \
	importers/intake/tables.c importers/intake/tables.h \
	importers/intake/workbook.c \
	importers/reading/pattern.c importers/reading/pattern.h \
	importers/reading/reading.c importers/reading/reading.h \
	importers/reading/row_numbers.c importers/reading/row_numbers.h \
	importers/reading/table_apply.c importers/reading/table_apply.h \
	importers/reading/table_reading.c importers/reading/table_reading.h \
	importers/source/checksum.c \
	importers/source/decode.c \
	importers/source/demo.c importers/source/demo.h \
	importers/source/file_names.c importers/source/file_names.h \
	importers/source/gzip.c \
	importers/source/libarchive_glue.c importers/source/libarchive_glue.h \
	importers/source/lines.c \
	importers/source/locks.c importers/source/locks.h \
	importers/source/prefetch.c \
	importers/source/regex.c importers/source/regex.h \
	importers/source/stream.c importers/source/stream.h \
	importers/source/threads.c importers/source/threads.h \
	importers/source/zstd.c \
	importers/study_read.c importers/study_read.h

libexporters_a_SOURCES = \
	exporters/atomic_file.c exporters/atomic_file.h \
	exporters/canvas.c exporters/canvas.h \
	exporters/document/document.c exporters/document/document.h \
	exporters/document/html.c \
	exporters/document/html_figure.c exporters/document/html_figure.h \
	exporters/document/latex.c \
	exporters/document/markdown.c \
	exporters/document/works.c exporters/document/works.h \
	exporters/figure/cairo.c \
	exporters/figure/cell_plot.c exporters/figure/cell_plot.h \
	exporters/figure/csv.c \
	exporters/figure/figure_format.c exporters/figure/figure_format.h \
	exporters/figure/float.c \
	exporters/figure/grid.c exporters/figure/grid.h \
	exporters/figure/painter.c exporters/figure/painter.h \
	exporters/figure/pgf.c \
	exporters/figure/strokes.c exporters/figure/strokes.h \
	exporters/figure/svg.c \
	exporters/figure/text.c \
	exporters/manifest_write.c exporters/manifest_write.h \
	exporters/markup/html_page.c exporters/markup/html_page.h \
	exporters/markup/json_text.c exporters/markup/json_text.h \
	exporters/markup/latex_text.c exporters/markup/latex_text.h \
	exporters/markup/markdown_text.c exporters/markup/markdown_text.h \
	exporters/markup/paper.c exporters/markup/paper.h \
	exporters/markup/safe_name.c exporters/markup/safe_name.h \
	exporters/markup/standalone.c exporters/markup/standalone.h \
	exporters/markup/xml_text.c exporters/markup/xml_text.h \
	exporters/pack.c exporters/pack.h \
	exporters/report/answer.c exporters/report/answer.h \
	exporters/report/draft.c exporters/report/draft.h \
	exporters/report/folder.c exporters/report/folder.h \
	exporters/report/macros.c exporters/report/macros.h \
	exporters/report/methods.c exporters/report/methods.h \
	exporters/report/outline.c exporters/report/outline.h \
	exporters/report/parts.c exporters/report/parts.h \
	exporters/report/report.c exporters/report/report.h \
	exporters/report/request.h \
	exporters/report/targets.c exporters/report/targets.h \
	exporters/study_write.c exporters/study_write.h \
	exporters/table/cell_table.c exporters/table/cell_table.h \
	exporters/table/csv.c exporters/table/csv.h \
	exporters/table/gate_comment.c exporters/table/gate_comment.h \
	exporters/table/html.c exporters/table/html.h \
	exporters/table/html_layout.c exporters/table/html_layout.h \
	exporters/table/json.c \
	exporters/table/junit.c \
	exporters/table/latex.c exporters/table/latex.h \
	exporters/table/latex_layout.c exporters/table/latex_layout.h \
	exporters/table/latex_notes.c exporters/table/latex_notes.h \
	exporters/table/latex_plan.c exporters/table/latex_plan.h \
	exporters/table/markdown.c \
	exporters/table/table_format.c exporters/table/table_format.h \
	exporters/table/text.c \
	exporters/table/text_fit.c exporters/table/text_fit.h

libthemes_a_SOURCES = \
	themes/glyphs.c themes/glyphs.h \
	themes/palette.c themes/palette.h \
	themes/theme.c themes/theme.h

libworkspace_a_SOURCES = \
	workspace/disguise/disguise.c workspace/disguise/disguise.h \
	workspace/disguise/excerpt.c workspace/disguise/excerpt.h \
	workspace/disguise/excerpt_tables.c \
	workspace/listing.c workspace/listing.h \
	workspace/looks.c workspace/looks.h \
	workspace/order.c workspace/order.h \
	workspace/order_output.c workspace/order_output.h \
	workspace/remedies.c workspace/remedies.h \
	workspace/row_filter.c workspace/row_filter.h \
	workspace/safe_output.c workspace/safe_output.h \
	workspace/say.c workspace/say.h \
	workspace/shareable.c workspace/shareable.h \
	workspace/snapshot.c workspace/snapshot.h \
	workspace/store.c workspace/store.h \
	workspace/worker.c workspace/worker.h

librunner_a_SOURCES = \
	runner/executors/backlog.c runner/executors/backlog.h \
	runner/executors/executor.c runner/executors/executor.h \
	runner/executors/local.c \
	runner/executors/slurm.c \
	runner/files/fingerprint.c runner/files/fingerprint.h \
	runner/files/tree.c runner/files/tree.h \
	runner/launch/looks.c runner/launch/looks.h \
	runner/launch/prepare.c runner/launch/prepare.h \
	runner/launch/work.c runner/launch/work.h \
	runner/plan/amend.c runner/plan/amend.h \
	runner/plan/examples.c runner/plan/examples.h \
	runner/plan/plan_check.c runner/plan/plan_check.h \
	runner/plan/plan_lines.c runner/plan/plan_lines.h \
	runner/plan/plan_read.c runner/plan/plan_read.h \
	runner/plan/vary.c runner/plan/vary.h \
	runner/process/container.c runner/process/container.h \
	runner/process/keeper.c runner/process/keeper.h \
	runner/process/memory_use.c runner/process/memory_use.h \
	runner/process/port.c runner/process/port.h \
	runner/process/process.c runner/process/process.h \
	runner/process/scratch.c runner/process/scratch.h \
	runner/process/strays.c runner/process/strays.h \
	runner/record/ledger.c runner/record/ledger.h \
	runner/record/machine.c runner/record/machine.h \
	runner/record/runner.c runner/record/runner.h \
	runner/replay/binary.c runner/replay/binary.h \
	runner/replay/catalog.c runner/replay/catalog.h \
	runner/replay/corpora.c runner/replay/corpora.h \
	runner/replay/coverage_text.c runner/replay/coverage_text.h \
	runner/replay/crash_rows.c runner/replay/crash_rows.h \
	runner/replay/digest.c runner/replay/digest.h \
	runner/replay/finds.c runner/replay/finds.h \
	runner/replay/journal.c runner/replay/journal.h \
	runner/replay/llvm_tools.c runner/replay/llvm_tools.h \
	runner/replay/measured_files.c runner/replay/measured_files.h \
	runner/replay/measurement.c runner/replay/measurement.h \
	runner/replay/profile.c runner/replay/profile.h \
	runner/replay/profiler.c runner/replay/profiler.h \
	runner/replay/queue.c runner/replay/queue.h \
	runner/replay/replay.c runner/replay/replay.h \
	runner/replay/reproduce.c runner/replay/reproduce.h \
	runner/replay/saved_crashes.c runner/replay/saved_crashes.h \
	runner/replay/showmap.c runner/replay/showmap.h \
	runner/replay/source_replay.c runner/replay/source_replay.h \
	runner/replay/triage.c runner/replay/triage.h \
	runner/trial/attend.c runner/trial/attend.h \
	runner/trial/fuzzing.c runner/trial/fuzzing.h \
	runner/trial/invocation.c runner/trial/invocation.h \
	runner/trial/named_files.c runner/trial/named_files.h \
	runner/trial/own_files.c runner/trial/own_files.h \
	runner/trial/program.c runner/trial/program.h \
	runner/trial/results.c runner/trial/results.h \
	runner/trial/trial_log.c runner/trial/trial_log.h \
	runner/trial/watch.c runner/trial/watch.h

libtui_a_SOURCES = \
	tui/command_line.c tui/command_line.h \
	tui/dialogs/dialog.c tui/dialogs/dialog.h \
	tui/dialogs/dialogs.h \
	tui/dialogs/export.c tui/dialogs/export.h \
	tui/dialogs/farewell.c \
	tui/dialogs/help.c \
	tui/dialogs/picker.c tui/dialogs/picker.h \
	tui/dialogs/prompt.c tui/dialogs/prompt.h \
	tui/dialogs/readings.c \
	tui/dialogs/resume.c \
	tui/dialogs/settings.c \
	tui/dispatch.c tui/dispatch.h \
	tui/early_keys.c tui/early_keys.h \
	tui/news.c tui/news.h \
	tui/requests/adjust.c tui/requests/adjust.h \
	tui/requests/appearance.c tui/requests/appearance.h \
	tui/requests/choose.c tui/requests/choose.h \
	tui/requests/decide.c tui/requests/decide.h \
	tui/requests/export.c tui/requests/export.h \
	tui/requests/navigate.c tui/requests/navigate.h \
	tui/requests/reading.c tui/requests/reading.h \
	tui/requests/search.c tui/requests/search.h \
	tui/requests/sides.c tui/requests/sides.h \
	tui/requests/triage.c tui/requests/triage.h \
	tui/screen.c tui/screen.h \
	tui/state/companion.h \
	tui/state/errand.h \
	tui/state/pages.c tui/state/pages.h \
	tui/state/request.c tui/state/request.h \
	tui/state/rows.c tui/state/rows.h \
	tui/state/scene.c tui/state/scene.h \
	tui/state/screen_table.c tui/state/screen_table.h \
	tui/state/setup.h \
	tui/state/shelf.c tui/state/shelf.h \
	tui/state/state.c tui/state/state.h \
	tui/state/view.h \
	tui/terminal/display.c tui/terminal/display.h \
	tui/terminal/input.c tui/terminal/input.h \
	tui/terminal/terminal.c tui/terminal/terminal.h \
	tui/terminal/terminfo.c tui/terminal/terminfo.h \
	tui/views/bugs.c \
	tui/views/checks.c \
	tui/views/code.c \
	tui/views/live.c \
	tui/views/overview.c \
	tui/views/tables.c \
	tui/views/target.c \
	tui/views/trend.c \
	tui/views/trial.c \
	tui/views/trials.c \
	tui/views/views.c tui/views/views.h \
	tui/widgets/curves.c tui/widgets/curves.h \
	tui/widgets/grid.c tui/widgets/grid.h \
	tui/widgets/line_edit.c tui/widgets/line_edit.h \
	tui/widgets/list.c tui/widgets/list.h \
	tui/widgets/list_and_plot.c tui/widgets/list_and_plot.h \
	tui/widgets/panes.c tui/widgets/panes.h \
	tui/widgets/plots.c tui/widgets/plots.h \
	tui/widgets/table_page.c tui/widgets/table_page.h \
	tui/workbench.c tui/workbench.h

fuzzstat_SOURCES = \
	cli/bundle.c \
	cli/command_specs.c \
	cli/commands.h \
	cli/crashes.c \
	cli/dataset.c cli/dataset.h \
	cli/detach.c cli/detach.h \
	cli/forecast.c cli/forecast.h \
	cli/help.c \
	cli/help_page.c cli/help_page.h \
	cli/judge.c cli/judge.h \
	cli/list_file.c cli/list_file.h \
	cli/main.c \
	cli/measure.c \
	cli/open.c \
	cli/options.c cli/options.h \
	cli/out_of_memory.c cli/out_of_memory.h \
	cli/outputs.c cli/outputs.h \
	cli/pack.c \
	cli/planned_replay.c cli/planned_replay.h \
	cli/plot.c \
	cli/replay_command.c cli/replay_command.h \
	cli/report.c \
	cli/run.c \
	cli/table.c \
	cli/ticker.c cli/ticker.h \
	cli/usage.c cli/usage.h
