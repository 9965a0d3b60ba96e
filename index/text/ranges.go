package text

import "slices"

// Contains reports whether every line of other is in the range.
func (r Range) Contains(other Range) bool { return r.Start <= other.Start && other.End <= r.End }

// Widen adds lines on both sides, as far as bounds allows.
func (r Range) Widen(by int, bounds Range) Range {
	return Range{max(r.Start-by, bounds.Start), min(r.End+by, bounds.End)}
}

// Union returns the lines of ranges in order, with those that touch joined.
func Union(ranges ...Range) []Range {
	if len(ranges) == 0 {
		return nil
	}
	sorted := slices.Clone(ranges)
	slices.SortFunc(sorted, func(a, b Range) int { return a.Start - b.Start })
	joined := sorted[:0]
	for _, r := range sorted {
		if last := len(joined) - 1; last >= 0 && r.Start <= joined[last].End+1 {
			joined[last].End = max(joined[last].End, r.End)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// Subtract returns the lines of ranges that are not in holes, which must be in order.
func Subtract(ranges, holes []Range) (rest []Range) {
	for _, r := range ranges {
		for _, hole := range holes {
			if !hole.Overlaps(r) {
				continue
			}
			if hole.Start > r.Start {
				rest = append(rest, Range{r.Start, hole.Start - 1})
			}
			r.Start = hole.End + 1
		}
		if r.Len() > 0 {
			rest = append(rest, r)
		}
	}
	return rest
}

// CountLines returns how many lines there are in ranges that do not overlap.
func CountLines(ranges []Range) (count int) {
	for _, r := range ranges {
		count += r.Len()
	}
	return count
}
