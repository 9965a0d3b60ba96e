package ui

import (
	"fmt"
	"regexp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/job"
	"ctxpan/views"
)

const sidewaysStep = 12

// viewer is the text of the open tab, which can be searched: the preview, or the pack.
func (m *model) viewer() *views.Code {
	if m.tab == PackTab {
		return &m.pack.Code
	}
	return &m.preview.Code
}

// jump puts the cursor on a line, counted from 0, near the top of the pane.
func jump(code *views.Code, line int) {
	code.Scroll, code.Left = views.Scroll{Cursor: line, Top: max(line-2, 0)}, 0
}

func slide(steps int) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		m.preview.Left = max(m.preview.Left+steps*sidewaysStep, 0)
		return nil
	}
}

func (m *model) askSearch() tea.Cmd {
	return m.prompt("Search", "Capitals make it match case.", "", func(sought string) tea.Cmd {
		pattern := regexp.QuoteMeta(sought)
		if sought == strings.ToLower(sought) {
			pattern = "(?i)" + pattern
		}
		search, err := regexp.Compile(pattern)
		if err != nil {
			return m.warn(err.Error())
		}
		m.viewer().Search = search
		return m.findMatch(0)
	})
}

// next moves to the next or previous match or, with no search, region or file.
func next(step int) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		if m.viewer().Search != nil {
			return m.findMatch(step)
		}
		return m.nextRegion(step)
	}
}

// findMatch moves to a match after the cursor, before it, or with a step of 0 from it on.
func (m *model) findMatch(step int) tea.Cmd {
	code := m.viewer()
	lines, search, tab, path := code.Text, code.Search, m.tab, m.preview.path
	return m.later(func() job.Reply {
		var matches []int
		for at, line := range lines {
			if search.MatchString(line.Text()) {
				matches = append(matches, at)
			}
		}
		return func() tea.Cmd {
			switch {
			case code.Search != search || m.tab != tab || m.preview.path != path:
				return nil
			case matches == nil:
				return m.warn("no match here · esc ends the search")
			}
			at := following(matches, code.Cursor, step)
			jump(code, matches[at])
			m.preview.wasMoved = true
			return m.say(fmt.Sprintf("match %d of %d · n next · N previous", at+1, len(matches)))
		}
	})
}

// following returns which of some ascending lines comes after from, or before it if step is below 0. It wraps around.
func following(lines []int, from, step int) int {
	at := 0
	for at < len(lines) && lines[at] < from+max(step, 0) {
		at++
	}
	return (at + min(step, 0) + len(lines)) % len(lines)
}

// back leaves whatever was entered last.
func (m *model) back() tea.Cmd {
	switch {
	case m.preview.anchor > 0:
		m.preview.anchor = 0
	case m.viewer().Search != nil:
		m.viewer().Search = nil
	case m.zoomed:
		m.zoomed = false
	case m.focus == textPane:
		m.focus = accountPane
	default:
		m.show(RetrieveTab)
	}
	return nil
}
