package shell

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

const defaultEditor = "notepad"

// throughShell uses cmd.exe, since many editors are started by a batch file.
// It has no quoting that is safe for every name, but expands a variable only once, so the arguments go in variables.
func throughShell(editor string, args []string) *exec.Cmd {
	if _, err := os.Stat(editor); err == nil { // a bare path, perhaps with spaces
		editor = `"` + editor + `"`
	} else if strings.HasPrefix(editor, "'") { // as Git for Windows writes it
		editor = strings.Replace(editor, "'", `"`, 2)
	}
	cmd := exec.Command(cmp.Or(os.Getenv("ComSpec"), "cmd.exe"))
	cmd.Env = append(os.Environ(), "NoDefaultCurrentDirectoryInExePath=1") // or a project's own notepad.bat would run
	for i, arg := range args {
		cmd.Env = append(cmd.Env, fmt.Sprintf("CTXPAN_EDITOR_%d=%s", i, arg))
		editor += fmt.Sprintf(` "%%CTXPAN_EDITOR_%d%%"`, i)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /v:off /s /c "` + editor + `"`}
	return cmd
}
