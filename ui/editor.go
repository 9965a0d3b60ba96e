package ui

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/index/text"
	"ctxpan/ui/job"
	"ctxpan/views"
)

// editorAt returns the user's editor, set to open a file at a line. As in git, the shell reads the
// variable, which may hold flags. The path is absolute, and is only ever an argument.
func editorAt(path string, line int) *exec.Cmd {
	editor, number := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), "vi"), strconv.Itoa(line)
	args := []string{"+" + number, path}
	for word := range strings.FieldsSeq(editor) {
		switch strings.Trim(filepath.Base(word), `"'`) {
		case "code", "code-insiders", "codium", "cursor", "windsurf":
			args = []string{"--goto", path + ":" + number}
		case "subl", "zed", "hx", "helix":
			args = []string{path + ":" + number}
		case "idea", "goland", "pycharm", "webstorm", "clion", "kate", "mate", "xed":
			args = []string{"--line", number, path}
		}
	}
	return exec.Command("sh", append([]string{"-c", editor + ` "$@"`, "editor"}, args...)...)
}

// edit gives the terminal to the editor. Afterwards it runs then, which must not wait.
func (m *model) edit(path string, line int, then func(error) tea.Cmd) tea.Cmd {
	return tea.ExecProcess(editorAt(path, line), func(err error) tea.Msg {
		return job.Reply(func() tea.Cmd {
			if err != nil {
				m.warn(fmt.Sprintf("the editor failed (%v): set $EDITOR to one that works", err))
			}
			return tea.Batch(m.resume(), then(err))
		})
	})
}

func (m *model) editFile(row views.FileRow) tea.Cmd {
	line := 1
	if m.preview.path == row.Path {
		line = m.preview.Cursor + 1
	} else if len(row.File.Best) > 0 {
		line = row.File.Best[0].Start
	}
	return m.edit(filepath.Join(m.engine.Root, row.Path), line, func(error) tea.Cmd { return nil })
}

// editWholeTask opens all the lines of the task in the editor.
func (m *model) editWholeTask() tea.Cmd {
	task := m.chosen.Task
	return m.later(func() job.Reply {
		file, err := os.CreateTemp("", "ctxpan-task-*.md")
		if err == nil {
			_, err = file.WriteString(task + "\n")
			err = errors.Join(err, file.Close())
		}
		return func() tea.Cmd {
			if err != nil {
				return m.warn(err.Error())
			}
			return m.edit(file.Name(), 1, func(failure error) tea.Cmd { return m.takeTask(file.Name(), failure == nil) })
		}
	})
}

func (m *model) takeTask(path string, isWanted bool) tea.Cmd {
	return m.later(func() job.Reply {
		data, err := os.ReadFile(path)
		task, _, decodeErr := text.Decode(data)
		err = errors.Join(err, decodeErr, os.Remove(path))
		return func() tea.Cmd {
			if err != nil {
				return m.warn("cannot read the task: " + err.Error())
			} else if isWanted {
				return m.setTask(strings.TrimSpace(task))
			}
			return nil
		}
	})
}
