package syntax

import (
	"strings"

	"ctxpan/index/text"
)

const (
	maxRegionLines   = 60 // a longer definition is split
	splitRegionLines = 40 // into pieces of about this length
	smallTypeLines   = 15 // a type this short stays whole, with its members
	minorLines       = 3  // a value or type this short shares a region with its neighbours
)

// Region is the unit of packing: a definition with its comments, a piece of a long one,
// or the lines between definitions.
type Region struct {
	text.Range
	Definition *Definition // what it is, or is a piece of; nil between top-level definitions
	Continues  bool        // the definition began in an earlier region
}

// Regions cuts a file into regions that cover every line once.
func (o *Outline) Regions(lines text.Lines) []Region {
	cutter := cutter{lines: lines, rest: o.Definitions, next: 1}
	cutter.cut(nil, lines.Count())
	return cutter.regions
}

type cutter struct {
	lines   text.Lines
	rest    []Definition // those not yet reached
	next    int          // the first line that is in no region
	regions []Region
}

// cut covers the lines up to end, which belong to parent.
func (c *cutter) cut(parent *Definition, end int) {
	for len(c.rest) > 0 && c.rest[0].Lines.Start <= end {
		def := &c.rest[0]
		c.rest = c.rest[1:]
		length := def.Code().Len()
		isMinor := length <= minorLines && !def.holdsStatements() && def.Role != Heading
		if isMinor || def.Lines.Start < c.next {
			continue
		}
		c.emit(parent, def.Lines.Start-1)
		last := min(def.Lines.End, end)
		if length > maxRegionLines || def.Role == Heading || !def.holdsStatements() && length > smallTypeLines {
			c.cut(def, last)
		} else {
			c.emit(def, last)
		}
	}
	c.emit(parent, end)
}

// emit covers the lines up to end. Blank lines and closing brackets join the region before them.
func (c *cutter) emit(def *Definition, end int) {
	for len(c.regions) > 0 && c.next <= end && strings.Trim(c.lines.Line(c.next), " \t});") == "" {
		c.regions[len(c.regions)-1].End = c.next
		c.next++
	}
	for c.next <= end {
		last := end
		if end-c.next >= maxRegionLines {
			last = c.breakNear(c.next + splitRegionLines)
		}
		c.regions = append(c.regions, Region{text.Range{Start: c.next, End: last}, def, def != nil && def.Signature.Start < c.next})
		c.next = last + 1
	}
}

// breakNear picks the last line of a piece: before a shallow line, after a blank one if it can.
func (c *cutter) breakNear(target int) int {
	const reach = 12
	best, lowestCost := target, 1<<30
	for last := target - reach; last <= target+reach; last++ {
		following := c.lines.Line(last + 1)
		cost := 3*Indentation(following) + max(last-target, target-last)
		if strings.TrimSpace(c.lines.Line(last)) != "" {
			cost += 20
		}
		if strings.Trim(following, " \t})];,") != "" && cost < lowestCost {
			best, lowestCost = last, cost
		}
	}
	return best
}
