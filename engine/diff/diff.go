// Package diff compares two versions of a text, line by line.
package diff

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Op says what happened to a line. Its value is the line's mark in a unified diff.
type Op byte

// The things that can happen to a line.
const (
	Keep   Op = ' '
	Remove Op = '-'
	Add    Op = '+'
)

// Line is a line of either version.
type Line struct {
	Op       Op
	Old, New int    // its numbers; on a side that lacks it, that of the line before
	Text     string // with its line end, if it has one
}

// Lines returns every line of both versions, in the order of a unified diff.
func Lines(before, after string) []Line {
	a, b := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	lines := make([]Line, 0, max(len(a), len(b)))
	x, y := 0, 0
	for _, edit := range append(Edits(a, b), lcs.Diff{Start: len(a), End: len(a)}) {
		for ; x < edit.Start; x, y = x+1, y+1 {
			lines = append(lines, Line{Keep, x + 1, y + 1, a[x]})
		}
		for ; x < edit.End; x++ {
			lines = append(lines, Line{Remove, x + 1, y, a[x]})
		}
		for ; y < edit.ReplEnd; y++ {
			lines = append(lines, Line{Add, x, y + 1, b[y]})
		}
	}
	return lines
}

// The library's search gives up after about this many edits, and calls the rest rewritten.
const searchDepth = 100

// Edits returns the replacements that turn a into b. A large change is first split at
// the lines that occur once on each side, as patience diff does.
func Edits(a, b []string) []lcs.Diff {
	edits, size := lcs.DiffLines(a, b), 0
	for _, edit := range edits {
		size += edit.End - edit.Start + edit.ReplEnd - edit.ReplStart
	}
	if size < searchDepth {
		return edits
	}
	edits = nil
	var from anchor
	for _, to := range append(anchors(a, b), anchor{len(a), len(b)}) {
		if x, y := a[from.a:to.a], b[from.b:to.b]; !slices.Equal(x, y) {
			for _, edit := range lcs.DiffLines(x, y) {
				edits = append(edits, lcs.Diff{Start: from.a + edit.Start, End: from.a + edit.End, ReplStart: from.b + edit.ReplStart, ReplEnd: from.b + edit.ReplEnd})
			}
		}
		from = anchor{to.a + 1, to.b + 1}
	}
	return edits
}

// anchor is the positions of one line on both sides.
type anchor struct{ a, b int }

// anchors returns the longest series of unique lines that both sides have in the same order.
func anchors(a, b []string) []anchor {
	type link struct {
		anchor
		before *link
	}
	inA, inB := uniquePositions(a), uniquePositions(b)
	var ends []*link // of the best series of each length
	for x, line := range a {
		y, shared := inB[line]
		if !shared || y < 0 || inA[line] < 0 {
			continue
		}
		length, _ := slices.BinarySearchFunc(ends, y, func(end *link, y int) int { return end.b - y })
		if length == len(ends) {
			ends = append(ends, nil)
		}
		ends[length] = (&link{anchor: anchor{x, y}})
		if length > 0 {
			ends[length].before = ends[length-1]
		}
	}
	series := make([]anchor, len(ends))
	for i := len(ends) - 1; i >= 0; i-- {
		series[i] = ends[i].anchor
		if i > 0 {
			ends[i-1] = ends[i].before
		}
	}
	return series
}

// uniquePositions maps each line to its position, or to -1 if it has several.
func uniquePositions(lines []string) map[string]int {
	positions := make(map[string]int, len(lines))
	for at, line := range lines {
		if _, seen := positions[line]; seen {
			at = -1
		}
		positions[line] = at
	}
	return positions
}
