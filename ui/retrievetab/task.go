package retrievetab

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/index/text"
	"ctxpan/ui/dialog"
	"ctxpan/ui/job"
	"ctxpan/ui/session"
	"ctxpan/views"
)

const maxEditedRunes = 1000

// taskLine edits the first line of the task, and carries the rest of a pasted one along.
type taskLine struct {
	*session.Session
	field       *dialog.Field
	rest        string
	shown       string // the session's task when the line last agreed with it
	hasKeyboard bool
}

func newTaskLine(s *session.Session) *taskLine {
	l := &taskLine{Session: s, shown: s.Chosen.Task}
	l.set(l.shown)
	return l
}

// sync shows a task that was changed elsewhere, as by undo.
func (l *taskLine) sync() {
	if l.shown != l.Chosen.Task {
		l.shown = l.Chosen.Task
		l.set(l.shown)
	}
}

func (l *taskLine) text() string { return l.field.Value() + l.rest }

func (l *taskLine) set(task string) {
	first, _, _ := strings.Cut(task, "\n")
	runes := 0
	for at := range first {
		if runes == maxEditedRunes {
			first = first[:at]
			break
		}
		runes++
	}
	l.field, l.rest = dialog.NewField(first), task[len(first):]
}

func (l *taskLine) press(msg tea.KeyMsg) tea.Cmd {
	before := l.text()
	switch {
	case msg.Paste:
		l.paste(string(msg.Runes))
	case msg.Type == tea.KeyBackspace && l.field.Value() == "":
		l.rest = ""
	default:
		l.field.Type(msg)
	}
	if l.text() == before && !msg.Paste {
		return nil
	}
	l.shown = l.text()
	return l.TypeTask(l.shown)
}

func (l *taskLine) paste(pasted string) {
	pasted = strings.Trim(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(pasted), "\n")
	line, at := []rune(l.field.Value()), l.field.Position()
	l.set(string(line[:at]) + pasted + string(line[at:]) + l.rest)
	if !strings.Contains(pasted, "\n") {
		l.field.SetCursor(at + len([]rune(pasted)))
	}
}

// editAll opens all the lines of the task in the user's editor.
func (l *taskLine) editAll() tea.Cmd {
	task := l.Chosen.Task
	return l.Later(func() job.Reply {
		file, err := os.CreateTemp("", "ctxpan-task-*.md")
		if err == nil {
			_, err = file.WriteString(task + "\n")
			err = errors.Join(err, file.Close())
		}
		return func() tea.Cmd {
			if err != nil {
				return l.Warn(err.Error())
			}
			return l.Edit(file.Name(), 1, func(failure error) tea.Cmd { return l.readBack(file.Name(), failure == nil) })
		}
	})
}

// readBack removes the editor's file, and takes the task from it if the editor ended well.
func (l *taskLine) readBack(path string, isWanted bool) tea.Cmd {
	return l.Later(func() job.Reply {
		data, err := os.ReadFile(path)
		task, _, decodeErr := text.Decode(data)
		err = errors.Join(err, decodeErr, os.Remove(path))
		return func() tea.Cmd {
			switch {
			case err != nil:
				return l.Warn("cannot read the task: " + err.Error())
			case isWanted:
				return l.SetTask(strings.TrimSpace(task))
			}
			return nil
		}
	})
}

func (l *taskLine) view(width int) views.Line {
	t := l.Theme
	var about views.Line
	if r := l.Result; r != nil && width >= 60 {
		about = views.Line{views.S(t.Key, "  "+string(r.Intent.Name)), views.S(t.Muted, fmt.Sprintf(" %.1f · %s ", r.Intent.Confidence, r.Role))}
	}
	overflow := l.overflow()
	room := width - 4 - about.Width() - overflow.Width()
	prompt, typed := views.S(t.Muted, " ❯ "), views.Input(t, l.field.Value(), -1, "Press i to type a task", room)
	if l.hasKeyboard && !l.Dialog.IsOpen() {
		prompt.Style, typed = t.Accent, l.field.Line(t, "Describe the task, or paste an issue", room)
	}
	if frame := l.Spinner(); frame != "" {
		prompt.Text = " " + frame + " "
	}
	return views.Spread(slices.Concat(views.Line{prompt}, typed, overflow), about, width)
}

// overflow says how much of the task is not on its line.
func (l *taskLine) overflow() views.Line {
	switch lines := strings.Count(l.rest, "\n"); {
	case lines > 0:
		return views.Line{views.S(l.Theme.Pin, " +"+text.Plural(lines, "line"))}
	case l.rest != "":
		return views.Line{views.S(l.Theme.Pin, " +"+text.Plural(len(l.rest), "byte"))}
	}
	return nil
}
