package views

import (
	"slices"
	"strconv"

	"ctxpan/engine/retrieve"
	"ctxpan/index/text"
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
	Waivable // a need, which can be chased too
)

// Item is one thing that a cycle did or found.
type Item struct {
	Phase, Section string
	Text           Line
	Kind           ItemKind
	Subject        string
	Row, X         int // set by Loop
}

// Loop is the account of one cycle, laid out in rows.
type Loop struct {
	Items []Item
	Rows  int
}

const phaseCells = 10

// NewLoop lays out one cycle of a result, counted from 0, with what request says of it.
func NewLoop(t *themes.Theme, result *retrieve.Result, number int, request retrieve.Request, width int) Loop {
	l, cycle := &loopLayout{width: width, phase: "Dispatch"}, result.Cycles[number]
	l.terms(t, cycle, request)
	l.paths(t, cycle, result.Cycles[:number], request)
	for _, method := range cycle.Methods {
		l.add("found", Fixed, "", S(t.Text, method.Name+" "), Span{strconv.Itoa(method.Files), t.Strong})
	}

	l.phase = "Evaluate"
	l.scores(t, cycle.Files)
	for _, need := range Needs(result, number, request.Chased) {
		l.addRow("needs", Waivable, need.ID, need.Line(t, need.What)...)
	}
	l.gaps(t, cycle, request)

	l.phase = "Refine"
	isLast, section := number == len(result.Cycles)-1, "tries"
	if isLast {
		section = "next" // what one more cycle would do
	}
	for _, refinement := range cycle.Refinements {
		kind := Droppable
		if refinement.Kind == retrieve.Fetch {
			kind = Waivable
		}
		l.add(section, kind, refinement.Subject, S(t.Key, refinement.String()))
	}
	if len(cycle.Refinements) == 0 {
		l.add("", Fixed, "", Span{"nothing more to try", t.Muted})
	}
	if isLast {
		for _, line := range Wrap(t.Muted, string(result.Level)+": "+result.Because, width-phaseCells-len("level")-3) {
			l.addRow("level", Fixed, "", line...)
		}
	}
	return l.Loop
}

// CycleSummary names a cycle's three phases on one row, each with its outcome.
func CycleSummary(t *themes.Theme, cycle retrieve.Cycle) Line {
	evaluated := text.Plural(len(cycle.Files), "file")
	if len(cycle.Gaps) > 0 {
		evaluated += ", " + text.Plural(len(cycle.Gaps), "gap")
	}
	return Line{
		{"dispatch ", t.Text}, {text.Plural(len(cycle.Keywords)+len(cycle.Learned), "term") + " › ", t.Muted},
		{"evaluate ", t.Text}, {evaluated + " › ", t.Muted},
		{"refine ", t.Text}, {strconv.Itoa(len(cycle.Refinements)), t.Muted},
	}
}

type loopLayout struct {
	Loop
	phase    string
	width, x int
}

// add puts an item after the last one, if there is room. A section starts a row.
func (l *loopLayout) add(section string, kind ItemKind, subject string, content ...Span) {
	indent := phaseCells + len(section) + min(len(section), 1)
	item := Item{Phase: l.phase, Section: section, Text: Line(content).Clip(l.width - indent - 1), Kind: kind, Subject: subject}
	isFirst := len(l.Items) == 0 || l.Items[len(l.Items)-1].Section != section
	if isFirst || l.x+item.Text.Width()+1 > l.width {
		l.Rows, l.x = l.Rows+1, indent
	}
	item.Row, item.X = l.Rows-1, l.x
	l.Items, l.x = append(l.Items, item), l.x+item.Text.Width()+2
}

// addRow is add for an item that starts a row.
func (l *loopLayout) addRow(section string, kind ItemKind, subject string, content ...Span) {
	l.x = l.width
	l.add(section, kind, subject, content...)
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
		if i == 0 || l.Items[i-1].Phase != item.Phase {
			line = Line{{" " + item.Phase, t.Strong}}
		}
		if i == 0 || l.Items[i-1].Section != item.Section && item.Section != "" {
			line = append(line.Fit(phaseCells), Span{item.Section, t.Muted})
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

// Compact is Lines in at most height rows, where it can. The longest phases lose their last rows, so that all three show.
func (l Loop) Compact(t *themes.Theme, height int) []Line {
	lines := l.Lines(t, -1)
	var phases [][]Line
	for i, item := range l.Items {
		if i == 0 || l.Items[i-1].Phase != item.Phase {
			phases = append(phases, nil)
		}
		if i == 0 || l.Items[i-1].Row != item.Row {
			phases[len(phases)-1] = append(phases[len(phases)-1], lines[item.Row])
		}
	}
	for range len(lines) - max(height, len(phases)) {
		longest := len(phases) - 1
		for at, rows := range slices.Backward(phases) {
			if len(rows) > len(phases[longest]) {
				longest = at
			}
		}
		phases[longest] = phases[longest][:len(phases[longest])-1]
	}
	return slices.Concat(phases...)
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
