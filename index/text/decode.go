// Package text turns a file's bytes into the text that is searched and packed.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding/htmlindex"
)

// ErrBinary marks bytes that are not text.
var ErrBinary = errors.New("binary")

// Decode returns data as UTF-8 with "\n" line ends, and the encoding's name if it was another.
func Decode(data []byte) (content, encoding string, err error) {
	isUTF8 := utf8.Valid(data)
	if isBinary(data, isUTF8) {
		return "", "", ErrBinary
	}
	if !isUTF8 {
		data, encoding, err = transcode(data)
		if err != nil {
			return "", "", err
		}
	}
	content = strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n")
	if !strings.Contains(content, "\n") {
		content = strings.ReplaceAll(content, "\r", "\n")
	}
	return content, encoding, nil
}

// isBinary starts from git's test, a NUL in the first 8,000 bytes, but lets text hold a few, as string literals do.
func isBinary(data []byte, isUTF8 bool) bool {
	head := data[:min(len(data), 8000)]
	hasNUL := bytes.IndexByte(head, 0) >= 0
	isUTF16 := bytes.HasPrefix(head, []byte{0xFF, 0xFE}) || bytes.HasPrefix(head, []byte{0xFE, 0xFF})
	switch {
	case isUTF16 || isUTF8 && !hasNUL:
		return false
	case bytes.Contains(head, []byte{0, 0, 0, 0}): // padding
		return true
	case hasNUL && !isUTF8:
		hasMagicNumber := head[0] >= utf8.RuneSelf
		return hasMagicNumber || !bytes.ContainsAny(head, "\r\n") || countControls(data) > 1
	}
	return countControls(head) > max(1, len(head)/16)
}

// countControls counts the control bytes other than white space and the escape of terminals.
func countControls(data []byte) (count int) {
	for _, b := range data {
		if b < '\t' || '\r' < b && b < ' ' && b != '\x1b' {
			count++
		}
	}
	return count
}

// Below this confidence, of 100, the detector has seen too little to tell encodings apart.
const minConfidence = 11

func transcode(data []byte) ([]byte, string, error) {
	guesses, _ := chardet.NewTextDetector().DetectAll(data) // it fails only by having no guess
	best := chardet.Result{Charset: "windows-1252"}         // the web's default
	for _, guess := range guesses {
		if guess.Charset == "UTF-8" && guess.Confidence >= minConfidence { // text in another encoding is never nearly valid UTF-8
			best = guess
			break
		}
		winsTie := guess.Confidence == best.Confidence && guess.Charset < best.Charset // the library orders ties by chance
		if guess.Confidence >= minConfidence && (guess.Confidence > best.Confidence || winsTie) {
			best = guess
		}
	}
	charset, err := htmlindex.Get(best.Charset)
	if err != nil {
		return nil, "", fmt.Errorf("unsupported encoding %s", best.Charset)
	}
	data, err = charset.NewDecoder().Bytes(data)
	return data, best.Charset, err
}
