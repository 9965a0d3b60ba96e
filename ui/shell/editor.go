package shell

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/job"
)

// Edit gives the terminal to the user's editor. Afterwards it runs then, which must not wait.
func (s *Shell) Edit(path string, line int, then func(error) tea.Cmd) tea.Cmd {
	return tea.ExecProcess(editorAt(path, line), func(err error) tea.Msg {
		return job.Reply(func() tea.Cmd {
			if err != nil {
				s.Warn(fmt.Sprintf("the editor failed (%v): set $EDITOR to one that works", err))
			}
			return tea.Batch(func() tea.Msg { return tea.ResumeMsg{} }, then(err))
		})
	})
}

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
