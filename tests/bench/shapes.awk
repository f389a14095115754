# Writes one synthetic input for the benchmark: awk -v shape=NAME -v size=N [-v folder=DIR] -f shapes.awk
# The size is the number of trials a side on each of 4 targets, unless the shape says otherwise.

function edges(config, target, time) {
	return int((5000 + 1000 * target + 40 * config + luck) * log(time + 2) / log(86402))
}

function fuzzbench(    trial, time, row) {
	print ",git_hash,experiment_filestore,experiment,fuzzer,benchmark,time_started,time_ended,trial_id,time,edges_covered,fuzzer_stats,crash_key,bugs_covered"
	for (trial = 0; trial < 240 * size; trial++) {
		luck = 400 * rand()
		for (time = 900; time <= 92 * 900; time += 900)
			printf "%d,cfbeee00f22d790a9e1cfe9b47a0ab52062f42c8,/data,e,fuzzer%d,benchmark%d,2026-01-01 00:00:00,2026-01-02 00:00:00,%d,%d,%d,,,0\n",
				row++, trial % 12, int(trial / 12) % 20, trial, time, edges(trial % 12, 0, time)
	}
}

function libfuzzer(config, target, trial,    file, line, runs) {
	file = folder "/" configs[config] "-target" target "-" trial ".log"
	print "INFO: Seed: " int(1e9 * rand()) > file
	print "INFO: Loaded 1 modules   (" 50000 + 9000 * target " inline 8-bit counters): 50000 [0x1, 0x2), " > file
	for (line = 1; line <= 6000; line++) {
		runs += line + int(line * rand())
		printf "#%d\t%s cov: %d ft: %d corp: %d/%dKb lim: 4096 exec/s: %d rss: 412Mb L: %d/4096 MS: 2 ChangeBit-CopyPart-\n",
			runs, line % 3 ? "NEW   " : "REDUCE", edges(config, target, line), 9000 + 2 * line, 1 + line * 2 / 3, line, 7500, 4096 * rand() > file
	}
	printf "Done %d runs in 3600 second(s)\n", runs > file
	close(file)
}

function labelled_log(config, target, trial,    file, time) {
	file = folder "/" configs[config] "-target" target "-" trial ".log"
	for (time = 0; time <= 86400; time += 900)
		printf "[t=%d] [edges=%d] [execs=%d] [corpus=%d]\n", time, edges(config, target, time), time * (900 + luck), 9 + time / 90 > file
	close(file)
}

function curve(format, config, target, trial,    time) {
	for (time = 0; time <= 86400; time += 900)
		printf format, configs[config], target, trial, time, edges(config, target, time)
}

function nested_json(config, target, trial,    time, times, values) {
	for (time = 0; time <= 86400; time += 900) {
		times = times (time ? "," : "") time
		values = values (time ? "," : "") edges(config, target, time)
	}
	printf "%s", (trial > 1 ? "," : target ? "],\"target" target "\":[" : (config ? "]}," : "{") "\"" configs[config] "\":{\"target0\":[")
	printf "{\"time\":[%s],\"edges\":[%s]}\n", times, values
}

# Bitmaps over 64 lines and 64 branches, as `measure` writes them.
function source_coverage(config, target, trial,    input) {
	printf "trial\t%s\ttarget\t%d\n", configs[config], target * size + trial
	for (input = 0; input < 32; input++)
		printf "input\t%d\tid:%d\nenters\t%d\t1\n", input * 100, input, input
	printf "hit-lines\t%08x%08x\nhit-branches\t%08x%08x\n", 2 ^ 31 * rand(), 2 ^ 31 * rand(), 2 ^ 31 * rand(), 2 ^ 31 * rand()
	printf "totals\t0\t1\t2\t1\ntotals\t3600\t%d\t%d\t32\nend-trial\n", 30 + luck / 20, 30 + luck / 20
}

function one_trial(config, target, trial) {
	luck = 400 * rand()
	if (shape == "libfuzzer")
		libfuzzer(config, target, trial)
	else if (shape == "labelled")
		labelled_log(config, target, trial)
	else if (shape == "long")
		curve("%s,target%d,%d,%d,%d\n", config, target, trial)
	else if (shape == "lines")
		curve("{\"fuzzer\":\"%s\",\"target\":\"target%d\",\"trial\":%d,\"time\":%d,\"edges\":%d}\n", config, target, trial)
	else if (shape == "nested")
		nested_json(config, target, trial)
	else if (shape == "coverage")
		source_coverage(config, target, trial)
}

# Curves side by side under three rows of names.
function columns(    column, time, lucks) {
	for (time = -3; time <= 96; time++) {
		printf "%s", (time < -1 ? "" : time < 0 ? "time" : time * 900)
		for (column = 0; column < 8 * size; column++) {
			luck = lucks[column] = time < 0 ? 400 * rand() : lucks[column]
			printf ",%s", (time == -3 ? "target" int(column / size / 2) : time == -2 ? configs[int(column / size) % 2] : \
				time == -1 ? "run" column % size + 1 : edges(int(column / size) % 2, int(column / size / 2), time * 900))
		}
		print ""
	}
}

# Final values of 10 runs a side; the size is the number of targets.
function wide(    target, column) {
	print ",baseline,,,,,,,,,,variant,,,,,,,,,"
	for (target = -1; target < size; target++) {
		printf "%s", (target < 0 ? "" : "target" target)
		for (column = 0; column < 20; column++) {
			luck = 400 * rand()
			printf ",%s", (target < 0 ? "run" column % 10 + 1 : edges(column >= 10, target, 86400))
		}
		print ""
	}
}

# 10 trials a side on one target; the size is the number of bugs.
function bugs(    trial, bug) {
	print (shape == "bugs" ? "config,target,trial,bug,time" : "config,target,trial,bug,time,outcome,crashes,end_s,depth,kind,stack,input,size,base64")
	for (trial = 0; trial < 20; trial++)
		for (bug = 0; bug < size; bug++)
			if (rand() < 0.7)
				printf "%s,target,%d,overflow:f%d,%d%s\n", configs[trial % 2], trial, bug, 86400 * rand(),
					shape == "bugs" ? "" : ",found,1,86400,1,overflow,f" bug " at a.c:3;main at a.c:9,crashes/a,3,Ni8w"
}

# The size is the number of seeds that both configs ran.
function paired(    trial) {
	print "config,trial,seed,edges"
	for (trial = 0; trial < 2 * size; trial++)
		printf "%s,%d,%d,%d\n", configs[trial % 2], trial, 1000 + int(trial / 2), 5000 + 2000 * rand()
}

# The size is the number of versions, on 20 targets. A loss lasts, and a dip passes.
function history(    version, cell) {
	print "config,target,trial,edges"
	for (version = 0; version < size; version++)
		for (cell = 0; cell < 60; cell++) {
			luck = 400 * rand() - 150 * (version >= 0.3 * size) - 400 * (version >= 0.6 * size && version < 0.63 * size)
			printf "v%d,target%d,%d,%d\n", version, cell / 3, cell % 3, edges(0, int(cell / 3), 86400)
		}
}

function all_trials(    config, target, trial, i) {
	if (shape == "long")
		print "config,target,trial,time,edges"
	if (shape == "coverage") {
		print "fuzzstat coverage 1\nbranches\t64\nfile\t/src/a.c\t2000"
		for (i = 0; i < 32; i++)
			printf "function\t%d\t%d\t2\tf%d\n", 2 * i + 1, 2 * i + 2, i
		for (i = 0; i < 64; i++)
			printf "%s\t%d%s", i ? "" : "lines", i + 1, i < 63 ? "" : "\n"
	}
	for (config = 0; config < 2; config++)
		for (target = 0; target < 4; target++)
			for (trial = 1; trial <= size; trial++)
				one_trial(config, target, trial)
	printf "%s", (shape == "nested" ? "]}}\n" : shape == "coverage" ? "end\n" : "")
}

BEGIN {
	srand(1)
	configs[0] = "baseline"
	configs[1] = "variant"
	if (shape == "fuzzbench")
		fuzzbench()
	else if (shape == "columns")
		columns()
	else if (shape == "wide")
		wide()
	else if (shape == "bugs" || shape == "crashes")
		bugs()
	else if (shape == "paired")
		paired()
	else if (shape == "history")
		history()
	else
		all_trials()
}
