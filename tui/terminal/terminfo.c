#include "tui/terminal/terminfo.h"

#include "core/base/memory.h"

/* data/fallback.terminfo, compiled. */
static const char built_in[] =
    "b64:GgEwAA8ADwBpAccAZnV6enN0YXR8YSBwbGFpbiBBTlNJIHRlcm1pbmFsIHdpdGggMjU2IGNvbG91cnMAAAEAAAEAAAAAAAAA"
    "AAABAFAA__8YAP__________________________AAH_f___AAACAAQA__8VAB0AIQD_____JQA2ADgAPABDAP__RQBMAP__UAD_"
    "_________________1QAWQD__2IA________ZwD__2wA_____3EAdQD_______9-AP__________________________________"
    "________hAD_____________________________________________iAD_______-MAP_______5AA____________________"
    "____________________________________________lAD__________________________________________50AnwD_____"
    "____________________________________________________________________________________________________"
    "____________________________________________________________________________________________________"
    "____________________________________________________________________________________________________"
    "____________________________________________________________________________________________________"
    "_____________________________________6IA____________________________________________________________"
    "____________________________________________________________________________________________________"
    "__-rALkABwANABtbJWklcDElZDslcDIlZHIAG1tIG1sySgAbW0sAG1tKABtbJWklcDElZDslcDIlZEgACgAbW0gAG1s_MjVsAAgA"
    "G1s_MjVoABtbQwAbW0EAG1sxbQAbWz8xMDQ5aAAbWzJtABtbN20AG1s0bQAbW20AG1s_MTA0OWwAG1syNG0AG09CABtPRAAbT0MA"
    "G09BABtbJXAxJWRDAAoAG00AG1szOTs0OW0AG1szODs1OyVwMSVkbQAbWzQ4OzU7JXAxJWRtAA==";

const char *terminfo_candidate(int attempt)
{
	const char *own = getenv("TERM");
	const char *const types[] = {own && *own ? own : "vt100", "xterm-256color", "xterm", "fuzzstat"};
	if (attempt + 1 == COUNT_OF(types))
		setenv("TERMINFO", built_in, 1);
	return attempt < (int)COUNT_OF(types) ? types[attempt] : NULL;
}
