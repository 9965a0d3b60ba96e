package output

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"ctxpan/index/text"
)

// Selection says which lines to read, as the user wrote it. Its parts apply in this order, and none means all lines.
type Selection struct {
	Lines   string // N, FROM-TO or FROM-
	Pattern string // a regular expression; without a capital letter, it ignores case
	Head    int
	Tail    int
	Context int // lines to add around each one that Pattern matches
}

// Read yields the selected lines in order, without their secrets.
func (o *Output) Read(ctx context.Context, s Selection, yield func(Line) bool) error {
	switch {
	case min(s.Head, s.Tail, s.Context) < 0:
		return errors.New("a number of lines cannot be negative")
	case s.Head > 0 && s.Tail > 0:
		return errors.New("give head or tail, not both")
	}
	within, err := o.parseLines(s.Lines)
	if err != nil {
		return err
	}
	c, err := o.reader(ctx)
	if err != nil {
		return err
	}
	if s.Pattern != "" {
		err = o.eachMatch(ctx, s, within, func(r text.Range) bool { return c.read(ctx, r, yield) })
		return cmp.Or(err, c.close(ctx))
	}
	if s.Head > 0 {
		within.End = within.Start + min(s.Head, within.Len()) - 1
	} else if s.Tail > 0 {
		within.Start = max(within.Start, within.End-s.Tail+1)
	}
	c.read(ctx, within, yield)
	return c.close(ctx)
}

func (o *Output) parseLines(written string) (text.Range, error) {
	if written == "" {
		return text.Range{Start: 1, End: o.Lines}, nil
	}
	from, to, isRange := strings.Cut(strings.Replace(written, ":", "-", 1), "-")
	start, startErr := strconv.Atoi(from)
	if !isRange {
		to = from
	}
	end, endErr := strconv.Atoi(cmp.Or(to, strconv.Itoa(max(o.Lines, start))))
	switch {
	case startErr != nil || endErr != nil || start < 1 || end < start:
		return text.Range{}, fmt.Errorf("%q is not a range of lines, such as 120, 120-180 or 120-", written)
	case start > o.Lines:
		return text.Range{}, fmt.Errorf("the output ends at line %d", o.Lines)
	}
	return text.Range{Start: start, End: min(end, o.Lines)}, nil
}

// eachMatch yields the matching lines with their context, as ranges that do not overlap.
func (o *Output) eachMatch(ctx context.Context, s Selection, within text.Range, yield func(text.Range) bool) error {
	wanted, err := filterFor(s.Pattern)
	if err != nil {
		return err
	}
	toSkip := 0
	if s.Tail > 0 {
		if err := o.scan(ctx, within, wanted, func(int) bool { toSkip++; return true }); err != nil {
			return err
		}
		toSkip -= s.Tail
	}
	seen, shown, around := 0, 0, min(s.Context, o.Lines)
	return o.scan(ctx, within, wanted, func(number int) bool {
		seen++
		if seen <= toSkip {
			return true
		}
		r := text.Range{Start: max(number-around, shown+1), End: min(number+around, o.Lines)}
		shown = r.End
		return (r.Len() < 1 || yield(r)) && seen != s.Head
	})
}
