/* SPDX-License-Identifier: MIT */
/* Telling what a module's bytes are, whether they are all there, and which devices they are for. */
#include "core/image.h"

#include "core/error.h"

#include <elf.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define BUNDLE_MAGIC "__CLANG_OFFLOAD_BUNDLE__"
#define AMD_TRIPLE "amdgcn-amd-amdhsa-"
#define TARGET_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789_:+-"

enum { MACHINE_CUDA = 190, MACHINE_AMDGPU = 224 };

/* The linker's name for this library's own ELF header. */
extern const Elf64_Ehdr __ehdr_start __attribute__((visibility("hidden"))); /* NOLINT(bugprone-reserved-identifier) */

const char *hl_image_name(const struct hl_image *image)
{
    return image->path ? image->path : "the module in memory";
}

const char *hl_format_name(enum hl_format format)
{
    static const char *const names[] = {
        [HL_FORMAT_SHARED_OBJECT] = "a shared object",
        [HL_FORMAT_CODE_OBJECT] = "a code object",
        [HL_FORMAT_BUNDLE] = "a bundle",
        [HL_FORMAT_COMPRESSED_BUNDLE] = "a compressed bundle",
        [HL_FORMAT_CUBIN] = "a cubin",
        [HL_FORMAT_FATBIN] = "a fatbin",
        [HL_FORMAT_PTX] = "PTX",
    };

    return names[format];
}

static bool fits(size_t size, uint64_t offset, uint64_t length)
{
    return offset <= size && length <= size - offset;
}

/* A little-endian number, or 0 if it is past the end. */
static uint64_t number_at(const struct hl_image *image, uint64_t offset, unsigned bytes)
{
    uint64_t number = 0;

    if (fits(image->size, offset, bytes))
        memcpy(&number, image->bytes + offset, bytes);
    return number;
}

static bool starts_with(const struct hl_image *image, const char *magic)
{
    return strncmp((const char *)image->bytes, magic, strlen(magic)) == 0;
}

static hiplaunch_status cut_short(const struct hl_image *image)
{
    return hl_fail(HIPLAUNCH_ERROR_NO_CODE, "%s is cut short or damaged: its %zu bytes lack parts that it refers to",
                   hl_image_name(image), image->size);
}

static void add_target(struct hl_image *image, const char *target)
{
    size_t used = strlen(image->targets);

    snprintf(image->targets + used, sizeof image->targets - used, "%s%s", used ? ", " : "", target);
}

static void add_nvidia_target(struct hl_image *image, const char *prefix, uint64_t number)
{
    char target[32];

    snprintf(target, sizeof target, "%s_%u", prefix, (unsigned)number);
    add_target(image, target);
}

/* Copies the target that follows the first `before` in some bytes. */
static void find_target(const unsigned char *bytes, size_t size, const char *before, char *target, size_t room)
{
    const unsigned char *at = memmem(bytes, size, before, strlen(before));
    size_t length = 0;

    if (at) {
        at += strlen(before);
        while (at < bytes + size && (*at == '-' || *at == ' ' || *at == '\t'))
            at++;
        for (; at < bytes + size && length + 1 < room && *at && strchr(TARGET_CHARACTERS, *at); at++)
            target[length++] = (char)*at;
    }
    target[length] = 0;
}

static bool is_whole_elf(const unsigned char *bytes, size_t size)
{
    Elf64_Ehdr header;

    if (size < sizeof header)
        return false;
    memcpy(&header, bytes, sizeof header);
    if (!fits(size, header.e_phoff, header.e_phnum * sizeof(Elf64_Phdr)) ||
        !fits(size, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr)))
        return false;
    for (unsigned i = 0; i < header.e_phnum; i++) {
        Elf64_Phdr segment;

        memcpy(&segment, bytes + header.e_phoff + i * sizeof segment, sizeof segment);
        if (segment.p_filesz && !fits(size, segment.p_offset, segment.p_filesz))
            return false;
    }
    for (unsigned i = 0; i < header.e_shnum; i++) {
        Elf64_Shdr section;

        memcpy(&section, bytes + header.e_shoff + i * sizeof section, sizeof section);
        /* The table comes last, so this finds a file that was given its full size and not written to the end. */
        if (i && i == header.e_shstrndx && section.sh_type != SHT_STRTAB)
            return false;
        /* Among NVIDIA's own section types are some that, like SHT_NOBITS, take no room in the file. */
        if (section.sh_type != SHT_NOBITS && section.sh_type < SHT_LOPROC &&
            !fits(size, section.sh_offset, section.sh_size))
            return false;
    }
    return true;
}

static hiplaunch_status identify_shared_object(struct hl_image *image, const Elf64_Ehdr *header)
{
    if (header->e_machine != __ehdr_start.e_machine)
        return hl_fail(HIPLAUNCH_ERROR_NO_CODE, "%s is for another processor: its ELF machine is %u, and the host's %u",
                       hl_image_name(image), header->e_machine, __ehdr_start.e_machine);
    if (header->e_type != ET_DYN)
        return hl_fail(HIPLAUNCH_ERROR_NO_CODE, "%s is %s, not a module; build it with -shared -fPIC",
                       hl_image_name(image), header->e_type == ET_REL ? "an object file" : "a program");
    image->format = HL_FORMAT_SHARED_OBJECT;
    image->backend = HIPLAUNCH_BACKEND_CPU;
    add_target(image, "the CPU");
    return HIPLAUNCH_OK;
}

static void list_objects(struct hl_image *image, enum hl_format format)
{
    struct hl_code_object object;

    image->format = format;
    image->backend = HIPLAUNCH_BACKEND_AMD;
    for (size_t cursor = 0; hl_image_next_object(image, &cursor, &object);)
        add_target(image, *object.target ? object.target : "an AMD GPU");
}

static hiplaunch_status identify_elf(struct hl_image *image)
{
    Elf64_Ehdr header;

    if (image->size > EI_DATA && (image->bytes[EI_CLASS] != ELFCLASS64 || image->bytes[EI_DATA] != ELFDATA2LSB))
        return hl_fail(HIPLAUNCH_ERROR_NO_CODE, "%s is not 64-bit little-endian ELF", hl_image_name(image));
    if (!is_whole_elf(image->bytes, image->size))
        return cut_short(image);
    memcpy(&header, image->bytes, sizeof header);
    if (header.e_machine == MACHINE_AMDGPU) {
        list_objects(image, HL_FORMAT_CODE_OBJECT);
        return HIPLAUNCH_OK;
    }
    if (header.e_machine != MACHINE_CUDA)
        return identify_shared_object(image, &header);
    image->format = HL_FORMAT_CUBIN;
    image->backend = HIPLAUNCH_BACKEND_NVIDIA;
    /* Version 8 of the cubin ABI moved the architecture up one byte. */
    add_nvidia_target(image, "sm", header.e_flags >> (header.e_ident[EI_ABIVERSION] >= 8 ? 8 : 0) & 0xff);
    return HIPLAUNCH_OK;
}

/* After a bundle's magic and count, each entry is three 64-bit numbers and then its name. */
enum { BUNDLE_COUNT_AT = sizeof BUNDLE_MAGIC - 1, BUNDLE_ENTRIES_AT = BUNDLE_COUNT_AT + 8, ENTRY_NUMBERS = 24 };

struct entry {
    uint64_t offset, size, name_at, name_size;
};

static struct entry entry_at(const struct hl_image *image, uint64_t at)
{
    return (struct entry){number_at(image, at, 8), number_at(image, at + 8, 8), at + ENTRY_NUMBERS,
                          number_at(image, at + 16, 8)};
}

static bool holds_elf(const struct hl_image *image, struct entry entry)
{
    return entry.size >= SELFMAG && memcmp(image->bytes + entry.offset, ELFMAG, SELFMAG) == 0;
}

static hiplaunch_status identify_bundle(struct hl_image *image)
{
    uint64_t count = number_at(image, BUNDLE_COUNT_AT, 8);
    uint64_t at = BUNDLE_ENTRIES_AT;

    if (image->size < at)
        return cut_short(image);
    for (; count; count--) {
        struct entry entry = entry_at(image, at);

        if (!fits(image->size, entry.name_at, entry.name_size) || !fits(image->size, entry.offset, entry.size) ||
            (holds_elf(image, entry) && !is_whole_elf(image->bytes + entry.offset, entry.size)))
            return cut_short(image);
        at = entry.name_at + entry.name_size;
    }
    image->entries_end = at;
    list_objects(image, HL_FORMAT_BUNDLE);
    if (!*image->targets)
        return hl_fail(HIPLAUNCH_ERROR_NO_CODE, "%s is a bundle with no AMD code object in it", hl_image_name(image));
    return HIPLAUNCH_OK;
}

bool hl_image_next_object(const struct hl_image *image, size_t *cursor, struct hl_code_object *object)
{
    if (image->format == HL_FORMAT_CODE_OBJECT && (*cursor)++ == 0) {
        *object = (struct hl_code_object){.bytes = image->bytes, .size = image->size};
        find_target(image->bytes, image->size, AMD_TRIPLE, object->target, sizeof object->target);
        return true;
    }
    for (uint64_t at = *cursor ? *cursor : BUNDLE_ENTRIES_AT; at < image->entries_end;) {
        struct entry entry = entry_at(image, at);

        at = entry.name_at + entry.name_size;
        if (!holds_elf(image, entry))
            continue;
        *object = (struct hl_code_object){.bytes = image->bytes + entry.offset, .size = entry.size};
        find_target(image->bytes + entry.name_at, entry.name_size, AMD_TRIPLE, object->target, sizeof object->target);
        *cursor = at;
        if (*object->target)
            return true;
    }
    return false;
}

static hiplaunch_status identify_compressed_bundle(struct hl_image *image)
{
    uint64_t version = number_at(image, 4, 2);

    /* The header gives the total size from version 2 on, and in 64 bits from version 3 on. */
    if (image->size < 32 || (version >= 2 && number_at(image, 8, version == 2 ? 4 : 8) > image->size))
        return cut_short(image);
    image->format = HL_FORMAT_COMPRESSED_BUNDLE;
    image->backend = HIPLAUNCH_BACKEND_AMD;
    add_target(image, "AMD GPUs");
    return HIPLAUNCH_OK;
}

static hiplaunch_status identify_fatbin(struct hl_image *image)
{
    enum { HEADER = 16, ENTRY_HEADER = 32, KIND_PTX = 1 };
    uint64_t at = number_at(image, 6, 2);
    uint64_t size = number_at(image, 8, 8);
    uint64_t end = at + size;

    if (at < HEADER || !fits(image->size, at, size))
        return cut_short(image);
    while (at < end) {
        uint64_t header = number_at(image, at + 4, 4);
        uint64_t payload = number_at(image, at + 8, 8);

        if (header < ENTRY_HEADER || !fits(end, at + header, payload))
            return cut_short(image);
        add_nvidia_target(image, number_at(image, at, 2) == KIND_PTX ? "compute" : "sm", number_at(image, at + 28, 4));
        at += header + payload;
    }
    if (!*image->targets)
        return hl_fail(HIPLAUNCH_ERROR_NO_CODE, "%s is a fatbin with no code in it", hl_image_name(image));
    image->format = HL_FORMAT_FATBIN;
    image->backend = HIPLAUNCH_BACKEND_NVIDIA;
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_image_identify(struct hl_image *image)
{
    const char *text = (const char *)image->bytes;

    if (!image->size)
        return hl_fail(HIPLAUNCH_ERROR_NO_CODE, "%s is empty", hl_image_name(image));
    if (starts_with(image, ELFMAG))
        return identify_elf(image);
    if (starts_with(image, BUNDLE_MAGIC))
        return identify_bundle(image);
    if (starts_with(image, "CCOB"))
        return identify_compressed_bundle(image);
    if (starts_with(image, "\x50\xed\x55\xba"))
        return identify_fatbin(image);
    if (!strstr(text, ".version") || !strstr(text, ".target"))
        return hl_fail(HIPLAUNCH_ERROR_NO_CODE,
                       "%s is not a module: neither a shared object, an AMD code object or bundle, nor a cubin, fatbin "
                       "or PTX",
                       hl_image_name(image));
    image->format = HL_FORMAT_PTX;
    image->backend = HIPLAUNCH_BACKEND_NVIDIA;
    find_target(image->bytes, image->size, ".target", image->targets, sizeof image->targets);
    if (!*image->targets)
        add_target(image, "an unnamed target");
    return HIPLAUNCH_OK;
}
