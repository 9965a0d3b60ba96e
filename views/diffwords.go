package views

import (
	"context"
	"strings"
	"unicode"

	"ctxpan/engine/diff"
	"ctxpan/themes"
)

const (
	// Two lines that share less than this are unrelated, and marks on them would be noise.
	minLikeness = 0.4
	// How far ahead a removed line looks for the one that replaced it.
	pairingReach = 8
)

// DiffCode is the text of a diff, ready to draw.
type DiffCode struct {
	Text     []Line      // one for each of the file's Lines
	Partners map[int]int // for a line that replaces another, the position of that one, and the reverse
}

// PlainDiffCode is quick, and has neither colours nor partners.
func PlainDiffCode(t *themes.Theme, file *diff.File) DiffCode {
	return DiffCode{Text: interleave(file, Unhighlighted(t, file.Old.Text), Unhighlighted(t, file.New.Text))}
}

// HighlightDiff colours each line within its own version, and marks the changed words. It belongs in a command.
func HighlightDiff(ctx context.Context, t *themes.Theme, file *diff.File) DiffCode {
	var before []Line
	if file.Removed > 0 {
		before = Highlight(ctx, t, file.Path, file.Old.Text)
	}
	code := DiffCode{interleave(file, before, Highlight(ctx, t, file.Path, file.New.Text)), map[int]int{}}
	for at := 0; at < len(code.Text) && ctx.Err() == nil; {
		added, end := changeAt(file.Lines, at)
		code.pair(t, at, added, end)
		at = max(end, at+1)
	}
	return code
}

func interleave(file *diff.File, before, after []Line) []Line {
	code := make([]Line, len(file.Lines))
	for at, line := range file.Lines {
		if line.Op == diff.Remove {
			code[at] = before[line.Old-1]
		} else {
			code[at] = after[line.New-1]
		}
	}
	return code
}

// pair gives each removed line of a change the next added one that is most like it, and marks how they differ.
func (c DiffCode) pair(t *themes.Theme, removed, added, end int) {
	for old, next := removed, added; old < added; old++ {
		best, partner := wordDiff{likeness: minLikeness}, -1
		for at := next; at < min(end, next+pairingReach); at++ {
			// A later line must be clearly better, since taking it passes over those between.
			if words := compareWords(c.Text[old].Text(), c.Text[at].Text()); words.likeness > best.likeness+float64(0.05*float64(min(at-next, 1))) {
				best, partner = words, at
			}
		}
		if partner < 0 {
			continue
		}
		for _, span := range best.removed {
			c.Text[old] = c.Text[old].Mark(span[0], span[1], t.RemovedWord)
		}
		for _, span := range best.added {
			c.Text[partner] = c.Text[partner].Mark(span[0], span[1], t.AddedWord)
		}
		c.Partners[old], c.Partners[partner], next = partner, old, partner+1
	}
}

// wordDiff holds the bytes of two lines that differ, each stretch as its start and end.
type wordDiff struct {
	removed, added [][2]int
	likeness       float64
}

func compareWords(before, after string) (d wordDiff) {
	a, b := splitWords(before), splitWords(after)
	changed := 0
	note := func(spans [][2]int, line string, words []string, from, to int) [][2]int {
		start := len(strings.Join(words[:from], ""))
		end := start + len(strings.Join(words[from:to], ""))
		changed += len(strings.TrimSpace(line[start:end]))
		if last := len(spans) - 1; last >= 0 && start < end && strings.TrimSpace(line[spans[last][1]:start]) == "" {
			spans[last][1] = end
			return spans
		}
		return append(spans, [2]int{start, end})
	}
	for _, edit := range diff.Edits(a, b) {
		d.removed, d.added = note(d.removed, before, a, edit.Start, edit.End), note(d.added, after, b, edit.ReplStart, edit.ReplEnd)
	}
	d.likeness = 1 - float64(changed)/float64(max(len(strings.TrimSpace(before))+len(strings.TrimSpace(after)), 1))
	return d
}

// splitWords cuts a line into names and numbers, and single characters of every other sort.
func splitWords(line string) (words []string) {
	start, inWord := 0, false
	for at, r := range line {
		isWord := r == '_' || unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
		joins := unicode.IsMark(r) || r == '\u200d' || strings.HasSuffix(line[:at], "\u200d")
		if joins {
			continue
		}
		if at > 0 && (!isWord || !inWord) {
			words, start = append(words, line[start:at]), at
		}
		inWord = isWord
	}
	return append(words, line[start:])
}
