package panes

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/dialog"
	"ctxpan/ui/job"
	"ctxpan/ui/keys"
	"ctxpan/ui/shell"
	"ctxpan/views"
)

// Text is the part of a pane that scrolls and searches text: a file in the preview, or the pack.
type Text struct {
	Size
	Code     views.Code
	Shell    *shell.Shell
	WasMoved bool // by the user, so new results should leave the cursor alone

	Stops    func() []int // the lines, from 0, at which the text's regions start
	StopName string       // what such a region is called
}

// Move moves the cursor.
func (t *Text) Move(rows int) {
	t.Code.Scroll = t.Code.Move(t.Code.Cursor+rows, t.Width, t.Height)
	t.WasMoved = t.WasMoved || rows != 0
}

// Scroll moves the text, and the cursor with it.
func (t *Text) Scroll(rows int) {
	t.Code.Top = max(min(t.Code.Top+rows, len(t.Code.Text)-1), 0)
	t.Move(rows)
}

// Click puts the cursor on a row.
func (t *Text) Click(_, row int) tea.Cmd {
	t.Code.Cursor, t.WasMoved = t.Code.At(row, t.Width), true
	return nil
}

// Jump puts the cursor on a line, counted from 0, near the top of the pane.
func (t *Text) Jump(line int) {
	t.Code.Scroll, t.Code.Left = views.Scroll{Cursor: line, Top: max(line-2, 0)}, 0
}

// SearchKey is apart from StepKeys, for panes in which it has another place in the footer.
func (t *Text) SearchKey() keys.Binding {
	return keys.On("/", "search", "search the text", t.askSearch)
}

// StepKeys go from match to match, and from region to region.
func (t *Text) StepKeys() []keys.Binding {
	return []keys.Binding{
		keys.On("n", "", "next match, or region", keys.With(t.next, 1)),
		keys.On("N", "", "previous match, or region", keys.With(t.next, -1)),
		keys.On("}", "", "next region", keys.With(t.nextStop, 1)),
		keys.On("{", "", "previous region", keys.With(t.nextStop, -1)),
	}
}

func (t *Text) askSearch() tea.Cmd {
	return t.Shell.Open(dialog.Prompt("Search", "Capitals make it match case.", "", func(sought string) tea.Cmd {
		pattern := regexp.QuoteMeta(sought)
		if sought == strings.ToLower(sought) {
			pattern = "(?i)" + pattern
		}
		search, err := regexp.Compile(pattern)
		if err != nil {
			return t.Shell.Warn(err.Error())
		}
		t.Code.Search = search
		return t.findMatch(0)
	}))
}

func (t *Text) next(step int) tea.Cmd {
	if t.Code.Search != nil {
		return t.findMatch(step)
	}
	return t.nextStop(step)
}

// findMatch moves to a match after the cursor, before it, or with a step of 0 from it on.
func (t *Text) findMatch(step int) tea.Cmd {
	lines, search := t.Code.Text, t.Code.Search
	return t.Shell.Later(func() job.Reply {
		var matches []int
		for at, line := range lines {
			if search.MatchString(line.Text()) {
				matches = append(matches, at)
			}
		}
		return func() tea.Cmd {
			switch {
			case t.Code.Search != search:
				return nil
			case !isSameText(lines, t.Code.Text):
				return t.findMatch(step)
			case matches == nil:
				return t.Shell.Warn("no match here · esc ends the search")
			}
			return t.Shell.Say(t.goToNext("match", matches, step) + " · n next · N previous")
		}
	})
}

func isSameText(a, b []views.Line) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

func (t *Text) nextStop(step int) tea.Cmd {
	stops := slices.Compact(slices.Sorted(slices.Values(t.Stops())))
	if len(stops) == 0 {
		return t.Shell.Say("there is no " + t.StopName + " to go to")
	}
	return t.Shell.Say(t.goToNext(t.StopName, stops, step))
}

// goToNext jumps to the next of some ascending lines, or with a step of -1 the one before. It wraps around, and says where it is.
func (t *Text) goToNext(noun string, lines []int, step int) string {
	at, _ := slices.BinarySearch(lines, t.Code.Cursor+max(step, 0))
	at = (at + min(step, 0) + len(lines)) % len(lines)
	t.Jump(lines[at])
	t.WasMoved = true
	return fmt.Sprintf("%s %d of %d", noun, at+1, len(lines))
}
