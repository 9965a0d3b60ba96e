package views

import (
	"slices"
	"strconv"
	"strings"

	"ctxpan/engine/retrieve"
	"ctxpan/themes"
)

// ItemKind says what the user can do with an item of the loop.
type ItemKind int

// The kinds of item.
const (
	Fixed ItemKind = iota
	Droppable
	Restorable
	Removable // the user added it
	Chasable
)

// Item is one thing that a cycle did or found.
type Item struct {
	Section string
	Text    Line
	Kind    ItemKind
	Subject string
	Row, X  int // set by Loop
}

// Loop is the account of one cycle, laid out in rows.
type Loop struct {
	Items []Item
	Rows  int
}

const sectionCells = 8

// NewLoop lays out one cycle of a result, counted from 0, with what request says of it.
func NewLoop(t *themes.Theme, result *retrieve.Result, number int, request retrieve.Request, width int) Loop {
	l, cycle := &loopLayout{width: width}, result.Cycles[number]
	l.terms(t, cycle, request)
	l.paths(t, cycle, result.Cycles[:number], request)
	for _, method := range cycle.Methods {
		l.add("Found", Fixed, "", S(t.Muted, method.Name+" "), Span{strconv.Itoa(method.Files), t.Text})
	}
	l.gaps(t, cycle, request)
	isLast, section := number == len(result.Cycles)-1, "Refine"
	if isLast {
		section = "Next" // what one more cycle would do
	}
	for _, refinement := range cycle.Refinements {
		l.add(section, Droppable, refinement.Subject, S(t.Key, refinement.String()))
	}
	if isLast {
		for _, line := range Wrap(t.Muted, string(result.Level)+": "+result.Because, width-sectionCells-2) {
			l.add("Level", Fixed, "", line...)
		}
	}
	return l.Loop
}

type loopLayout struct {
	Loop
	width, x int
}

// add puts an item after the last one. A section starts a row, and so does each sentence.
func (l *loopLayout) add(section string, kind ItemKind, subject string, content ...Span) {
	item := Item{Section: section, Text: Line(content).Clip(l.width - sectionCells - 2), Kind: kind, Subject: subject}
	isFirst := len(l.Items) == 0 || l.Items[len(l.Items)-1].Section != section
	if isFirst || section == "Gaps" || section == "Level" || l.x+item.Text.Width()+2 > l.width {
		l.Rows, l.x = l.Rows+1, sectionCells
	}
	item.Row, item.X = l.Rows-1, l.x
	l.Items, l.x = append(l.Items, item), l.x+item.Text.Width()+2
}

func (l *loopLayout) terms(t *themes.Theme, cycle retrieve.Cycle, request retrieve.Request) {
	for _, word := range cycle.Keywords {
		if !slices.Contains(request.AddedTerms, word) {
			l.add("Terms", Droppable, word, S(t.Text, word))
		}
	}
	for _, word := range request.AddedTerms {
		l.add("Terms", Removable, word, S(t.Pin, "●"+word))
	}
	for _, word := range cycle.Learned {
		l.add("Terms", Droppable, word, S(t.Key, "+"+word))
	}
	for _, subject := range request.DroppedTerms {
		if !isFolderPattern(subject) {
			l.add("Terms", Restorable, subject, S(t.Muted, "✕"+subject))
		}
	}
}

func (l *loopLayout) paths(t *themes.Theme, cycle retrieve.Cycle, earlier []retrieve.Cycle, request retrieve.Request) {
	isLearned := func(glob string) bool {
		return slices.ContainsFunc(earlier, func(c retrieve.Cycle) bool {
			return slices.ContainsFunc(c.Refinements, func(r retrieve.Refinement) bool { return r.Subject == glob })
		})
	}
	for _, glob := range cycle.Patterns {
		switch {
		case slices.Contains(request.Patterns, glob) || slices.Contains(request.Within, glob):
			l.add("Paths", Removable, glob, S(t.Pin, "●"+glob))
		case isLearned(glob):
			l.add("Paths", Droppable, glob, S(t.Key, "+"+glob))
		default:
			l.add("Paths", Fixed, glob, S(t.Text, glob))
		}
	}
	for _, glob := range cycle.Excludes {
		switch {
		case slices.Contains(request.Excludes, glob): // those are in the list of files
		case isLearned(glob):
			l.add("Paths", Droppable, glob, S(t.Key, "−"+glob))
		default:
			l.add("Paths", Fixed, glob, S(t.Muted, "−"+glob))
		}
	}
	for _, subject := range request.DroppedTerms {
		if isFolderPattern(subject) {
			l.add("Paths", Restorable, subject, S(t.Muted, "✕"+subject))
		}
	}
}

func isFolderPattern(subject string) bool { return strings.HasSuffix(subject, "/*") }

func (l *loopLayout) gaps(t *themes.Theme, cycle retrieve.Cycle, request retrieve.Request) {
	chased := request.Chased
	for _, gap := range cycle.Gaps {
		mark := Span{"○ ", t.Muted}
		if slices.Contains(request.Chased, gap.Subject) {
			mark = Span{"● ", t.Pin}
		} else if gap.Critical {
			mark = Span{"! ", t.Warning}
		}
		chased = slices.DeleteFunc(slices.Clone(chased), func(subject string) bool { return subject == gap.Subject })
		kind := Chasable
		if gap.Kind == retrieve.UnknownName { // there is nothing to find
			kind = Droppable
		}
		l.add("Gaps", kind, gap.Subject, mark, S(t.Text, gap.Text))
	}
	for _, subject := range chased {
		l.add("Gaps", Removable, subject, Span{"● ", t.Pin}, S(t.Text, "chasing "+subject))
	}
	for _, gap := range cycle.Closed {
		l.add("Closed", Fixed, gap.Subject, Span{"✓ ", t.Good}, S(t.Muted, gap.Subject))
	}
}

// Near returns the item of a row that is closest to column x.
func (l Loop) Near(row, x int) int {
	row, near := max(min(row, l.Rows-1), 0), -1
	for i, item := range l.Items {
		if item.Row == row && (near < 0 || item.X <= x) {
			near = i
		}
	}
	return max(near, 0)
}

// Lines draws all the rows, with the item at cursor marked; -1 marks none.
func (l Loop) Lines(t *themes.Theme, cursor int) []Line {
	lines := make([]Line, l.Rows)
	for i, item := range l.Items {
		line := lines[item.Row]
		if i == 0 || l.Items[i-1].Section != item.Section {
			line = Line{{" " + item.Section, t.Muted}}
		}
		line = line.Fit(item.X - 1)
		if i == cursor {
			lines[item.Row] = append(line, slices.Concat(Line{{"›", t.Accent}}, item.Text, Line{Gap(1)}).On(t.Cursor)...)
		} else {
			lines[item.Row] = slices.Concat(line, Line{Gap(1)}, item.Text)
		}
	}
	return lines
}

// Cycles shows which of count cycles is open.
func Cycles(t *themes.Theme, open, count int, focused bool) Line {
	line := Title(t, "Cycle", focused)
	for number := max(min(open-3, count-6), 0); number < count && len(line) <= 6; number++ {
		if number == open {
			line = append(line, Span{" [" + strconv.Itoa(number+1) + "]", t.Accent})
		} else {
			line = append(line, Span{" " + strconv.Itoa(number+1), t.Muted})
		}
	}
	return line
}
