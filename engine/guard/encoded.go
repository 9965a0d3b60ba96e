package guard

import (
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"strings"

	"ctxpan/index/text"
)

const (
	minEncodedBytes = 24
	maxDecodings    = 3
)

var isBase64Byte = func() (set [256]bool) {
	for _, b := range []byte(letters + digits + "+/_-") {
		set[b] = true
	}
	return set
}()

// findEncoded finds runs of base64 or hexadecimal whose text holds a secret, such as a whole key file in a manifest.
func (f *File) findEncoded(within region) {
	// A run that is long enough covers one of the bytes that this steps on.
	for at := within.start + minEncodedBytes - 1; at < within.end; at += minEncodedBytes {
		if !isBase64Byte[f.text[at]] {
			continue
		}
		run := region{at, at}
		for run.start > within.start && isBase64Byte[f.text[run.start-1]] {
			run.start--
		}
		for run.end < within.end && isBase64Byte[f.text[run.end]] {
			run.end++
		}
		at = run.end
		if run.end-run.start < minEncodedBytes {
			continue
		}
		if decoded, isText := decode(f.slice(run)); isText {
			f.addIfHolds(region{run.start, f.skip(run.end, "=")}, decoded)
		}
	}
}

// findEscaped looks into the percent-encoded value around an offset.
func (f *File) findEscaped(at int) int {
	const escaped = letters + digits + "%._-+"
	run := region{len(strings.TrimRight(f.text[:at], escaped)), f.skip(at, escaped)}
	if decoded, err := url.QueryUnescape(f.slice(run)); err == nil {
		f.addIfHolds(run, decoded)
	}
	return run.end
}

// addIfHolds hides an encoded region if its decoded text has a secret.
func (f *File) addIfHolds(encoded region, decoded string) {
	if f.decodings == maxDecodings {
		return
	}
	inner := NewFile("", text.NewLines(decoded), f.allowed...)
	inner.decodings = f.decodings + 1
	inner.Scan(inner.lines.All())
	for _, s := range inner.secrets {
		if (s.spreads || s.rule == keyRule) && !f.isCode(encoded) {
			f.add(encoded, s.rule)
			return
		}
	}
}

// decode returns the text that a run of base64 or hexadecimal stands for, if that is printable.
func decode(run string) (decoded string, isText bool) {
	const sample = 16 // most runs are long names, whose start already decodes to noise
	run = strings.TrimRight(run, "=")
	if len(run) > sample {
		if _, isText := decode(run[:sample]); !isText {
			return "", false
		}
	}
	data, err := hex.DecodeString(run)
	if err != nil && strings.ContainsAny(run, "-_") {
		data, err = base64.RawURLEncoding.DecodeString(run)
	} else if err != nil {
		data, err = base64.RawStdEncoding.DecodeString(run)
	}
	for _, b := range data {
		if b > '~' || b < ' ' && b != '\n' && b != '\r' && b != '\t' {
			return "", false
		}
	}
	return string(data), err == nil && len(data) > 0
}
