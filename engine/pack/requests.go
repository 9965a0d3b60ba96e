package pack

import (
	"cmp"
	"slices"

	"ctxpan/index/text"
)

// takeRequests packs what the user asked for, by pin or by detail. If that is too much, the smaller requests stay whole
// while they fit an equal share. Each larger one gets its best unit, and their other units are returned, the best first.
func (b *builder) takeRequests() (rest []choice) {
	type request struct {
		choice
		cost int
	}
	var requests []request
	total := 0
	for _, file := range b.files {
		for _, lines := range file.Requested() {
			cost := b.cost(file, text.Subtract(file.withContext(lines), file.Omitted), b.limit)
			requests = append(requests, request{choice{file, lines}, cost})
			total += cost
		}
	}
	slices.SortStableFunc(requests, func(a, b request) int { return a.cost - b.cost })
	var cut []choice
	for at, r := range requests {
		room, left := b.limit-b.used, len(requests)-at
		isFair := total <= room || r.cost <= room/min(left, 3)
		total -= r.cost
		isTaken := false
		if isFair {
			isTaken = b.take(r.choice)
		}
		if !isTaken {
			cut = append(cut, r.choice)
		}
	}
	rest = b.bestParts(cut)
	for _, part := range rest {
		if part.file.chosen == 0 {
			b.takeStart(part)
		}
	}
	return rest
}

// bestParts cuts choices into their units, those with the most value for their size first.
func (b *builder) bestParts(choices []choice) (parts []choice) {
	densities := map[choice]float64{}
	for _, c := range choices {
		doc := c.file.Document()
		if doc.Count() == 0 {
			continue
		}
		m := fileOptions{file: c.file, worth: cumulativeWorth(doc, c.file.Snippets)}
		for _, unit := range b.units(c.file) {
			if !unit.Overlaps(c.lines) {
				continue
			}
			part := choice{c.file, unit.Widen(0, c.lines)}
			parts = append(parts, part)
			densities[part] = m.valueOf(part.lines) / float64(len(doc.Slice(part.lines))/bytesPerToken+pieceTokens)
		}
	}
	slices.SortStableFunc(parts, func(a, b choice) int { return cmp.Compare(densities[b], densities[a]) })
	return parts
}

// takeStart takes c or, failing that, as much of its start as fits.
func (b *builder) takeStart(c choice) {
	for !b.take(c) && c.lines.Len() > 1 {
		c.lines.End -= (c.lines.Len() + 3) / 4
	}
}

// takeRestOf fills whatever room is left with the parts of requests that had to be cut.
func (b *builder) takeRestOf(parts []choice) {
	for _, part := range parts {
		b.take(part)
	}
}
