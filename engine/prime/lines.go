package prime

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"ctxpan/engine/diff"
	"ctxpan/engine/pack"
	"ctxpan/index/text"
)

// lineSet is the lines of a file that a reader has, in order. It is stored as "1-20,31,40-58".
type lineSet []text.Range

func (s lineSet) MarshalText() ([]byte, error) {
	spans := make([]string, len(s))
	for i, r := range s {
		spans[i] = pack.Span(r)
	}
	return []byte(strings.Join(spans, ",")), nil
}

func (s *lineSet) UnmarshalText(data []byte) error {
	var ranges []text.Range
	for span := range strings.SplitSeq(string(data), ",") {
		from, to, _ := strings.Cut(span, "-")
		start, _ := strconv.Atoi(from)
		end, _ := strconv.Atoi(cmp.Or(to, from))
		if start < 1 || end < start {
			return errors.New("not a range of lines: " + span)
		}
		ranges = append(ranges, text.Range{Start: start, End: end})
	}
	*s = text.Union(ranges...)
	return nil
}

// addLines records that the reader has more lines of the version that is recorded for a file.
func (a *advance) addLines(name string, lines []text.Range) {
	if known, isKnown := a.files[name]; isKnown {
		known.Lines = text.Union(slices.Concat(known.Lines, lines)...)
		a.files[name] = known
	}
}

// recordPrime moves the reader's lines through a prime's diffs, and adds the lines that it shows.
func (a *advance) recordPrime(result *Result) {
	b := a.baseline
	if result.IsFull {
		b.Conversation = conversation{}
	}
	b.Conversation.add(result.Pack.Tokens, nil)
	b.Conversation.EndsWithPack = false
	for _, file := range result.Files {
		if !result.IsFull && file.Extent != pack.Pending && file.Extent != LeftOut {
			a.addLines(file.Path, file.Follow(b.Files[file.FormerPath()].Lines))
		}
	}
	for _, file := range result.Pack.Files {
		a.addLines(file.Path, file.Ranges)
	}
}

// seenFirst puts the changes to files that the reader has lines of before the others.
func seenFirst(changes []*diff.File, seen map[string][]text.Range) {
	rank := func(change *diff.File) int {
		if seen[change.FormerPath()] != nil {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(changes, func(a, b *diff.File) int { return rank(a) - rank(b) })
}
