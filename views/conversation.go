package views

import (
	"slices"

	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/index/text"
	"ctxpan/themes"
)

// Conversation is the row that says what the model has, and what the next copy will be.
type Conversation struct {
	Holding   prime.Holding
	IsEarlier bool       // it is from another run, and the user has not gone on with it
	Pack      *pack.Pack // nil where no pack is shown
}

// Line draws the row. Where it is narrow, the details of what the model has give way.
func (c Conversation) Line(t *themes.Theme, width int) Line {
	hint := func(key, does string) Line { return Line{{" " + key, t.Key}, {" " + does + " ", t.Muted}} }
	left, keys, holder := Line{Gap(1)}, hint("ctrl+t", "new"), "the model has "
	switch {
	case c.Pack == nil:
	case c.Pack.FollowUp != nil:
		left = Line{{" Follow-up", t.Accent}, {" saves " + ShortCount(max(c.Pack.FollowUp.Saved, 0)) + " tokens", t.Good}, {" · ", t.Muted}}
		keys = append(hint("Y", "fresh"), keys...)
	default:
		left = Line{{" Fresh pack", t.Strong}, {" · ", t.Muted}}
		keys = append(hint("Y", "follow-up"), keys...)
	}
	if c.IsEarlier {
		holder = "last run's chat has "
	}
	left = append(left, Span{holder + text.Plural(c.Holding.Files, "file"), t.Muted})
	for _, detail := range []string{
		", " + text.Plural(c.Holding.Lines, "line"),
		", from " + text.Plural(c.Holding.Turns, "turn"),
		" of " + text.Number(c.Holding.Tokens) + " tokens in all",
	} {
		longer := slices.Concat(left, Line{{detail, t.Muted}})
		if longer.Width()+keys.Width() >= width {
			break
		}
		left = longer
	}
	return Spread(left, keys, width)
}
