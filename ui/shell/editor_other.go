//go:build !windows

package shell

import "os/exec"

const defaultEditor = "vi"

func throughShell(editor string, args []string) *exec.Cmd {
	return exec.Command("sh", append([]string{"-c", editor + ` "$@"`, "editor"}, args...)...)
}
