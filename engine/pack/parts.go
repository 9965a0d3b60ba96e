package pack

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"ctxpan/engine/tokens"
)

// MinPartTokens leaves a part room for more than its heading.
const MinPartTokens = 200

// PartOpening starts each part of a text that was split.
const PartOpening = "[Part "

func partHeading(number, count int) string {
	if number == count {
		return fmt.Sprintf("%s%d of %d of one text. It is now complete.]\n", PartOpening, number, count)
	}
	return fmt.Sprintf("%s%d of %d of one text. Reply only \"OK\", and wait for the rest.]\n", PartOpening, number, count)
}

// Split cuts a pack or a prime into numbered parts of at most size tokens. Without their headings, they add up to the text.
// A part ends with a file where that leaves it at least half full, and otherwise with a line.
func Split(whole string, size int, counter tokens.Counter) []string {
	limit := int(float64(size) * (1 - counter.Margin))
	if counter.Count(whole) <= limit {
		return []string{whole}
	}
	const joinTokens = 2 // the first token of a part may differ after a heading
	room := limit - counter.Count(partHeading(99_998, 99_999)) - joinTokens
	var parts []string
	for whole != "" {
		end := cutBefore(whole, fittingBytes(whole, room, counter))
		for counter.Count(whole[:end]) > room { // a shorter text can have more tokens
			end = cutBefore(whole, end-1)
		}
		parts, whole = append(parts, whole[:end]), whole[end:]
	}
	for at := range parts {
		parts[at] = partHeading(at+1, len(parts)) + parts[at]
	}
	return parts
}

// fittingBytes returns about how much of the start of a text has at most room tokens.
func fittingBytes(content string, room int, counter tokens.Counter) (size int) {
	for line := range strings.Lines(content) {
		cost := counter.Count(line[:min(len(line), maxBytesPerToken*room)])
		if cost > room || len(line) > maxBytesPerToken*room {
			return size + room // a byte is at most one token
		}
		size, room = size+len(line), room-cost
	}
	return size
}

// cutBefore returns the best place to end a part that may have size bytes.
func cutBefore(content string, size int) int {
	if size >= len(content) {
		return len(content)
	}
	start := content[:size]
	fileEnd := max(strings.LastIndex(start, "\n<file path="), strings.LastIndex(start, "```\n\n## ")+len("```\n"))
	if fileEnd > size/2 {
		return fileEnd + 1
	}
	if lineEnd := strings.LastIndexByte(start, '\n'); lineEnd >= 0 {
		return lineEnd + 1
	}
	for !utf8.RuneStart(content[size]) {
		size--
	}
	return size
}
