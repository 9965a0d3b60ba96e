package selection

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"ctxpan/index"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// LineHashes is a checksum of each of some lines or paths. It recognises them later, without holding their text.
type LineHashes []byte

const blank = "\x00\x00\x00\x00" // the checksum of an empty line

func (h LineHashes) with(line string) LineHashes {
	return binary.LittleEndian.AppendUint32(h, crc32.ChecksumIEEE([]byte(line)))
}

// HashLines returns the checksums of a text's lines. It ignores indentation, which changes when code is moved.
func HashLines(content string) LineHashes {
	hashes := LineHashes{}
	for line := range strings.Lines(content) {
		hashes = hashes.with(strings.TrimSpace(line))
	}
	return hashes
}

func (h LineHashes) lines() []string {
	sums := string(h)
	lines := make([]string, len(sums)/crc32.Size)
	for at := range lines {
		lines[at] = sums[at*crc32.Size:][:crc32.Size]
	}
	return lines
}

// Moved returns where a line of this text is in a later version or, if it was edited away, where that edit is.
func (h LineHashes) Moved(line int, later LineHashes) int {
	if bytes.Equal(h, later) {
		return line
	}
	mapped, _ := throughEdits(h.lines(), later.lines(), text.Range{Start: line, End: line})
	return max(min(mapped.Start, len(later)/crc32.Size), 1)
}

// PinLines pins lines of a file as doc shows them, with the hashes of doc. The file on disk may have changed since.
func PinLines(path string, doc *index.Document, seen LineHashes, lines text.Range) Pin {
	return Pin{Path: path, Lines: lines, Definition: definitionWith(doc, lines), Seen: seen}
}

// FullName names a definition with its owner.
func FullName(def syntax.Definition) string {
	return strings.TrimPrefix(def.Owner+"."+def.Name, ".")
}

func definitionWith(doc *index.Document, lines text.Range) string {
	if at := slices.IndexFunc(doc.Definitions, func(def syntax.Definition) bool { return def.Lines == lines }); at >= 0 {
		return FullName(doc.Definitions[at])
	}
	return ""
}

// similarity is the share of two texts' lines that both have, from 0 to 1.
func similarity(a, b []string) float64 {
	counts, shared, sizeA, sizeB := map[string]int{}, 0, 0, 0
	for _, line := range a {
		if line != blank {
			counts[line]++
			sizeA++
		}
	}
	for _, line := range b {
		if line != blank {
			sizeB++
			counts[line]--
			if counts[line] >= 0 {
				shared++
			}
		}
	}
	return float64(shared) / float64(max(sizeA, sizeB, 1))
}

func part(lines []string, r text.Range) []string { return lines[r.Start-1 : r.End] }

// relocate finds where the lines r of before are in after. It tries the definitions of the same name,
// then the same lines if they are unique, and then a diff.
func relocate(before, after []string, r text.Range, definitions []text.Range) (text.Range, bool) {
	r.End = min(r.End, len(before))
	if r.Start > r.End {
		return r, false
	}
	const minSimilarity = 0.3
	block := part(before, r)
	edited, isInPlace := throughEdits(before, after, r)
	if len(definitions) > 0 { // there may be overloads: take the most similar, and then the nearest
		return slices.MaxFunc(definitions, func(a, b text.Range) int {
			return cmp.Or(cmp.Compare(similarity(block, part(after, a)), similarity(block, part(after, b))), distance(b, edited)-distance(a, edited))
		}), true
	}
	if now := occurrences(after, block); len(now) == 1 && len(occurrences(before, block)) == 1 {
		return now[0], true
	}
	return edited, edited.Len() > 0 && (similarity(block, part(after, edited)) >= minSimilarity || isInPlace)
}

func distance(a, b text.Range) int { return max(a.Start-b.Start, b.Start-a.Start) }

func occurrences(lines, block []string) (found []text.Range) {
	for at := 0; at+len(block) <= len(lines) && len(found) < 2; at++ {
		if slices.Equal(lines[at:at+len(block)], block) {
			found = append(found, text.Range{Start: at + 1, End: at + len(block)})
		}
	}
	return found
}

// throughEdits maps r through a diff. It is in place if no edit reaches over one of its ends, and little of it was deleted.
func throughEdits(before, after []string, r text.Range) (mapped text.Range, isInPlace bool) {
	mapped, isInPlace = r, true
	first, last := r.Start-1, r.End-1 // the diff counts from 0
	for _, edit := range lcs.DiffLines(before, after) {
		switch {
		case edit.End <= first:
			mapped.Start = r.Start + edit.ReplEnd - edit.End
		case edit.Start <= first:
			mapped.Start, isInPlace = edit.ReplStart+1, isInPlace && edit.Start == first
		}
		switch {
		case edit.End <= last:
			mapped.End = r.End + edit.ReplEnd - edit.End
		case edit.Start <= last:
			mapped.End, isInPlace = edit.ReplEnd, isInPlace && edit.End == last+1
		}
	}
	return mapped, isInPlace && 2*mapped.Len() >= r.Len()
}
