package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"ctxpan/engine"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/index/text"
)

func (f *searchFlags) readPins(ctx context.Context, e *engine.Engine, excludes []string) (pins []selection.Pin, err error) {
	written := selection.Without(f.pins, "-")
	if len(written) < len(f.pins) {
		list, err := readPinList(e)
		if err != nil {
			return nil, err
		}
		written = append(written, list...)
	}
	if f.session.linkedFile != "" {
		written = append(written, f.session.linkedFile)
	}
	places, notes, err := e.ReadPins(ctx, written, excludes)
	for _, note := range notes {
		say(note)
	}
	for _, place := range places {
		pins = append(pins, selection.Pinned(place))
	}
	return pins, err
}

// readPinList reads from stdin a list of lines, or one whose entries are separated by NULs.
func readPinList(e *engine.Engine) (entries []string, err error) {
	data, err := readStdinBytes("pins")
	if err != nil {
		return nil, err
	}
	list, separator := string(data), "\n"
	switch hasNUL := utf8.Valid(data) && bytes.Contains(data, []byte{0}); {
	case hasNUL && strings.HasSuffix(list, "\n") && !strings.HasSuffix(list, "\x00\n"): // grep -nZ ends each path with one
		list = strings.ReplaceAll(list, "\x00", ":")
	case hasNUL:
		separator = "\x00"
	default:
		list, err = decodeStdin("pins", data)
	}
	for entry := range strings.SplitSeq(list, separator) {
		if _, err := e.Locate(entry); err != nil { // otherwise its spaces are part of a name
			entry = strings.TrimSpace(text.Plain(entry))
		}
		isGrepRemark := entry == "--" || strings.HasPrefix(entry, "Binary file ") && strings.HasSuffix(entry, " matches")
		if entry != "" && !isGrepRemark {
			entries = append(entries, entry)
		}
	}
	return entries, err
}

func readStdin(what string) (string, error) {
	data, err := readStdinBytes(what)
	if err != nil {
		return "", err
	}
	return decodeStdin(what, data)
}

func readStdinBytes(what string) ([]byte, error) {
	const limit = 2*retrieve.MaxTaskBytes + 4 // a task within its own limit fits, even in UTF-16
	data, err := io.ReadAll(io.LimitReader(os.Stdin, limit))
	if len(data) == limit {
		err = errors.New("it is over the limit of 1 MiB")
	}
	return data, stdinError(what, err)
}

func decodeStdin(what string, data []byte) (string, error) {
	content, _, err := text.Decode(data)
	return content, stdinError(what, err)
}

func stdinError(what string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot read the %s from stdin: %w", what, err)
}
