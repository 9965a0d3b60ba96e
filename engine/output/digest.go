package output

import (
	"context"
	"strings"
	"sync"

	"ctxpan/index/multimatch"
	"ctxpan/index/text"
)

const (
	headLines     = 10
	tailLines     = 25
	maxErrorLines = 30
	// The search for distinct errors stops after this many repeats, so that a huge log of one error is digested quickly.
	maxRepeats = 200_000
)

// Digest is what is worth reading first in an output: its start, its end, and the errors between them.
type Digest struct {
	*Output
	Shown      []Line // in order, each with the start of one line
	MoreErrors bool   // the lines left out may hold other errors
}

var (
	errorWords = sync.OnceValue(func() *multimatch.Set {
		return multimatch.New("error", "fail", "panic", "fatal", "exception", "traceback", "assert", "undefined", "cannot", "denied", "not found", "not ok", "timed out", "segmentation", "err!")
	})
	successPattern = text.Pattern(`^\s*(?:ok\b|pass|✓|=== |--- (?:pass|skip))|\D passed\s*(?:\[.*\])?$|\.\.\. ok$|\b(?:0|no) (?:errors?|fail\w*)|(?:errors?|fail\w*)[:=] ?0\b`)
)

// isError reports whether a line tells of a failure.
func isError(line string) bool {
	hasWord := errorWords().AnyIn
	if !hasWord(line) {
		return false
	}
	lower := strings.ToLower(line)
	// "0 errors" is no error, though the rest of its line may be.
	for _, found := range successPattern().FindAllString(lower, -1) {
		if !hasWord(found) {
			return false
		}
		lower = strings.Replace(lower, found, "", 1)
	}
	return hasWord(lower)
}

// Digest picks the lines to show. Of errors that differ only in their numbers, it takes the first.
func (o *Output) Digest(ctx context.Context) (Digest, error) {
	d := Digest{Output: o}
	ranges := []text.Range{{Start: 1, End: min(headLines, o.Lines)}}
	middle := text.Range{Start: headLines + 1, End: o.Lines - tailLines}
	kinds, repeats := map[string]bool{}, 0
	isNew := func(line string) bool {
		if !isError(line) {
			return false
		}
		kind := strings.Map(dropDigits, line[:min(len(line), 200)])
		if kinds[kind] {
			repeats++
			return repeats > maxRepeats
		}
		kinds[kind] = true
		return true
	}
	err := o.scan(ctx, middle, filter{errorWords(), isNew}, func(number int) bool {
		d.MoreErrors = len(kinds) > maxErrorLines || repeats > maxRepeats
		if !d.MoreErrors { // the line after an error often gives its location
			ranges = append(ranges, text.Range{Start: max(number, ranges[len(ranges)-1].End+1), End: min(number+1, middle.End)})
		}
		return !d.MoreErrors
	})
	if err != nil {
		return d, err
	}
	d.MoreErrors = d.MoreErrors || repeats > 0
	c, err := o.reader(ctx)
	if err != nil {
		return d, err
	}
	c.firstPieces = true
	for _, r := range append(ranges, text.Range{Start: max(middle.End, headLines) + 1, End: o.Lines}) {
		c.read(ctx, r, func(line Line) bool {
			d.Shown = append(d.Shown, line)
			return true
		})
	}
	for i, line := range d.Shown { // a later line may have named what an earlier one repeats
		d.Shown[i].Text = c.redactor.Replace(line.Text)
	}
	return d, c.close(ctx)
}

func dropDigits(r rune) rune {
	if '0' <= r && r <= '9' {
		return -1
	}
	return r
}

// Task turns the output into a task. Its first error leads, since a task's first line counts most; other errors and its end follow.
func (d Digest) Task() string {
	var failures, rest []string
	for _, line := range d.Shown {
		content := strings.TrimSpace(text.Clip(line.Text, 500))
		switch {
		case content == "":
		case failures == nil && isError(content):
			failures = append(failures, content)
		case line.Number > headLines || line.Number > d.Lines-tailLines || isError(content):
			rest = append(rest, content)
		}
	}
	return strings.Join(append(failures, rest...), "\n")
}
