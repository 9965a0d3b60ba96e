package selection

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ctxpan/index/text"
)

func span(start, end int) text.Range { return text.Range{Start: start, End: end} }

func TestRelocate(t *testing.T) {
	var lost text.Range
	for _, c := range []struct {
		name, before, after string // a letter is a line
		pinned, want        text.Range
	}{
		{"lines added above", "abcde", "xyabcde", span(2, 4), span(4, 6)},
		{"lines added just above and below", "abcde", "axbcdye", span(2, 4), span(3, 5)},
		{"lines added inside", "abcde", "abxycde", span(2, 4), span(2, 6)},
		{"first line deleted", "abcde", "acde", span(2, 4), span(2, 3)},
		{"last line deleted", "abcde", "abce", span(2, 4), span(2, 3)},
		{"its only line edited", "abc", "zaxc", span(2, 2), span(3, 3)},
		{"moved past longer code", "abcdefgh", "adefghbc", span(2, 3), span(7, 8)},
		{"one of two copies", "abcxbcy", "zzabcxbcy", span(5, 6), span(7, 8)},
		{"deleted, leaving a copy", "abcxbcy", "abcxy", span(5, 6), lost},
		{"deleted", "abcde", "ae", span(2, 4), lost},
		{"file rewritten", "abcde", "vwxyz", span(2, 4), lost},
		{"file emptied", "abc", "", span(1, 3), lost},
	} {
		got, found := relocate(strings.Split(c.before, ""), strings.Split(c.after, ""), c.pinned, nil)
		if !found {
			got = lost
		}
		if got != c.want {
			t.Errorf("%s: %v, want %v", c.name, got, c.want)
		}
	}
}

func TestEditsAroundAPinNeverMoveItOffItsLines(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		other := rapid.SliceOfN(rapid.SampledFrom([]string{"}", blank, "return", "a", "b", "c"}), 0, 300)
		block := append(rapid.SliceOfN(rapid.SampledFrom([]string{"}", blank, "a"}), 0, 9).Draw(t, "block"), "unique")
		above := other.Draw(t, "above")
		before, after := slices.Concat(above, block, other.Draw(t, "below")), slices.Concat(other.Draw(t, "new above"), block, other.Draw(t, "new below"))
		if got, found := relocate(before, after, span(len(above)+1, len(above)+len(block)), nil); !found || !slices.Equal(part(after, got), block) {
			t.Fatalf("found %t at %v", found, got)
		}
	})
}

func TestARelocatedPinIsInsideItsFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string { return fmt.Sprint(rapid.IntRange(0, 6).Draw(t, "line")) }), 0, 40)
		before, after, start := lines.Draw(t, "before"), lines.Draw(t, "after"), rapid.IntRange(1, 42).Draw(t, "start")
		got, found := relocate(before, after, span(start, rapid.IntRange(start, 42).Draw(t, "end")), nil)
		if found && (got.Start < 1 || got.Len() < 1 || got.End > len(after)) {
			t.Fatalf("%v is not in %d lines", got, len(after))
		}
	})
}
