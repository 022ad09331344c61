/* SPDX-License-Identifier: MIT */
/* Turns the flags of gcc and hipcc into those of the compiler at hand. */
#include "cc/flags.h"

#include "common/cli.h"

#include <string.h>

#define AMD_ONLY                                                                                               \
    "--offload-arch=gfx* --offload-arch=native --amdgpu-target=* --rocm-* --hip-* -fgpu-* -fno-gpu-* -fhip-* " \
    "-fno-hip-* -m*unsafe-fp-atomics -m*cumode -m*wavefrontsize64 -mcode-object-version=* -mllvm -Xarch_* "    \
    "-Xoffload-linker -lamdhip64"
#define NVIDIA_ONLY                                                                                                    \
    "--offload-arch=sm_* -arch -arch=* -code -code=* -gencode -gencode=* --gpu-architecture=* -ccbin -ccbin=* -rdc=* " \
    "-Xptxas* -Xcudafe* -Xcompiler* --ptxas-options=* -maxrregcount* --maxrregcount=* -G -lineinfo *-use_fast_math "   \
    "*-expt-* *-extended-lambda -lcudart -lcuda"
/* Of HCC, the compiler of early HIP. */
#define OBSOLETE "-hc -std=c++amp -lhip_hcc"

/* The rest of these are for the host's compiler, to which nvcc must be told to pass them. */
#define NVCC_KNOWS "-[IDULl]* -include -isystem -O[0-3] -g -[cEMwv] -M[MDPFT] -MMD -shared -std=* -X* --*"

static bool is_c_standard(const char *word)
{
    return matches(word, "-std=* --std=*") && !strstr(word, "++");
}

/* Old Makefiles ask for C++11, and the launch macros need C++14. */
static const char *standard_for(enum compiler compiler, const char *word)
{
    const char *year = strstr(word, "++") + 2;
    bool gnu = strstr(word, "gnu") && compiler != NVCC;

    year = matches(year, "98 03 0x 11 1y") ? "14" : matches(year, "1z") ? "17" : matches(year, "2a") ? "20" : year;
    return text("-std=%s++%s", gnu ? "gnu" : "c", year);
}

static bool is_foreign(enum compiler compiler, const char *word)
{
    if (matches(word, "-std=* --std=*") && is_c_standard(word) != (compiler == HOST_C))
        return true;
    return matches(word, OBSOLETE) || (compiler != HIPCC && matches(word, AMD_ONLY)) ||
           (compiler != NVCC && matches(word, NVIDIA_ONLY));
}

/* nvcc splits what it passes on at commas. */
static const char *escape_commas(const char *word)
{
    char *escaped = keep(2 * strlen(word) + 1), *next = escaped;

    for (; *word; *next++ = *word++)
        if (*word == ',')
            *next++ = '\\';
    return escaped;
}

/* False for a flag that nvcc takes as it is. */
static bool add_for_nvcc(struct words *command, const struct item *flag)
{
    const char *word = flag->word;

    if (matches(word, "--offload-arch=sm_*")) {
        const char *number = strchr(word, '_') + 1;

        ADD(command, "-gencode", text("arch=compute_%s,code=[sm_%s,compute_%s]", number, number, number));
    } else if (matches(word, "--offload-arch=*")) {
        die_usage("%s names no GPU; write one as gfx90a or sm_90", word);
    } else if (matches(word, "-Wl,*")) {
        ADD(command, "-Xlinker", word + strlen("-Wl,"));
    } else if (matches(word, "-O -O[sgz] -Ofast")) {
        ADD(command, "-O2");
    } else if (matches(word, "-pedantic -Wpedantic")) {
        /* Left out: the host's compiler would object to every line mark that nvcc writes. */
    } else if (!matches(word, NVCC_KNOWS) && !matches(word, NVIDIA_ONLY)) {
        ADD(command, "-Xcompiler", escape_commas(word));
        if (flag->value)
            ADD(command, "-Xcompiler", escape_commas(flag->value));
    } else {
        return false;
    }
    return true;
}

void add_flag(struct words *command, enum compiler compiler, const struct item *flag)
{
    if (compiler == NVCC && matches(flag->word, "-fgpu-rdc"))
        ADD(command, "-rdc=true");
    if (is_foreign(compiler, flag->word))
        return;
    if (matches(flag->word, "-std=*++* --std=*++*"))
        ADD(command, standard_for(compiler, flag->word));
    else if (compiler != NVCC || !add_for_nvcc(command, flag))
        ADD(command, flag->word, flag->value);
}
