package transcript

import (
	"bufio"
	"bytes"
	"io"
	"math"
	"os"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"
)

const (
	extension = ".jsonl"
	// Codex compresses the transcripts of idle conversations. Offsets count the bytes that come out.
	compressedExtension = extension + ".zst"
	// unknownEnd stands for the length of a compressed transcript, which is known only after reading all of it.
	unknownEnd = math.MaxInt64
)

// Decoders are reused, since each holds megabytes and a search opens the transcripts of every project.
var idleDecoders = sync.Pool{New: func() any {
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1)) // only a bad option fails
	return decoder
}}

func isCompressed(path string) bool { return strings.HasSuffix(path, compressedExtension) }

// eachLine yields the lines between two offsets, and returns where they end. A line is valid only until the next.
// One that is still being written is left for later, and so is whatever cannot be read.
func eachLine(path string, from, to int64, yield func(offset int64, line []byte) bool) int64 {
	file, err := os.Open(path)
	if err != nil {
		return from
	}
	defer file.Close()
	var content io.Reader = io.NewSectionReader(file, from, to-from)
	if isCompressed(path) {
		decoder := idleDecoders.Get().(*zstd.Decoder)
		defer idleDecoders.Put(decoder)
		if decoder.Reset(file) != nil {
			return from
		}
		_, _ = io.CopyN(io.Discard, decoder, from) // after a failure, the decoder gives nothing more
		content = io.LimitReader(decoder, to-from)
	}
	lines := bufio.NewScanner(content)
	lines.Buffer(make([]byte, min(to-from, 32<<10)), math.MaxInt)
	lines.Split(wholeLines)
	for wantsMore := true; wantsMore && lines.Scan(); from += int64(len(lines.Bytes())) {
		wantsMore = yield(from, lines.Bytes())
	}
	return from
}

// wholeLines splits after each line end, and after a last line that is complete without one.
func wholeLines(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexByte(data, '\n') + 1
	if end == 0 && atEOF && gjson.ValidBytes(data) {
		end = len(data)
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

// Compacted reports whether the transcript at path records a compaction after an offset, and returns the offset to give next time.
// With a negative offset it only finds the end.
func Compacted(path string, offset int64) (compacted bool, next int64) {
	info, err := os.Stat(path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return false, max(offset, 0)
	case offset < 0 || offset > info.Size():
		return offset > 0, info.Size()
	}
	next = eachLine(path, offset, info.Size(), func(_ int64, line []byte) bool {
		if bytes.Contains(line, []byte(`"compact`)) {
			_, compacts := parse(line)
			compacted = compacted || compacts
		}
		return true
	})
	return compacted, next
}
