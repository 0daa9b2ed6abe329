#include "../../include/plainvalue.h"

/* Swift imports the macro as a String, which has no lasting address. */
static inline const char *pv_version_text(void) { return PLAINVALUE_VERSION; }
