/* Each decompressor also reads streams set end to end, as `cat a.gz b.gz` and pbzip2 make them. */
#include "io/codecs.h"

#include <bzlib.h>
#include <errno.h>
#include <iconv.h>
#include <lzma.h>
#include <stdint.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "core/library.h"

static void advance(perron_flow *flow, size_t in_left, size_t out_left) {
    *flow = (perron_flow){flow->in + (flow->in_left - in_left),
                          flow->out + (flow->out_left - out_left), in_left, out_left};
}

/* Tapes and xz pad the end of a stream with zeros. */
static bool only_padding(perron_flow *flow) {
    while (flow->in_left && *flow->in == 0) {
        advance(flow, flow->in_left - 1, flow->out_left);
    }
    return flow->in_left == 0;
}

#define ZLIB_FUNCTIONS(X) X(inflateInit2_) X(inflate) X(inflateReset) X(inflateEnd)
PERRON_LIBRARY(zlib, ZLIB, ZLIB_FUNCTIONS)

typedef struct gzip_state {
    zlib_api api;
    z_stream stream;
    bool whole;
} gzip_state;

static perron_status gzip_start(void *state, const char *name, perron_error *error) {
    (void)name;
    gzip_state *gzip = state;
    const int gzip_or_zlib = 32 + MAX_WBITS;
    perron_status status = zlib_load(&gzip->api, error);
    if (!status && gzip->api.inflateInit2(&gzip->stream, gzip_or_zlib) != Z_OK) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    return status;
}

static perron_step gzip_step(void *state, perron_flow *flow) {
    gzip_state *gzip = state;
    z_stream *stream = &gzip->stream;
    if (gzip->whole) {
        if (only_padding(flow)) {
            return PERRON_STEP_WHOLE;
        }
        gzip->api.inflateReset(stream);
    }
    stream->next_in = (Bytef *)flow->in;
    stream->avail_in = (uInt)flow->in_left;
    stream->next_out = (Bytef *)flow->out;
    stream->avail_out = (uInt)flow->out_left;
    int code = gzip->api.inflate(stream, Z_NO_FLUSH);
    advance(flow, stream->avail_in, stream->avail_out);
    gzip->whole = code == Z_STREAM_END;
    if (gzip->whole || code == Z_OK || code == Z_BUF_ERROR) {
        return gzip->whole ? PERRON_STEP_WHOLE : PERRON_STEP_PARTIAL;
    }
    return code == Z_MEM_ERROR ? PERRON_STEP_NO_MEMORY : PERRON_STEP_CORRUPT;
}

static void gzip_stop(void *state) {
    gzip_state *gzip = state;
    gzip->api.inflateEnd(&gzip->stream);
}

const perron_codec perron_inflater = {"gzip", sizeof(gzip_state), gzip_start, gzip_step, gzip_stop};

#define BZIP2_FUNCTIONS(X) X(BZ2_bzDecompressInit) X(BZ2_bzDecompress) X(BZ2_bzDecompressEnd)
PERRON_LIBRARY(bzip2, BZIP2, BZIP2_FUNCTIONS)

typedef struct bzip2_state {
    bzip2_api api;
    bz_stream stream;
    bool open;
} bzip2_state;

static perron_status bzip2_start(void *state, const char *name, perron_error *error) {
    (void)name;
    return bzip2_load(&((bzip2_state *)state)->api, error);
}

static void bzip2_stop(void *state) {
    bzip2_state *bzip2 = state;
    if (bzip2->open) {
        bzip2->api.BZ2_bzDecompressEnd(&bzip2->stream);
        bzip2->open = false;
    }
}

static perron_step bzip2_step(void *state, perron_flow *flow) {
    bzip2_state *bzip2 = state;
    bz_stream *stream = &bzip2->stream;
    if (!bzip2->open && only_padding(flow)) {
        return PERRON_STEP_WHOLE;
    }
    if (!bzip2->open && bzip2->api.BZ2_bzDecompressInit(stream, 0, 0) != BZ_OK) {
        return PERRON_STEP_NO_MEMORY;
    }
    bzip2->open = true;
    stream->next_in = flow->in;
    stream->avail_in = (unsigned)flow->in_left;
    stream->next_out = flow->out;
    stream->avail_out = (unsigned)flow->out_left;
    int code = bzip2->api.BZ2_bzDecompress(stream);
    advance(flow, stream->avail_in, stream->avail_out);
    if (code == BZ_STREAM_END) {
        bzip2_stop(bzip2);
        return PERRON_STEP_WHOLE;
    }
    if (code == BZ_OK) {
        return PERRON_STEP_PARTIAL;
    }
    return code == BZ_MEM_ERROR ? PERRON_STEP_NO_MEMORY : PERRON_STEP_CORRUPT;
}

#define LZMA_FUNCTIONS(X) X(lzma_stream_decoder) X(lzma_code) X(lzma_end)
PERRON_LIBRARY(xz, LZMA, LZMA_FUNCTIONS)

typedef struct xz_state {
    xz_api api;
    lzma_stream stream;
    bool open;
} xz_state;

static perron_status xz_start(void *state, const char *name, perron_error *error) {
    (void)name;
    return xz_load(&((xz_state *)state)->api, error);
}

static perron_step xz_step(void *state, perron_flow *flow) {
    xz_state *xz = state;
    lzma_stream *stream = &xz->stream;
    if (!xz->open && only_padding(flow)) {
        return PERRON_STEP_WHOLE;
    }
    if (!xz->open && xz->api.lzma_stream_decoder(stream, UINT64_MAX, 0) != LZMA_OK) {
        return PERRON_STEP_NO_MEMORY;
    }
    stream->next_in = (const uint8_t *)flow->in;
    stream->avail_in = flow->in_left;
    stream->next_out = (uint8_t *)flow->out;
    stream->avail_out = flow->out_left;
    lzma_ret code = xz->api.lzma_code(stream, LZMA_RUN);
    advance(flow, stream->avail_in, stream->avail_out);
    xz->open = code != LZMA_STREAM_END;
    if (!xz->open || code == LZMA_OK || code == LZMA_BUF_ERROR) {
        return xz->open ? PERRON_STEP_PARTIAL : PERRON_STEP_WHOLE;
    }
    return code == LZMA_MEM_ERROR ? PERRON_STEP_NO_MEMORY : PERRON_STEP_CORRUPT;
}

static void xz_stop(void *state) {
    xz_state *xz = state;
    xz->api.lzma_end(&xz->stream);
}

/* clang-format off */
#define ZSTD_FUNCTIONS(X) \
    X(ZSTD_createDStream) X(ZSTD_decompressStream) X(ZSTD_getErrorCode) X(ZSTD_freeDStream) \
    X(ZSTD_DCtx_setParameter) X(ZSTD_dParam_getBounds)
/* clang-format on */
PERRON_LIBRARY(zstd, ZSTD, ZSTD_FUNCTIONS)

typedef struct zstd_state {
    zstd_api api;
    ZSTD_DStream *stream;
    bool whole;
} zstd_state;

static perron_status zstd_start(void *state, const char *name, perron_error *error) {
    (void)name;
    zstd_state *zstd = state;
    perron_status status = zstd_load(&zstd->api, error);
    if (status) {
        return status;
    }
    zstd->stream = zstd->api.ZSTD_createDStream();
    if (!zstd->stream) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    int widest = zstd->api.ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound; /* --long */
    zstd->api.ZSTD_DCtx_setParameter(zstd->stream, ZSTD_d_windowLogMax, widest);
    return PERRON_OK;
}

static perron_step zstd_step(void *state, perron_flow *flow) {
    zstd_state *zstd = state;
    if (zstd->whole && only_padding(flow)) {
        return PERRON_STEP_WHOLE;
    }
    ZSTD_inBuffer in = {flow->in, flow->in_left, 0};
    ZSTD_outBuffer out = {flow->out, flow->out_left, 0};
    size_t result = zstd->api.ZSTD_decompressStream(zstd->stream, &out, &in);
    advance(flow, in.size - in.pos, out.size - out.pos);
    ZSTD_ErrorCode code = zstd->api.ZSTD_getErrorCode(result);
    zstd->whole = result == 0;
    if (code == ZSTD_error_no_error) {
        return zstd->whole ? PERRON_STEP_WHOLE : PERRON_STEP_PARTIAL;
    }
    return code == ZSTD_error_memory_allocation ? PERRON_STEP_NO_MEMORY : PERRON_STEP_CORRUPT;
}

static void zstd_stop(void *state) {
    zstd_state *zstd = state;
    zstd->api.ZSTD_freeDStream(zstd->stream);
}

static bool begins(const char *head, size_t length, const char *magic) {
    return length >= strlen(magic) && memcmp(head, magic, strlen(magic)) == 0;
}

const perron_codec *perron_decompressor(const char *head, size_t length) {
    static const perron_codec zstd = {"zstd", sizeof(zstd_state), zstd_start, zstd_step, zstd_stop};
    static const perron_codec xz = {"xz", sizeof(xz_state), xz_start, xz_step, xz_stop};
    static const perron_codec bzip2 = {"bzip2", sizeof(bzip2_state), bzip2_start, bzip2_step,
                                       bzip2_stop};
    if (begins(head, length, "\x1f\x8b")) {
        return &perron_inflater;
    }
    /* pzstd puts a skippable frame first. */
    if (begins(head, length, "\x28\xb5\x2f\xfd") || begins(head, length, "\x50\x2a\x4d\x18")) {
        return &zstd;
    }
    /* A label could begin with "BZh", so the first block's own mark is required too. */
    if (begins(head, length, "BZh") && length > 4 && begins(head + 4, length - 4, "1AY&SY")) {
        return &bzip2;
    }
    return begins(head, length, "\3757zXZ") ? &xz : NULL;
}

static perron_status decoder_start(void *state, const char *name, perron_error *error) {
    iconv_t *converter = state;
    *converter = iconv_open("UTF-8", name);
    if ((intptr_t)*converter != -1) {
        return PERRON_OK;
    }
    return errno == ENOMEM ? PERRON_OUT_OF_MEMORY(error)
                           : PERRON_FAIL(error, PERRON_BAD_INPUT,
                                         "unknown encoding '%s'; `iconv -l` lists them", name);
}

static perron_step decoder_step(void *state, perron_flow *flow) {
    /* A call with no input releases a letter that was held back in case an accent followed. */
    char **in = flow->in_left ? &flow->in : NULL;
    if (iconv(*(iconv_t *)state, in, &flow->in_left, &flow->out, &flow->out_left) != (size_t)-1) {
        return PERRON_STEP_WHOLE;
    }
    return errno == EILSEQ ? PERRON_STEP_CORRUPT : PERRON_STEP_PARTIAL;
}

static void decoder_stop(void *state) {
    iconv_close(*(iconv_t *)state);
}

const perron_codec perron_decoder = {"text", sizeof(iconv_t), decoder_start, decoder_step,
                                     decoder_stop};
