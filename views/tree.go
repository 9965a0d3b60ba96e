package views

import (
	"fmt"

	"ctxpan/engine/browse"
	"ctxpan/themes"
)

// TreeRow is a file or a folder in the tree of the project.
type TreeRow struct {
	*browse.Node
	Depth  int
	IsOpen bool
}

// Line draws the row, with the tokens that the pack has of it beside all that it holds.
func (r TreeRow) Line(t *themes.Theme, standing Standing, packed, width int) Line {
	name, fold, style := r.Name, "  ", t.Text
	if r.IsFolder() {
		name, fold, style = r.Name+"/", "▸ ", t.Strong
	}
	if r.IsOpen {
		fold = "▾ "
	}
	if standing == Excluded {
		style = t.Muted
	}
	right := Line{Gap(8), {fmt.Sprintf("%6s ", "~"+ShortCount(max(r.Tokens, packed))), t.Muted}}
	if packed > 0 {
		right = Line{{fmt.Sprintf("%5s", ShortCount(packed)), t.Good}, {" / ", t.Muted}, right[1]}
	}
	left := Line{StandingMark(t, standing), Gap(1 + min(2*r.Depth, width/3)), {fold, t.Muted}}
	return Spread(append(left, Path(t, style, name, width-left.Width()-right.Width()-1)...), right, width)
}
