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
	editor, number := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), defaultEditor), strconv.Itoa(line)
	args := []string{"+" + number, path}
	for word := range strings.FieldsSeq(editor) {
		program := strings.ToLower(strings.Trim(filepath.Base(word), `"'`))
		switch strings.TrimSuffix(program, filepath.Ext(program)) {
		case "notepad":
			args = []string{path}
		case "notepad++":
			args = []string{"-n" + number, path}
		case "code", "code-insiders", "codium", "cursor", "windsurf":
			args = []string{"--goto", path + ":" + number}
		case "subl", "zed", "hx", "helix":
			args = []string{path + ":" + number}
		case "idea", "idea64", "goland", "pycharm", "webstorm", "clion", "kate", "mate", "xed":
			args = []string{"--line", number, path}
		}
	}
	return throughShell(editor, args)
}
